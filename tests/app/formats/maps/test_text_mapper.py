from itertools import pairwise

import pytest

from rules.hexmap.records import RiverLayer, RoadLayer
from tests.support.maps import TERRAIN, TEXT_MAPPER


@pytest.mark.parametrize("first", ["0101", "0201", "0000", "-03-02", "001.001"])
def test_odd_columns_sit_higher_wherever_the_map_begins(imported, first):
    arrival = imported(f"{first} sea\n0505 hill\n")
    assert (arrival.neighbours(3, 3)["SE"], arrival.neighbours(4, 3)["SE"]) == ((4, 3), (5, 4))


def test_numbers_may_be_negative_or_long_and_are_shown_as_written(imported):
    arrival = imported("-0102 sea\n01-02 hill\n0704 fir\n")
    assert arrival.terrain == {(-1, 2): "water", (1, -2): "hills", (7, 4): "forest"}
    assert arrival.grid.label(arrival.grid.hex_numbered(7, 4)) == "0704"
    assert imported("100.-20 sea\n101.05.00 hill\n").terrain == {(100, -20): "water", (101, 5): "hills"}


@pytest.mark.parametrize(
    ("words", "terrain", "icons"),
    [
        ("dark-green trees village", "forest", ["village"]),
        ("white mountain", "mountains", []),
        ("light-green forest-hill", "hills", []),
        ("light-soil water_6 hill castle", "hills", ["castle"]),
        ("ocean trees", "water", []),
        ("green lake", "water", []),
        ("dark-green", "forest", []),
        ("soil keep", "plains", ["castle"]),
        ("hills hill_caves", "hills", ["cave"]),
        ("fin keep", "fin", ["castle"]),
        ("city", "city", ["town"]),
        ("тёмный ЛЕС деревня", "forest", ["village"]),
        ("empty", None, []),
    ],
)
def test_a_hex_s_words_give_its_terrain_and_its_places(imported, words, terrain, icons):
    arrival = imported(f"0101 {words}\t\n")
    assert (arrival.terrain.get((1, 1)), [icon for _, icon, _, _ in arrival.markers]) == (terrain, icons)


def test_labels_and_repeated_hexes(imported):
    arrival = imported(
        '0101 green\n0101 hill “Sea View” 30 uwp="D7A" "aside" rotate(30)\n'
        '0102 forest name="Old &amp; Dark" hydra cliff2\n0103 swamp "Notes/Fen|The Fen"\n'
    )
    assert arrival.terrain == {(1, 1): "hills", (1, 2): "forest", (1, 3): "swamp"}
    assert arrival.notes == {
        (1, 1): ("Sea View", "uwp: D7A\n\naside", "name"),
        (1, 2): ("Old & Dark", "hydra", "name"),
        (1, 3): ("The Fen", "", "name"),
    }
    assert "(1): hydra" in arrival.report and "(1): cliff2" in arrival.report


def test_a_line_s_gaps_are_filled_by_the_written_numbers_and_it_is_clipped(imported):
    arrival = imported('0101 sea\n0805 sea\n0004-0800 river "Dorn"\n0101--0101 road\n0101-0102 border\n')
    course = [(1, 4), (2, 3), (3, 3), (4, 2), (5, 2), (6, 1), (7, 1)]
    assert arrival.links(RiverLayer) == set(pairwise(course))
    assert arrival.having(RoadLayer) == {(1, 1)} and arrival.labels == [((4, 2), "Dorn", True)]
    assert (arrival.grid.width, arrival.grid.height) == (8, 5) and "(1): border" in arrival.report


def test_an_include_is_never_opened_and_strange_lines_are_reported(imported, tmp_path):
    (tmp_path / "more.txt").write_text("0909 sea\n")
    arrival = imported(
        TEXT_MAPPER + "include more.txt\n505 hill\nsea attributes fill='blue'\nlicense <text>CC0</text>\n"
    )
    assert arrival.terrain == TERRAIN
    assert all(part in arrival.report for part in ("(1): more.txt", "not understood (1): 505 hill", ": CC0"))


def test_levels_are_separate_maps(imported):
    text = "0101 sea\n020201 hill\n020201-020301 road\n"
    assert imported(text).terrain == {(1, 1): "water"} and "levels (1): 01" in imported(text).report
    assert imported(text, choice=1).having(RoadLayer) == {(2, 2)}


@pytest.mark.parametrize(
    "text",
    [
        f'<?xml version="1.0"?>\n<svg><g/>\n<!-- Source\n'
        f"{TEXT_MAPPER.replace('green', 'dark&#45;green')}-->\n</svg>",
        f"# Notes\n1999 was wet\n```text-mapper\n{TEXT_MAPPER}```\nMore.",
        "".join(f"    {line}\n" for line in TEXT_MAPPER.splitlines()),
        f'<path id="hut" d="M0,0"/>\n{TEXT_MAPPER}',
        TEXT_MAPPER.replace("\n", "\r"),
    ],
)
def test_the_statements_are_found_in_their_wrappings(imported, text):
    assert imported(text).terrain == TERRAIN


@pytest.mark.parametrize(("options", "south_east"), [("", (1, 2)), ("option swap-even-odd\n", (2, 2))])
def test_obsidian_s_options_turn_the_grid(imported, options, south_east):
    arrival = imported(f"option horizontal\n{options}0101 sea\n")
    assert arrival.grid.pointy and arrival.neighbours(1, 1)["SE"] == south_east
