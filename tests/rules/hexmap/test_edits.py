from itertools import product
from random import Random

import pytest

from rules.core.hexes import Hex
from rules.hexmap.edits import (
    DrawEdgeRiver,
    DrawLine,
    EraseHexes,
    FillTerrain,
    MarkHexes,
    NoteHex,
    PaintTerrain,
)
from rules.hexmap.grid import Grid
from rules.hexmap.lines import linked
from rules.hexmap.records import LINE_LAYERS, HexNote, MapRules, TerrainLayer, has_line, marked, terrain_id

ROW = tuple(Hex(q, 5) for q in range(3, 7))


def flood(ground, start):
    reached, waiting = {start}, [start]
    while waiting:
        for hex in waiting.pop().neighbours():
            if hex not in reached and ground.get(hex) == ground[start]:
                reached.add(hex)
                waiting.append(hex)
    return reached


def test_the_eight_terrains_are_painted_and_unpainted(new_table):
    table = new_table(ground="")
    ids = [terrain.id for terrain in table.state.get(MapRules).terrains]
    assert ids == ["plains", "hills", "forest", "swamp", "mountains", "desert", "tundra", "water"]
    for terrain in (*ids, ""):
        table.do(PaintTerrain(ROW[:1], terrain))
        assert [terrain_id(table.state, hex) for hex in ROW[:2]] == [terrain, ""]
    assert table.state.all(TerrainLayer) == ()
    table.refused(PaintTerrain(ROW, "lava"), "unknown_row")
    table.refused(PaintTerrain((*ROW, Hex(-1, 0)), "hills"), "off_map")


@pytest.mark.parametrize(("pointy", "odd"), list(product((False, True), repeat=2)))
def test_fill_reaches_what_a_plain_flood_does(new_table, pointy, odd):
    grid, random = Grid(37, 35, pointy, odd), Random(1)
    table = new_table(grid=grid, ground="")
    ground = {hex: random.choice(("", "forest")) for hex in grid.hexes()}
    table.do(PaintTerrain(tuple(hex for hex in ground if ground[hex]), "forest"))
    for start in (grid.hex_at(0, 0), grid.hex_at(36, 34), *random.sample(list(ground), 10)):
        terrain = random.choice(("", "forest", "hills", "water"))
        ground |= dict.fromkeys(flood(ground, start), terrain)
        table.do(FillTerrain(start, terrain))
        assert {hex: terrain_id(table.state, hex) for hex in ground} == ground


@pytest.mark.parametrize("line", LINE_LAYERS)
def test_a_line_links_its_hexes_and_lifting_one_frees_both_ends(table, line):
    def links():
        return [sorted(linked(table.state, LINE_LAYERS[line], hex)) for hex in ROW]

    a, b, c, d = ROW
    table.do(DrawLine(ROW, line))
    assert links() == [[b], [a, c], [b, d], [c]]
    table.do(DrawLine((b,), line, present=False))
    assert links() == [[], [], [d], [c]]
    assert [has_line(table.state, hex, line) for hex in ROW] == [True, False, True, True]
    table.refused(DrawLine((a, c), line), "broken_path")


def test_a_river_along_an_edge_is_in_both_hexes(table):
    table.do(DrawEdgeRiver(((ROW[1], 0), (Hex(0, 0), 3))))
    assert [has_line(table.state, hex, "river") for hex in ROW] == [False, True, True, False]
    table.do(DrawEdgeRiver(((ROW[2], 3),), present=False))
    assert not any(has_line(table.state, hex, "river") for hex in ROW)


def test_the_eraser_takes_ground_and_lines_and_leaves_notes(table):
    hex = ROW[1]
    for action in (
        *(DrawLine(ROW, line) for line in LINE_LAYERS),
        DrawEdgeRiver(((hex, 1),)),
        NoteHex(hex, "Ford"),
    ):
        table.do(action)
    table.do(EraseHexes((hex,)))
    assert terrain_id(table.state, hex) == ""
    assert not any(has_line(table.state, hex, line) for line in LINE_LAYERS)
    assert not has_line(table.state, hex.neighbour(1), "river")
    assert table.state.get(HexNote, hex).name == "Ford"


def test_explored_and_cleared_are_separate_marks(table):
    table.do(MarkHexes(ROW[:3], "explored"))
    table.do(MarkHexes(ROW[1:], "cleared"))
    table.do(MarkHexes(ROW[2:3], "explored", present=False))
    marks = [(marked(table.state, hex, "explored"), marked(table.state, hex, "cleared")) for hex in ROW]
    assert marks == [(True, False), (True, True), (False, True), (False, True)]


def test_a_note_is_tidied_kept_and_taken_away(table):
    table.do(NoteHex(ROW[0], "  Чёрный\tброд ", "\ufeffone\r\ntwo\x00"))
    table.reopen()
    assert table.state.get(HexNote, ROW[0]) == HexNote(ROW[0], "Чёрный брод", "one\ntwo")
    table.do(NoteHex(ROW[0], ""))
    assert table.state.all(HexNote) == ()
