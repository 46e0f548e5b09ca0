"""Roads that run off the map."""

from rules.campaign.invariants import faults
from rules.campaign.resizing import ResizeMap
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.hexmap.edits import DrawLine
from rules.hexmap.lines import destroy_road, linked
from rules.hexmap.records import RoadLayer


def test_destroying_a_road_that_leaves_the_map_lays_none_beyond_the_rim(table):
    beyond, rim, inland = Hex(0, 5), Hex(1, 5), Hex(2, 5)
    table.do(DrawLine((beyond, rim, inland), "road"))
    table.do(ResizeMap(west=-1))
    draft = Draft(table.state)
    assert beyond in linked(draft, RoadLayer, rim)
    destroy_road(draft, rim)
    assert faults(draft) == []
