from itertools import product
from random import Random

import pytest

from rules.campaign.resizing import ResizeMap, cropped_to
from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.hexmap.annotating import PutLabel, PutMarker, SpreadRumour
from rules.hexmap.annotations import Label, Marker, Rumour, TerrainPicture, annotations
from rules.hexmap.clips import ClearRegion, MoveRegion, PasteClip, copy
from rules.hexmap.edits import DrawEdgeRiver, DrawLine, NoteHex, PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.layers import cell
from rules.hexmap.lines import linked
from rules.hexmap.records import (
    LINKED_LAYERS,
    STANDARD_TERRAINS,
    EdgeRiverLayer,
    HexNote,
    RiverLayer,
    TerrainLayer,
    terrain_at,
    terrain_id,
)
from rules.hexmap.regions import Region, shifted, step_between
from rules.hexmap.terrains import WriteTerrain
from rules.kingdom.cities import FoundCity
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes, PlaceFeature
from tests.random_actions.map_editing import PNG_HEADER
from tests.support.words import render

GRIDS = [Grid(12, 12, pointy, odd) for pointy, odd in product((False, True), repeat=2)]
every_grid = pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: f"pointy={grid.pointy},odd={grid.odd}")


def land(state, hex):
    return [cell(state, layer, hex) for layer in (TerrainLayer, *LINKED_LAYERS)]


def scenic(new_table, grid):
    """Mixed terrain, with ways and writing in columns and rows 1 to 3."""
    table, random, at = new_table(grid=grid), Random(1), grid.hex_at
    for terrain in STANDARD_TERRAINS[1:4]:
        table.do(PaintTerrain(tuple(random.sample(list(grid.hexes()), 50)), terrain))
    table.do(DrawLine(tuple(at(column, 2) for column in (1, 2, 3)), "river"))
    table.do(DrawLine(tuple(at(2, row) for row in (1, 2, 3)), "road"))
    table.do(DrawEdgeRiver(((at(2, 2), 0), (at(2, 2), 1))))
    table.do(NoteHex(at(1, 1), "Ford", "A troll", "name"))
    table.do(PutMarker(Marker(0, at(2, 2), "cave", "Den")))
    table.do(PutLabel(Label(0, at(3, 3), "Wolds")))
    table.do(SpreadRumour(at(3, 1), "Gold"))
    return table, Region.rectangle(grid, at(1, 1), at(3, 3))


@every_grid
def test_a_region_is_the_set_of_its_hexes(grid):
    def hexes(region):
        found = {hex for hex in grid.hexes() if hex in region}
        assert region.size == len(found)
        return found

    one = Region.rectangle(grid, grid.hex_at(5, 6), grid.hex_at(1, 3))
    other = Region.rectangle(grid, grid.hex_at(4, 5), grid.hex_at(40, 40))
    assert hexes(one) == {grid.hex_at(column, row) for column in range(1, 6) for row in range(3, 7)}
    assert hexes(one | other) == hexes(one) | hexes(other)
    assert one - other == Region.of(hexes(one) - hexes(other))
    assert not one - one and not Region.rectangle(grid, grid.hex_at(-5, 0), grid.hex_at(-1, 9))


@every_grid
@pytest.mark.parametrize("to", [(6, 6), (7, 7)])
def test_a_paste_keeps_every_neighbour_whatever_the_offset(new_table, grid, to):
    table, region = scenic(new_table, grid)
    before, by = table.state, step_between(grid.hex_at(1, 1), grid.hex_at(*to))
    table.do(PasteClip(copy(before, region), by))
    for hex in grid.hexes():
        source = shifted(hex, Hex(-by.q, -by.r))
        assert land(table.state, hex) == land(before, source if source in region else hex)
    assert sorted((each.kind, each.hex) for each in annotations(table.state)) == sorted(
        (each.kind, hex) for each in annotations(before) for hex in (each.hex, shifted(each.hex, by))
    )


@every_grid
def test_a_move_onto_itself_carries_everything_and_leaves_blanks(new_table, grid):
    table, region = scenic(new_table, grid)
    before, by = table.state, Hex(1, 1)
    table.do(MoveRegion(region, by))
    for hex in filter(region.__contains__, grid.hexes()):
        assert land(table.state, shifted(hex, by)) == land(before, hex)
        assert hex in region.moved(by) or not any(land(table.state, hex))
    assert [(each.id, each.hex) for each in table.state.all(Marker)] == [(1, shifted(grid.hex_at(2, 2), by))]
    assert table.state.get(HexNote, shifted(grid.hex_at(1, 1), by)).shown == "name"
    table.refused(MoveRegion(region.moved(by), Hex(-3, -3)), "writing_off_map")


