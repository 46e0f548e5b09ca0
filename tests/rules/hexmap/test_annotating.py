"""The GM's own terrains, the fog's actions, and what `check` finds wrong in a map."""

import pytest
from msgspec.structs import replace

from rules.campaign.terrains import RemoveTerrain
from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.core.state import Change
from rules.hexmap.annotating import PutLabel, PutMarker, SpreadRumour
from rules.hexmap.annotations import Label, Marker, Rumour, TerrainPicture
from rules.hexmap.edits import FillTerrain, MarkHexes, PaintTerrain
from rules.hexmap.fog import Fog, fog_at
from rules.hexmap.grid import Grid
from rules.hexmap.invariants import faults
from rules.hexmap.records import PRESENT, MapRules, RoadLayer, TerrainLayer, marked, terrain_at
from rules.hexmap.regions import Region
from rules.hexmap.revealing import FogRegion, PaintFog
from rules.hexmap.terrains import WriteTerrain
from rules.hexmap.tracing import Pin, TracePicture, Tracing, TracingPicture
from rules.kingdom.prices import road_price, site
from tests.random_actions.map_editing import PNG_HEADER

MOOR, HERE, THERE = Text("Black Moor", "Пустошь"), Hex(3, 3), Hex(4, 3)
PINS = (Pin(0, 0, HERE), Pin(9, 9, THERE))


def test_an_own_terrain_plays_as_the_one_that_it_counts_as(table):
    table.do(WriteTerrain(MOOR, "#aa99aa", "swamp"))
    table.do(PaintTerrain((HERE,), "black_moor"))
    table.do(PaintTerrain((THERE,), "swamp"))
    prices = [
        (road_price(table.state, 0, hex).value, site(table.state, hex)) for hex in (HERE, THERE, Hex(5, 3))
    ]
    assert prices[0] == prices[1] != prices[2]
    table.do(WriteTerrain(Text("Mere", "Mere"), "#aa99aa", "water", terrain="black_moor"))
    assert terrain_at(table.state, HERE).water


def test_a_terrain_is_removed_only_when_nothing_needs_it(table):
    before = table.state
    table.do(WriteTerrain(MOOR, "#aa99aa", "swamp", image=PNG_HEADER))
    table.do(PaintTerrain((HERE,), "black_moor"))
    table.refused(RemoveTerrain("black_moor"), "terrain_in_use")
    table.refused(RemoveTerrain("tundra"), "terrain_needed")
    table.do(FillTerrain(HERE, "plains"))
    table.do(RemoveTerrain("black_moor"))
    assert table.state == before


def test_a_bad_terrain_is_refused(table):
    table.refused(WriteTerrain(Text("Hills", "Hills"), "#aa99aa"), "terrain_exists")
    table.refused(WriteTerrain(MOOR, "red"), "bad_colour")
    table.refused(WriteTerrain(MOOR, "#aa99aa", "water", terrain="hills"), "not_standard")
    for image in (b"<svg/>", PNG_HEADER[:-1], PNG_HEADER[:-4] + (9000).to_bytes(4, "big")):
        table.refused(WriteTerrain(MOOR, "#aa99aa", image=image), "bad_picture")


def test_the_journal_keeps_a_secret_marker_secret(table):
    assert table.do(PutMarker(Marker(0, HERE, "lair", " The  den "))).entries[0].secret
    marker = table.state.get(Marker, 1)
    assert marker.name == "The den"
    assert not table.do(PutMarker(replace(marker, public=True))).entries[0].secret
    table.refused(PutLabel(Label(0, HERE, " ")), "no_name")
    table.refused(SpreadRumour(HERE, "a" * 201), "too_long")


def test_the_fog_has_three_grades_and_seeing_forgets_nothing(table):
    def grades():
        return [fog_at(table.state, hex) for hex in (HERE, THERE)]

    whole = Region.whole(table.state.get(Grid))
    table.do(MarkHexes((HERE,), "cleared"))
    table.do(PaintFog((HERE,), Fog.EXPLORED))
    assert grades() == [Fog.EXPLORED, Fog.UNKNOWN] and marked(table.state, HERE, "explored")
    table.do(FogRegion(whole, Fog.SEEN))
    assert grades() == [Fog.EXPLORED, Fog.SEEN]
    table.do(PaintFog((HERE,), Fog.SEEN, lowering=True))
    assert grades() == [Fog.SEEN, Fog.SEEN]
    table.do(FogRegion(whole, Fog.UNKNOWN))
    assert grades() == [Fog.UNKNOWN, Fog.UNKNOWN] and marked(table.state, HERE, "cleared")


def test_aligning_a_picture_does_not_store_it_again(table):
    table.refused(TracePicture(Tracing(PINS)), "missing")
    table.do(TracePicture(Tracing(PINS), PNG_HEADER))
    assert [change.kind for change in table.do(TracePicture(Tracing(PINS, opacity=80))).changes] == [Tracing]
    table.refused(TracePicture(Tracing((PINS[0], Pin(0, 0, THERE)))), "same_pins")


def one_cell(layer, q, r, index, value):
    return layer(q, r, bytes(index) + bytes([value]) + bytes(1023 - index))


@pytest.mark.parametrize(
    ("record", "fault"),
    [
        (Marker(1, Hex(-1, 0), "dot"), "marker 1"),
        (Label(1, Hex(24, 0), "Sea"), "label 1"),
        (Rumour(Hex(0, 24), "Gold"), "rumour Hex(q=0, r=24)"),
        (TerrainPicture(9, PNG_HEADER), "terrain_picture 9"),
        (TerrainPicture(1, b"GIF89a"), "terrain_picture 1"),
        (Tracing(PINS), "tracing"),
        (TracingPicture(PNG_HEADER), "tracing"),
        (one_cell(TerrainLayer, 0, 0, 0, 0), "terrain (0, 0)"),
        (one_cell(TerrainLayer, 0, 0, 0, 9), "terrain (0, 0)"),
        (one_cell(TerrainLayer, 0, 0, 24, 1), "terrain (0, 0)"),
        (one_cell(TerrainLayer, 2**70, 0, 0, 1), f"terrain ({2**70}, 0)"),
        *((one_cell(RoadLayer, 0, 0, 99, PRESENT | 1 << side), "road links") for side in range(6)),
    ],
)
def test_a_damaged_map_is_found_out(table, record, fault):
    assert list(faults(table.state.after([Change(type(record), record.key, None, record)]))) == [fault]


def test_two_terrains_may_not_share_a_code(table):
    first, *rest = table.state.get(MapRules).terrains
    rules = MapRules((first, *rest, replace(first, id="moor")))
    assert list(faults(table.state.after([Change(MapRules, 0, None, rules)]))) == ["map_rules terrains"]
