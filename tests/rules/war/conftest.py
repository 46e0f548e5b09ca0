import pytest

from tests.support.court import YEARLY


@pytest.fixture
def table(new_table):
    """No kingdom and no map."""
    return new_table(systems=YEARLY)
