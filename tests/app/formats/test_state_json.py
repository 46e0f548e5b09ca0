import json

import pytest

from app.errors import UserError
from app.export.writers import format_of, job_for
from rules.core.hexes import Hex
from rules.hexmap.edits import DrawLine, NoteHex, PaintTerrain
from rules.hexmap.grid import Grid
from tests.support.kingdom import Crown


def export(table, path):
    format_of(path).write(job_for(table.session, path))


def exported(table, name="out.json"):
    export(table, table.path.with_name(name))
    return table.path.with_name(name).read_text("utf-8")


def test_an_export_names_what_is_in_each_hex_and_on_each_sheet(new_table):
    table = new_table(ground="")
    Crown(table, hexes=[Hex(2, 2)], farms=1, economy=7, loyalty=8, stability=9)
    table.do(PaintTerrain((Hex(2, 2),), "hills"))
    table.do(DrawLine((Hex(0, 0), Hex(1, 0)), "river"))
    table.do(NoteHex(Hex(0, 0), 'Брод "Волчий"'))
    text = exported(table)
    data = json.loads(text)
    marks = {"explored": True, "cleared": True}
    assert data["hexes"] == [
        {"column": 1, "row": 1, "hex": [0, 0], "river": [0]},
        {"column": 2, "row": 1, "hex": [1, 0], "river": [3]},
        {
            "column": 3,
            "row": 4,
            "hex": [2, 2],
            "terrain": "hills",
            **marks,
            "road": [],
            "owner": 1,
            "farm": True,
        },
    ]
    stats = {"economy": 7, "loyalty": 8, "stability": 9}
    assert data["sheets"] == [
        {
            "realm": 1,
            "name": "Marchland",
            "size": 1,
            **stats,
            "control_dc": 21,
            "consumption": 0,
            "population": 250,
        }
    ]
    assert data["records"]["kingdom"][0]["treasury"] == 50
    assert "Брод" in text


def test_an_empty_map_is_valid_too(new_table):
    assert json.loads(exported(new_table(grid=Grid(1, 1), ground="")))["hexes"] == []


def test_the_same_state_reached_another_way_gives_the_same_text(new_table):
    first, second = new_table(), new_table()
    for table, order in ((first, 1), (second, -1)):
        crown = Crown(table)
        crown.appoint("general", **dict([("str", 1), ("cha", 2)][::order]))
        for hex in [Hex(1, 1), Hex(5, 5)][::order]:
            table.do(NoteHex(hex, "Ford"))
    second.reopen()
    assert exported(first) == exported(second, "other.json")


def test_an_export_through_a_link_replaces_the_file_and_keeps_the_link(table, tmp_path):
    (tmp_path / "real.json").write_text("old")
    (tmp_path / "link.json").symlink_to(tmp_path / "real.json")
    assert exported(table, "link.json") == (tmp_path / "real.json").read_text("utf-8")


def test_an_export_never_replaces_a_campaign(table):
    stored = table.path.read_bytes()
    disguised = table.path.with_suffix(".json")
    disguised.write_bytes(stored)
    for target in (table.path, disguised):
        with pytest.raises(UserError, match="export_over_campaign"):
            export(table, target)
        assert target.read_bytes() == stored
