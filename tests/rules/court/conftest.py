import pytest

from tests.support.court import YEARLY, Court


@pytest.fixture
def court(new_table):
    """A state with 20 in funds, in a campaign with no kingdom and no map."""
    return Court(new_table(systems=YEARLY), funds=20)
