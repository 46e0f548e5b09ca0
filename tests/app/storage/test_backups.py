"""Taking, thinning and restoring backups."""

import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest

from app.session import Session
from app.storage.backup_folders import (
    ALWAYS_KEPT,
    Backup,
    backup_folder_of,
    backup_folders,
    backups_in,
    surplus,
)
from app.storage.backups import newest_good, restore, take_backup
from app.storage.check import check
from rules.core.hexes import Hex
from rules.hexmap.edits import NoteHex
from tests.support.files import contents, failure, tamper
from tests.support.processes import hexcrown

NOON = datetime(2030, 5, 17, 12, tzinfo=UTC)


def note_and_back_up(table, minute):
    table.do(NoteHex(Hex(1, 1), f"Minute {minute}"))
    return take_backup(table.path, NOON + timedelta(minutes=minute))


def test_a_backup_of_an_open_campaign_restores_with_its_history(table, tmp_path):
    before = table.state
    backup, state = note_and_back_up(table, 0), table.state
    table.do(NoteHex(Hex(2, 2), "Later"))
    restore(backup.path, tmp_path / "restored")
    with closing(Session.open(tmp_path / "restored")) as restored:
        assert restored.campaign == state and backup.steps == 1
        restored.travel(back=True)
        assert restored.campaign == before
    assert list(backup_folder_of(table.path).iterdir()) == [backup.path]


def test_an_unchanged_campaign_gets_no_second_backup_unless_the_first_has_rotted(saved):
    first = take_backup(saved, NOON)
    assert take_backup(saved, NOON + timedelta(days=1)) == first
    first.path.write_bytes(first.path.read_bytes().replace(b"77", b"78"))
    assert take_backup(saved, NOON + timedelta(days=2)) == newest_good(saved) != first


def test_a_damaged_campaign_adds_no_backup_and_pushes_none_out(saved):
    take_backup(saved, NOON)
    before = contents(backup_folder_of(saved))
    tamper(saved, "DELETE FROM changes WHERE step = 2")
    assert failure(take_backup, saved) == "error.damaged"
    assert contents(backup_folder_of(saved)) == before


def test_a_bad_backup_is_passed_over_and_restoring_never_overwrites(table, tmp_path):
    good, bad = (note_and_back_up(table, minute) for minute in (0, 10))
    bad.path.write_bytes(bad.path.read_bytes()[:5000])
    assert newest_good(table.path) == good
    before = contents(tmp_path)
    assert failure(restore, bad.path, tmp_path / "new") == "error.damaged"
    assert failure(restore, good.path, table.path) == "error.exists"
    assert contents(tmp_path) == before


def test_campaigns_of_one_name_keep_their_backups_apart(saved, tmp_path):
    (tmp_path / "other").mkdir()
    twin = Path(shutil.copy(saved, tmp_path / "other"))
    (tmp_path / "link").symlink_to(saved)
    take_backup(tmp_path / "link", NOON)
    take_backup(twin, NOON + timedelta(hours=1))
    assert backup_folders() == [backup_folder_of(twin), backup_folder_of(saved)]


def test_thinning_removes_backups_and_no_other_file(table):
    mine = note_and_back_up(table, 0).path.with_name("keep me.hexcrown")
    mine.write_text("mine")
    taken = [note_and_back_up(table, minute) for minute in range(1, ALWAYS_KEPT + 3)]
    assert backups_in(mine.parent) == taken[::-1][:ALWAYS_KEPT] and mine.exists()


def test_three_years_of_weekly_evenings_thin_out_with_age():
    kept, steps = [], 0
    for week in range(156):
        for minutes in range(0, 240, 10):
            now, steps = NOON + timedelta(weeks=week, minutes=minutes), steps + 5
            kept.insert(0, Backup(now, steps, Path()))
        kept = sorted({*kept} - {*surplus(kept, now)}, reverse=True)
    assert 50 < len(kept) < 65 and kept[-1].time < NOON + timedelta(days=31)
    for newer, older in pairwise(kept):
        age = now - newer.time
        assert newer.time - older.time <= timedelta(days=7 if age < timedelta(days=80) else 35)


@pytest.mark.parametrize(("steps", "kept"), [(900, True), (3, False)])
def test_the_last_backup_of_a_campaign_outlasts_a_new_one_of_its_name(steps, kept):
    backups = [Backup(NOON + timedelta(minutes=50 - index), 2, Path()) for index in range(20)]
    last = Backup(NOON, steps, Path())
    assert (last not in surplus([*backups, last], NOON + timedelta(days=400))) == kept


def test_check_and_export_write_no_backup_and_check_names_one_for_a_damaged_file(saved, tmp_path_factory):
    before = contents(saved.parent)
    check(saved)
    assert hexcrown("export", saved, tmp_path_factory.mktemp("out") / "state.json").returncode == 0
    assert contents(saved.parent) == before and not backup_folders()
    backup = take_backup(saved)
    saved.write_bytes(b"")
    result = hexcrown("check", saved)
    assert result.returncode == 1 and str(backup.path) in result.stderr
