"""A scene for the faces of the stocking die."""

from rules.hexmap.grid import Grid
from rules.hexmap.regions import Region
from rules.key.records import STOCKED, RollTable, TableEntry
from rules.key.stocking import StockHexes
from tests.figures.play import scene


@scene("key.")
def stocking(play, _):
    tables = tuple(RollTable(1, use, (TableEntry(use),), use) for use in STOCKED)
    yield play.begin().do(StockHexes(Region.whole(play.state.get(Grid)), "figures", tables=tables))
