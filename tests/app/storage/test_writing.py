"""Each action is in the file or nowhere."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from app.dice import AppDice
from app.session import Session
from app.storage import limits
from app.storage.check import check
from rules.campaign.dealings import SetExchangeRate
from rules.campaign.month import NextStep
from rules.core.calendar import now
from rules.core.hexes import Hex
from rules.hexmap.edits import FillTerrain, NoteHex, PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import HexNote, terrain_id
from tests.support.files import failure, tamper
from tests.support.kingdom import Crown
from tests.support.processes import script
from tests.support.words import render

LONG_NOTE = NoteHex(Hex(1, 1), "Saga", "я" * 20_000)
# Stops in the middle of a transaction whose pages have already reached the file.
HALF_WRITE = """
import sys, pathlib
from app.session import Session
session = Session.open(pathlib.Path(sys.argv[1]))
with session.file.transaction() as connection:
    connection.exec_driver_sql("PRAGMA cache_size = 1")
    connection.exec_driver_sql("UPDATE records SET body = hex(zeroblob(50000))")
    print("half written", flush=True)
    sys.stdin.read()
"""
ADVANCE = """
import sys, pathlib, random
from app.dice import AppDice
from app.session import Session
for _ in Session.open(pathlib.Path(sys.argv[1])).advance(1200, AppDice(random.Random(1))):
    print("month", flush=True)
