"""Real maps by other authors, which the project does not hold. Without their folder, nothing here runs."""

import json
from collections import Counter

import pytest

from app.formats.maps.reading import read_map
from resources import ROOT
from rules.hexmap.records import LINE_LAYERS, STANDARD_TERRAINS
from tests.support.maps import Arrival
from tests.support.tallying import tally

FOLDER = ROOT.parent.parent / "shared" / "maps"
ANSWERS = FOLDER / "expected.json"
EXPECTED = json.loads(ANSWERS.read_text("utf-8"))["files"] if ANSWERS.exists() else {}


def named(source):
    counts = Counter()
    for ground, count in zip(source.grounds, source.counts(), strict=True):
        counts[ground.name] += count
    return +counts


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_map_arrives_with_its_hexes_and_neighbours(name):
    expected, arrival = EXPECTED[name], Arrival(FOLDER / name)
    grid, terrain, source = arrival.grid, arrival.terrain, arrival.source
    blanks = expected.get("names_counted_as_empty", [])
    assert (grid.width, grid.height, len(terrain)) == (
        expected["columns"],
        expected["rows"],
        expected["non_empty"],
    )
    if terrain:
        columns, rows = zip(*terrain, strict=True)
        bounds = {
            "min_col": min(columns),
            "max_col": max(columns),
            "min_row": min(rows),
            "max_row": max(rows),
        }
        assert bounds == expected["non_empty_bounds"]
    for spot in expected["spot_checks"]:
        number, written = (spot["col"], spot["row"]), spot["terrain"].rpartition("/")[2]
        if "neighbours" in spot:
            assert arrival.neighbours(*number) == {way: tuple(at) for way, at in spot["neighbours"].items()}
        assert (number in terrain) == (spot["terrain"] not in blanks)
        if number in terrain:
            column, row = grid.offset(*grid.hex_numbered(*number))
            assert set(source.grounds[source.cells[row, column] - 1].name.split()) <= set(written.split())
    if expected["format"] != "textmapper":
        counts = {
            key.rpartition("/")[2]: n for key, n in expected["terrain_counts"].items() if key not in blanks
        }
        assert named(source) == counts
    if expected["format"] == "worldographer":
        assert len(arrival.markers) + source.left_out.counts["scenery"] == expected["features"]
        assert set(terrain.values()) <= {*STANDARD_TERRAINS, "underdark_open", "flat_beach"}

    markers = {(at, text) for at, _, text, _ in arrival.markers}
    assert all(
        ((each["col"], each["row"]), each["name"]) in markers for each in expected.get("named_points", [])
    )
    assert all(
        (((each["col"], each["row"]), each["label"]) in markers) == (each["type"] != "Forest")  # scenery
        for each in expected.get("first_features", [])
    )
    assert all(
        arrival.notes[each["col"], each["row"]][0] == each["label"]
        for each in expected.get("first_labels", [])
    )
    if "labelled_hexes" in expected:
        assert sum(bool(note[0]) for note in arrival.notes.values()) == expected["labelled_hexes"]
    for line in (each for each in expected.get("sample_lines", []) if each["type"] in LINE_LAYERS):
        inside = {tuple(at) for at in line["hexes"] if grid.hex_numbered(*at) in grid}
        assert inside <= arrival.having(LINE_LAYERS[line["type"]])
    if len(layers := expected.get("layers", [])) > 1:
        alone = [named(read_map(FOLDER / name, choice + 1)) for choice in range(len(layers))]
        assert alone == [each["terrain_counts"] for each in layers]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_map_is_the_sum_of_its_campaign_and_its_report(name):
    held, accounted = tally(FOLDER / name)
    assert held == accounted
