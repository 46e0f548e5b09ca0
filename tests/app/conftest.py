import pytest

from tests.support.kingdom import Crown


@pytest.fixture
def saved(table):
    """The path of a closed campaign with a kingdom, a city and some history."""
    crown = Crown(table, 3, districts=1, farms=1)
    crown.put("smith", 0, 0)
    crown.set(treasury=77)
    table.close()
    return table.path
