"""Backups as the GM meets them."""

import os

from app.storage.backup_folders import backup_folder_of, backups_in
from app.storage.backups import take_backup
from app.ui.shell.safety.backup_clock import BackupClock
from rules.hexmap.edits import NoteHex
from tests.ui.faults import clipped, nameless


def let_time_pass(gm, clock):
    assert clock.timer.isActive()
    clock.timer.start(0)
    gm.wait(lambda: not clock.timer.isActive() and not clock.running)


def test_backups_are_taken_on_opening_during_play_and_on_closing(gm):
    clock = BackupClock(gm.window)
    gm.begin()
    backup_folder = backup_folder_of(gm.game.session.file.path)
    assert not clock.running
    let_time_pass(gm, clock)
    assert not clock.timer.isActive()
    gm.arrange(NoteHex(gm.hex(1, 1), "Ford"))
    let_time_pass(gm, clock)
    gm.arrange(NoteHex(gm.hex(1, 1), "Mill"))
    gm.press("Ctrl+W")
    gm.wait(lambda: not clock.running)
    assert [backup.steps for backup in backups_in(backup_folder)] == [2, 1, 0]


def test_a_backup_that_fails_is_told_at_the_foot_of_the_window(gm, monkeypatch):
    (blocked := gm.folder / "not a folder").write_text("")
    monkeypatch.setenv("HEXCROWN_HOME", os.fspath(blocked))
    clock = BackupClock(gm.window)
    gm.begin()
    let_time_pass(gm, clock)
    assert "No backup could be taken" in gm.report and "not a folder" in gm.report and not gm.dialog
    clock.deleteLater()
    gm.settle()


def test_restoring_makes_a_new_file_and_leaves_the_campaign_alone(realm):
    realm.command("restore")
    assert "no backups yet" in realm.text()
    realm.press("Return")
    path, state = realm.game.session.file.path, realm.state
    first = take_backup(path)
    realm.arrange(NoteHex(realm.hex(1, 1), "Ford"))
    take_backup(path)
    stored = path.read_bytes()
    realm.command("restore")
    assert not [*clipped(realm), *nameless(realm)]
    realm.submit(backup=first, path=path)
    assert "already exists" in realm.text("status")
    realm.submit(path="earlier")
    assert realm.state == state and realm.game.session.file.path == path.with_stem("earlier")
    assert path.read_bytes() == stored


def test_a_damaged_campaign_offers_its_newest_good_backup(realm):
    path, state = realm.game.session.file.path, realm.state
    take_backup(path)
    realm.arrange(NoteHex(realm.hex(1, 1), "Ford"))
    take_backup(path).path.write_bytes(b"rot")
    realm.press("Ctrl+W")
    path.write_bytes(damaged := path.read_bytes()[:9000])
    realm.click("recent_0")
    assert "is damaged" in realm.text() and "newest good backup" in realm.text()
    realm.click("ok")
    assert realm.state == state and path.read_bytes() == damaged


def test_a_deleted_campaign_is_restored_from_the_start_screen(realm):
    path, state = realm.game.session.file.path, realm.state
    take_backup(path)
    realm.press("Ctrl+W")
    path.unlink()
    realm.command("restore")
    realm.click("ok")
    assert realm.state == state