"""


def kill_in_mid_write(path):
    before = path.read_bytes()
    with script(HALF_WRITE, path) as writer:
        assert writer.stdout.readline() == "half written\n"
        writer.kill()
    assert path.read_bytes() != before


def test_a_plain_copy_of_the_open_file_has_the_last_action(table, tmp_path):
    table.do(LONG_NOTE)
    with closing(Session.open(shutil.copy(table.path, tmp_path / "copy"))) as copy:
        assert copy.campaign == table.state
    with table.session.file.transaction() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["delete", 2]


def test_a_turn_goes_on_after_a_restart_and_redo_rolls_no_die(table):
    crown = Crown(table, stability=0, phase="upkeep")
    crown.next(2)
    played, lines = table.state, table.journal()
    table.reopen()
    table.undo()
    table.reopen()
    assert (crown.step, crown["unrest"]) == ("stability", 0) and len(table.journal()) < len(lines)
    table.redo()
    assert (table.state, table.journal(), crown["unrest"]) == (played, lines, 2)


def test_a_new_action_replaces_what_was_undone_and_one_that_changes_nothing_does_not(table):
    assert table.session.travel(back=True) is None
    table.do(PaintTerrain((Hex(1, 1),), "hills"))
    table.undo()
    table.do(PaintTerrain((Hex(1, 1),), "plains"))
    assert render(table.session.file.span(back=False).title)
    table.do(LONG_NOTE)
    assert table.session.travel(back=False) is None
    assert [entry.message.key for entry in table.journal()] == ["journal.noted"]


def test_an_advance_is_stored_month_by_month_and_undone_in_one_go(table):
    crown = Crown(table)
    before = table.state
    for month, _ in enumerate(table.session.advance(12, AppDice(Random(1))), 1):
        assert now(table.session.file.load()) == month
        if month == 4:
            break
    after = table.state
    table.perform(NextStep(crown.id), AppDice(Random(1)))
    table.reopen()
    table.undo()
    table.undo()
    assert table.state == before
    table.redo()
    assert table.state == after


def test_a_full_disk_loses_nothing_and_play_goes_on_when_there_is_room(table):
    def allow(pages):
        with table.session.file.transaction() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    state, stored = table.state, table.path.read_bytes()
    allow(1)
    assert failure(table.session.perform, LONG_NOTE) == "error.disk_full"
    assert table.state is state and table.path.read_bytes() == stored
    allow(100_000)
    table.do(LONG_NOTE)
    table.reopen()


def test_a_file_held_by_another_program(table):
    state, stored = table.state, table.path.read_bytes()
    with closing(sqlite3.connect(table.path, isolation_level=None)) as viewer:
        viewer.execute("BEGIN")
        viewer.execute("SELECT * FROM records").fetchall()
        assert failure(table.session.perform, LONG_NOTE) == "error.busy"
    assert table.state is state and table.path.read_bytes() == stored
    table.do(NoteHex(Hex(2, 2), "Ford"))
    table.reopen()


def test_a_moved_file_is_not_written_and_a_copy_rescues_the_game(table, tmp_path):
    Crown(table)
    state, stored = table.state, table.path.read_bytes()
    moved = table.path.rename(tmp_path / "moved")
    assert failure(table.session.perform, LONG_NOTE) == "error.moved"
    assert failure(table.session.travel, True) == "error.moved"
    assert table.state is state and moved.read_bytes() == stored and not table.path.exists()
    moved.unlink()
    table.session.file.copy_to(tmp_path / "rescued")
    with closing(Session.open(tmp_path / "rescued")) as rescued:
        assert rescued.campaign == state


@pytest.mark.parametrize("way", [lambda path: Session.open(path).close(), check], ids=["open", "check"])
def test_a_writer_killed_in_mid_transaction_leaves_the_file_as_it_was(saved, way):
    before = saved.read_bytes()
    kill_in_mid_write(saved)
    way(saved)
    assert saved.read_bytes() == before


def test_a_killed_advance_keeps_every_finished_month(saved):
    with script(ADVANCE, saved) as writer:
        assert [writer.stdout.readline() for _ in range(5)] == ["month\n"] * 5
        writer.kill()
    assert check(saved).steps >= 6 + 5


def test_a_copy_has_the_history_and_leaves_the_original_alone(table, tmp_path):
    table.do(LONG_NOTE)
    stored = table.path.read_bytes()
    table.session.file.copy_to(tmp_path / "копия #1?.hexcrown")
    with closing(Session.open(tmp_path / "копия #1?.hexcrown")) as copy:
        assert copy.campaign == table.state
        copy.travel(back=True)
        assert copy.campaign.all(HexNote) == ()
    assert table.path.read_bytes() == stored


def test_where_a_copy_cannot_go(new_table, tmp_path):
    table, other = new_table(), new_table()
    (tmp_path / "link").symlink_to(table.path)
    (tmp_path / "folder").mkdir()
    names, stored = sorted(tmp_path.iterdir()), other.path.read_bytes()
    for target, key in (
        (table.path, "same_file"),
        (tmp_path / "link", "same_file"),
        (other.path, "already_open"),
        (tmp_path / "folder", "is_folder"),
        (tmp_path / "nowhere" / "copy", "not_found"),
        (tmp_path / ("a" * 300), "io"),
    ):
        assert failure(table.session.file.copy_to, target) == f"error.{key}"
    assert (sorted(tmp_path.iterdir()), other.path.read_bytes()) == (names, stored)


def test_a_copy_over_a_crashed_campaign_is_not_spoilt_by_that_one_s_rollback_journal(saved, new_table):
    kill_in_mid_write(saved)
    table = new_table(grid=Grid(3, 3))
    table.session.file.copy_to(saved)
    with closing(Session.open(saved)) as copy:
        assert copy.campaign == table.state


def test_a_million_hexes(new_table):
    grid = Grid(1000, 1000)
    table, corner = new_table(grid=grid), grid.hex_at(999, 999)
    done = table.do(FillTerrain(corner, "forest"))
    assert render(done.entries[0].message).count("1,000,000") == 1
    table.reopen()
    assert terrain_id(table.state, Hex(0, 0)) == "forest"
    table.undo()
    assert terrain_id(table.state, corner) == "plains"


def test_a_file_that_another_program_has_changed_is_not_written_over(table):
    table.do(NoteHex(Hex(2, 2), "Ford"))
    tamper(table.path, "VACUUM")
    table.do(LONG_NOTE)
    tamper(table.path, "UPDATE records SET body = replace(body, 'Ford', 'Fort')", seal=True)
    stored = table.path.read_bytes()
    assert failure(table.session.perform, NoteHex(Hex(3, 3), "Mill")) == "error.changed"
    assert failure(table.session.travel, True) == "error.changed"
    assert table.path.read_bytes() == stored


def test_play_cannot_make_a_campaign_too_full_to_open(table, monkeypatch):
    monkeypatch.setitem(limits.MOST_OF, HexNote.kind, 1)
    table.do(LONG_NOTE)
    assert failure(table.session.perform, NoteHex(Hex(2, 2), "Ford")) == "error.too_many"
    table.reopen()


def test_play_cannot_write_rules_that_would_not_open(new_table):
    table = new_table(systems=("kingdom", "court"))
    table.refused(SetExchangeRate(10**9))
    table.do(SetExchangeRate(7))
    table.reopen()