def test_lines_are_cut_at_the_rim_and_joined_again(table):
    river, bank = tuple(Hex(q, 5) for q in range(2, 9)), Hex(4, 5)
    table.do(DrawLine(river, "river"))
    table.do(DrawEdgeRiver(((bank, 1),)))
    before, region = table.state, Region.of(river[2:5])
    clip = copy(before, region)
    table.do(ClearRegion(region))
    assert linked(table.state, RiverLayer, river[1]) == [river[0]] and not table.state.all(EdgeRiverLayer)
    table.do(PasteClip(clip, Hex(0, 0)))
    assert table.state == before
    table.do(PasteClip(clip, Hex(0, 5)))
    assert linked(table.state, RiverLayer, Hex(4, 10)) == [Hex(5, 10)]
    assert linked(table.state, EdgeRiverLayer, Hex(4, 11)) == [Hex(4, 10)]


def test_what_falls_off_the_map_is_left_out(new_table):
    table, region = scenic(new_table, GRIDS[0])
    clip = copy(table.state, region)
    assert table.do(PasteClip(clip, Hex(10, 0))).entries[0].message.args["n"] == 3
    assert len(table.state.all(HexNote)) == 2 and len(table.state.all(Rumour)) == 1
    table.refused(PasteClip(clip, Hex(11, 0)), "off_map")


def test_a_clip_brings_its_terrain_into_another_campaign(new_table):
    one, other, hex = new_table(), new_table(), Hex(3, 3)
    one.do(WriteTerrain(Text("Moor", "Пустошь"), "#aa99aa", "hills", image=PNG_HEADER))
    other.do(WriteTerrain(Text("Reef", "Риф"), "#99aaff", "water"))
    one.do(PaintTerrain((hex,), "moor"))
    other.do(PasteClip(copy(one.state, Region.of([hex])), Hex(0, 0)))
    moor = terrain_at(other.state, hex)
    assert (moor.id, moor.code, moor.counts_as) == ("moor", 10, "hills")
    assert other.state.get(TerrainPicture, 10).image == PNG_HEADER


@every_grid
def test_growing_and_cropping_change_no_label_and_no_hex(new_table, grid):
    table, _ = scenic(new_table, grid)
    table.do(DrawEdgeRiver(tuple((grid.hex_at(0, 5), side) for side in range(6))))
    first, known = table.state, set(grid.hexes())
    for sides in [(1, 0, 0, 1), (2, 90, 3, 2), (-5, -92, 0, -5), (0, 1, -6, 0)]:
        old = table.state.get(Grid)
        table.do(ResizeMap(*sides, "water"))
        new, (north, east, south, west) = table.state.get(Grid), sides
        columns, rows = range(-west, old.width + east), range(-north, old.height + south)
        assert list(new.hexes()) == [old.hex_at(column, row) for row in rows for column in columns]
        known &= set(new.hexes())
        for hex in known:
            assert (new.label(hex), land(table.state, hex)) == (grid.label(hex), land(first, hex))
        assert {terrain_id(table.state, hex) for hex in new.hexes() if hex not in old} <= {"water"}
    assert [each.kind for each in annotations(table.state)] == ["marker", "label"]
    table.do(ResizeMap(north=1, west=1))
    assert linked(table.state, RiverLayer, grid.hex_at(2, 2)) == [grid.hex_at(3, 2)]
    table.reopen()


def test_a_crop_names_what_it_would_cut_off(table):
    at = table.state.get(Grid).hex_at
    table.set_up(FoundKingdom("Tarn", ("economy", "stability"), 200, "#b3392f"))
    table.set_up(AssignHexes(1, (at(5, 0),)))
    table.set_up(FoundCity(0, at(0, 5), "Ferry"))
    table.set_up(PlaceFeature(at(23, 5), "landmark", "Old oak"))
    for side, name in (("north", "Tarn"), ("west", "Ferry"), ("east", "Old oak")):
        assert name in render(table.refused(ResizeMap(**{side: -1}), "crop_cuts").objections[0].reason)
    table.refused(ResizeMap(south=-24), "map_size")
    table.refused(ResizeMap(south=1977), "map_size")
    table.do(cropped_to(table.state.get(Grid), Region.of([at(0, 0), at(23, 6)])))
    assert table.state.get(Grid) == Grid(24, 7)
