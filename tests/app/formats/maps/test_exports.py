import csv
import shutil
import subprocess

import pytest
from PySide6.QtGui import QColor, QImage

from app.export.tiled import export_tmx
from app.formats.maps.hex_key import export_hex_key
from app.formats.rulesets import default_rule_set
from app.render.rasters import encode
from rules.campaign.new import new_campaign
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.core.realms import create_realm
from rules.hexmap import lines
from rules.hexmap.annotations import Label, Marker, TerrainPicture
from rules.hexmap.edits import MarkHexes, PaintTerrain
from rules.hexmap.grid import Grid, Numbering
from rules.hexmap.layers import write
from rules.hexmap.records import (
    LINKED_LAYERS,
    HexNote,
    MapRules,
    OwnerLayer,
    RiverLayer,
    RoadLayer,
    TrailLayer,
)
from rules.hexmap.terrains import WriteTerrain
from rules.kingdom.grants import PlaceFeature
from tests.support.maps import Arrival, NumberedMap, say
from tests.support.processes import environment


def world(pointy=False, odd=True):
    """A map that has grown, so that its first hex is not at 0, 0, with one of everything on it."""
    grid = Grid(4, 3, pointy, odd, corner=Hex(-5, 2), numbering=Numbering(-1, 0, True, 3, False, "-"))
    campaign = new_campaign(default_rule_set(), grid, "plains")
    draft, at = Draft(campaign), grid.hex_at
    picture = QImage(4, 4, QImage.Format.Format_RGB32)
    picture.fill(QColor("#c000c0"))
    WriteTerrain(
        Text("Forest of Glass", "Стеклянный лес"), "#c000c0", "swamp", image=encode(picture, b"png")
    ).apply(draft)
    for place, terrain in (((3, 0), ""), ((3, 2), "forest_of_glass"), ((0, 2), "water")):
        PaintTerrain((at(*place),), terrain).apply(draft)
    for layer, path in (
        (RiverLayer, [at(0, 0), at(1, 0), at(1, 1)]),
        (RoadLayer, [at(2, 0)]),
        (TrailLayer, [at(2, 1), at(2, 2)]),
    ):
        lines.lay(draft, layer, path)
    lines.set_edges(draft, [(at(0, 0), side) for side in range(6)], True)
    write(draft, OwnerLayer, {at(1, 0): create_realm(draft, "=SUM(A1)", "#aa3322", False).id})
    draft.put(HexNote(at(0, 0), "-Брод <b>", 'Say "no",\nthen; run', "name"))
    draft.put(HexNote(at(2, 2), "", "@secret"))
    draft.put(Marker(draft.new_id(Marker), at(1, 1), "tower", "+1 Tower", "#112233"))
    draft.put(Label(draft.new_id(Label), at(2, 1), "The Reach", 20, -30, 90, -25, "#445566", True))
    return campaign.after(draft.changes())


def test_the_hex_key_has_a_row_for_each_painted_hex_and_no_formula(tmp_path):
    export_hex_key(world(), tmp_path / "key.csv", say)
    with (tmp_path / "key.csv").open(encoding="utf-8", newline="") as file:
        head, *rows = csv.reader(file)
    filled = {
        tuple(map(int, row[:2])): {k: v for k, v in zip(head[2:], row[2:], strict=True) if v} for row in rows
    }
    assert head[:4] == ["column", "row", "terrain", "owner"] and len(filled) == 11 and (2, 0) not in filled
    assert filled[-1, 0] == {
        "terrain": "plains",
        "river": "1",
        "name": "'-Брод <b>",
        "note": 'Say "no",\nthen; run',
    }
    assert filled[0, 0] == {"terrain": "plains", "owner": "'=SUM(A1)", "river": "1"}
    assert filled[1, 2] == {"terrain": "plains", "trail": "1", "note": "'@secret"}
    assert (filled[0, 1]["markers"], filled[2, 2]) == ("'+1 Tower", {"terrain": "forest_of_glass"})


def test_the_hex_key_gives_features_and_marks_after_the_released_columns(tmp_path):
    draft = Draft(state := world())
    at = state.get(Grid).hex_at
    MarkHexes((at(0, 0), at(2, 2)), "explored").apply(draft)
    MarkHexes((at(2, 2), at(0, 1)), "cleared").apply(draft)
    PlaceFeature(at(2, 2), "cave", "The Maw").apply(draft)
    PlaceFeature(at(2, 2), "landmark").apply(draft)
    export_hex_key(state.after(draft.changes()), tmp_path / "key.csv", say)
    with (tmp_path / "key.csv").open(encoding="utf-8", newline="") as file:
        found = {tuple(row[:2]): row[11:16] for row in csv.reader(file) if any(row[13:16])}
    assert found == {
        ("column", "row"): ["note", "improvements", "features", "explored", "cleared"],
        ("-1", "0"): ['Say "no",\nthen; run', "", "", "1", ""],
        ("-1", "1"): ["", "", "", "", "1"],
        ("1", "2"): ["'@secret", "", "cave: The Maw, landmark", "1", "1"],
    }


@pytest.mark.parametrize("odd", [True, False])
@pytest.mark.parametrize("pointy", [True, False])
def test_our_tmx_comes_back_the_same(qapp, tmp_path, pointy, odd):
    state = world(pointy, odd)
    export_tmx(state, tmp_path / "map.tmx")
    back, before = Arrival(tmp_path / "map.tmx"), NumberedMap(state)
    assert (back.grid.pointy, back.grid.odd, back.grid.numbering) == (pointy, odd, before.grid.numbering)
    assert (back.terrain, back.notes, back.markers, back.labels) == (
        before.terrain,
        before.notes,
        before.markers,
        before.labels,
    )
    for layer in LINKED_LAYERS:
        assert (back.having(layer), back.links(layer)) == (before.having(layer), before.links(layer))
    assert all(back.state.all(kind) == state.all(kind) for kind in (MapRules, TerrainPicture))
    label = back.state.get(Label, 1)
    assert (label.east, label.south, label.size, label.angle, label.colour) == (20, -30, 90, -25, "#445566")
    assert back.report == "Realms (1): =SUM(A1)"


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")
@pytest.mark.parametrize(("pointy", "centre"), [(False, (176, 168)), (True, (196, 128))])
def test_tiled_draws_our_tmx(qapp, tmp_path, pointy, centre):
    export_tmx(world(pointy), tmp_path / "map.tmx")
    unseen = environment(QT_QPA_PLATFORM="offscreen", LD_LIBRARY_PATH="")
    subprocess.run(["tmxrasterizer", "map.tmx", "map.png"], cwd=tmp_path, env=unseen, check=True)
    assert QImage(str(tmp_path / "map.png")).pixelColor(*centre).name() == "#c000c0"
