"""Labels, the search and the ruler."""

from itertools import product

import pytest

from rules.campaign.places import find_places
from rules.core.hexes import Hex
from rules.hexmap.annotating import PutLabel, PutMarker, SpreadRumour
from rules.hexmap.annotations import Label, Marker
from rules.hexmap.edits import DrawLine, NoteHex, PaintTerrain
from rules.hexmap.grid import Grid, Numbering
from rules.hexmap.numbering import SetNumbering, hexes_labelled
from rules.hexmap.records import terrain_id
from rules.hexmap.routes import routes
from rules.kingdom.cities import FoundCity


@pytest.mark.parametrize("separator", [".", "", "-", " ", "(*"])
def test_every_label_leads_back_to_its_hex(separator):
    for first, row_first, digits, letters in product((1, -2), (False, True), (0, 1), (False, True)):
        grid = Grid(30, 12, numbering=Numbering(first, first, row_first, digits, letters, separator))
        for hex in (grid.hex_at(column, row) for column in (0, 2, 3, 29) for row in (0, 2, 11)):
            found = hexes_labelled(grid, grid.label(hex))
            assert hex in found and {grid.label(each) for each in found} == {grid.label(hex)}


@pytest.mark.parametrize("text", ["07.04", "7.4", " 7, 4 ", "0704", "7 4", "7-4", "007/04"])
def test_a_label_may_be_typed_loosely(text):
    grid = Grid(12, 10)
    assert hexes_labelled(grid, text) == [grid.hex_at(6, 3)]


def test_letters_are_read_in_any_case_and_nonsense_is_no_hex():
    grid = Grid(30, 10, numbering=Numbering(letters=True))
    assert hexes_labelled(grid, "ab4") == hexes_labelled(grid, "ав 04") == [grid.hex_at(27, 3)]
    assert not any(hexes_labelled(grid, text) for text in ("", "7", "AE.01", "A.11", "²,²", "1" * 9000))


def test_a_numbering_matches_a_book_and_moves_nothing(table):
    hex = table.state.get(Grid).hex_at(2, 4)
    table.do(SetNumbering(Numbering(10, 0, row_first=True, digits=3, separator="")))
    assert table.state.get(Grid).label(hex) == "004012"
    for separator in ("1", "x", "\n", "----"):
        table.refused(SetNumbering(Numbering(separator=separator)), "bad_separator")


def test_the_search_finds_names_before_notes_in_any_case(table):
    def found(query):
        return [(place.kind, place.hex.q) for place in find_places(table.state, query)]

    table.do(NoteHex(Hex(1, 5), "Брод", "Далеко отсюда, " * 20 + "за ним чёрный лес"))
    table.do(PutLabel(Label(0, Hex(2, 5), "Большой Чёрный лес")))
    table.do(PutMarker(Marker(0, Hex(3, 5), "cave", "Черный лаз")))
    table.set_up(FoundCity(0, Hex(4, 5), "Straße"))
    table.do(SpreadRumour(Hex(5, 5), "В лесу клад"))
    assert (
        found("ЧЕРНЫЙ") == found("чёрн") == found("че\u0308рн") == [("marker", 3), ("label", 2), ("note", 1)]
    )
    assert found("лес черный") == [("label", 2), ("note", 1)]
    assert (found("STRASSE"), found("клад"), found("03.02"), found("%")) == (
        [("city", 4)],
        [("rumour", 5)],
        [("hex", 2)],
        [],
    )
    assert find_places(table.state, "ним")[0].detail.endswith("за ним чёрный лес")


def test_the_ruler_goes_round_water_and_along_roads(table):
    start, goal, lake = Hex(4, 6), Hex(10, 6), Hex(7, 6)
    assert routes(table.state, start, goal) == (start.line_to(goal), [])
    table.do(PaintTerrain(tuple(lake.within(1)), "water"))
    road = [*start.line_to(Hex(4, 10)), *Hex(5, 10).line_to(Hex(10, 10)), *Hex(10, 9).line_to(goal)]
    table.do(DrawLine(tuple(road), "road"))
    land, by_road = routes(table.state, start, goal)
    assert len(land) - 1 == 8 and {terrain_id(table.state, hex) for hex in land} == {"plains"}
    assert by_road == [hex for hex in road if hex != Hex(10, 10)]
    assert routes(table.state, start, lake) == ([], [])
    table.do(PaintTerrain(tuple(goal.neighbours()), "water"))
    assert not routes(table.state, start, goal).over_land


def test_of_equal_ways_the_ruler_takes_the_road_and_it_gives_up_far_away(new_table):
    table = new_table(grid=Grid(150, 30, pointy=True))
    road = (Hex(4, 4), Hex(5, 4), Hex(6, 4), Hex(6, 5), Hex(6, 6))
    table.do(DrawLine(road, "road"))
    assert routes(table.state, road[0], road[-1]).over_land == list(road)
    assert len(routes(table.state, Hex(0, 0), Hex(100, 0)).over_land) == 101
    assert not routes(table.state, Hex(0, 0), Hex(101, 0)).over_land
