"""Abandoned lines and their replay, in the window."""

from contextlib import closing

import pytest

from app.session import Session
from app.storage.abandoned import abandoned_lines
from app.storage.backup_folders import backup_folder_of, backups_in
from app.storage.backups import take_backup
from app.storage.check import check
from app.ui.pages.timeline import replay_dialog
from rules.campaign.month import AdvanceMonth
from rules.core.calendar import now
from rules.hexmap.edits import NoteHex
from rules.hexmap.records import HexNote
from rules.kingdom.grants import AssignHexes
from rules.kingdom.rulings import SetValues
from tests.ui.faults import clipped, markup, nameless


def rows(gm, name):
    model = gm.find(name).model()
    return [model.data(model.index(row)) for row in range(model.rowCount())]


def lines_of(gm):
    return abandoned_lines(gm.game.session.file)


def notes(gm):
    return [note.name for note in gm.state.all(HexNote)]


def sound(gm):
    return [*clipped(gm), *markup(gm), *nameless(gm)] == []


@pytest.fixture
def old(realm):
    """April has begun. The GM goes back to February and writes a note. Gives April's state and journal."""
    gm = realm
    gm.arrange(SetValues(1, {"economy": 40, "stability": 40}))
    for month in range(3):
        gm.arrange(NoteHex(gm.hex(3 + month, 6), f"<b>Ford {month}"), AdvanceMonth())
    april = gm.state, gm.journal()
    gm.press("Alt+Left", "Alt+Left")
    gm.click("go_back")
    assert not gm.all("kept")
    gm.arrange(NoteHex(gm.hex(1, 1), "Mend"))
    return april


def test_the_foot_of_the_window_offers_the_way_back(realm, old):
    gm = realm
    assert gm.text("kept_text") == "Not erased: 4 moves\nup to April, year 1" and not gm.dialog and sound(gm)
    gm.arrange(NoteHex(gm.hex(2, 1), "Slip"))
    gm.press("Ctrl+Z")
    gm.arrange(NoteHex(gm.hex(2, 1), "Second mend"))
    assert "4 moves" in gm.text("kept_text")
    gm.click("kept_switch")
    assert (gm.state, gm.journal()) == old and "2 moves" in gm.text("kept_text")
    gm.arrange(NoteHex(gm.hex(2, 2), "On"))
    assert not gm.all("kept")


def test_looking_at_a_line_shows_its_map_journal_and_dates_and_changes_nothing(realm, old):
    gm = realm
    present, stored = (gm.state, gm.journal()), gm.game.session.file.path.read_bytes()
    gm.press("Ctrl+Shift+T")
    assert rows(gm, "lines")[0].startswith("1. April, year 1 · 4 moves since February, year 1") and sound(gm)
    gm.press("Return")
    assert gm.state == old[0] and gm.text("shown_date") == "The line's end: April, year 1" and sound(gm)
    gm.game.go("chronicle")
    gm.settle()
    assert gm.journal() == old[1] and gm.find("journal").journal.lines[0][1].month == 3
    gm.game.do(AdvanceMonth())
    assert "cannot be changed" in gm.report
    gm.press("Alt+Left")
    assert now(gm.state) == 2 and notes(gm) == ["<b>Ford 0", "<b>Ford 1"]
    gm.press("Alt+Right")
    assert gm.state == old[0]
    gm.press("Alt+End")
    assert (gm.state, gm.journal()) == present and gm.game.session.file.path.read_bytes() == stored


def test_switching_to_a_date_of_the_line_in_view(realm, old):
    gm = realm
    gm.click("abandoned", "ok")
    gm.press("Alt+Left")
    march = gm.state
    gm.click("go_back")
    assert gm.state == march == gm.game.session.campaign and not gm.game.past
    gm.click("redo_all")
    assert gm.state == old[0] and check(gm.game.session.file.path)


def test_a_line_and_the_present_are_saved_as_files(realm, old):
    gm = realm
    gm.click("kept_list", "save")
    gm.pick_file(gm.folder / "old.hexcrown")
    gm.command("branch")
    gm.pick_file(gm.folder / "now.hexcrown")
    for name, state in (("old", old[0]), ("now", gm.state)):
        with closing(Session.open(gm.folder / f"{name}.hexcrown")) as other:
            assert other.campaign == state


def test_slips_are_folded_away_and_deleted_together_after_a_backup(realm, old):
    gm, path = realm, realm.game.session.file.path
    for slip in range(6):
        gm.press("Ctrl+Z")
        gm.arrange(NoteHex(gm.hex(1, 1), f"Slip {slip}"))
    gm.command("abandoned")
    assert [text[0] for text in rows(gm, "lines")] == list("1237") and "Hex 02.02" in rows(gm, "lines")[0]
    gm.click("short_lines")
    gm.find("lines").setFocus()
    gm.press(*["Shift+Down"] * 5, "Del", "Escape")
    assert len(lines_of(gm)) == 7 and not backups_in(backup_folder_of(path))
    gm.press("Del", "Return")
    assert [line.moves for line in lines_of(gm)] == [4] and len(rows(gm, "lines")) == 1
    gm.click("cancel")
    assert gm.text("abandoned") == "Abandoned lines: 1"
    gm.command("restore")
    assert gm.find("backup").currentText().endswith("before lines were deleted")


def test_the_list_of_backups_gives_game_dates(realm):
    for _ in range(2):
        realm.arrange(AdvanceMonth())
        take_backup(realm.game.session.file.path)
    realm.command("restore")
    texts = [realm.find("backup").itemText(index).partition(" · ")[0] for index in range(2)]
    assert texts == ["March, year 1", "February, year 1"]


def test_replaying_all_but_the_mistake(realm, old):
    gm = realm
    gm.click("kept_replay")
    assert len(rows(gm, "moves")) == 4 and "Hex 05.07" in rows(gm, "moves")[0] and sound(gm)
    gm.press("Space", "Return")
    gm.wait(lambda: not gm.dialog)
    assert sorted(notes(gm)) == ["<b>Ford 0", "<b>Ford 2", "Mend"] and now(gm.state) == 3
    assert gm.report == "Replayed 3 moves. It is now April, year 1. The old line stays."
    assert len(lines_of(gm)) == 1 and not gm.all("kept")


def test_a_replay_is_stopped_and_goes_on(realm, old, monkeypatch):
    gm = realm
    monkeypatch.setattr(replay_dialog, "SECONDS_AT_A_TIME", 0)
    gm.click("kept_replay")
    gm.game.changed.connect(stop := lambda: gm.dialog.cancel.click())
    gm.click("ok")
    gm.wait(lambda: gm.find("ok").isEnabled())
    gm.game.changed.disconnect(stop)
    assert now(gm.state) == 1 and [text[0] for text in rows(gm, "moves")] == list("✓FMM")
    gm.click("cancel", "kept_replay", "ok")
    gm.wait(lambda: not gm.dialog)
    assert now(gm.state) == 3 and len(notes(gm)) == 4


@pytest.mark.parametrize(("way", "month"), [("roll", 1), ("leave_out", 0)])
def test_a_replay_says_why_it_stopped_and_offers_the_ways_on(realm, way, month):
    gm = realm
    gm.arrange(AssignHexes(1, (gm.hex(3, 6),)), SetValues(1, {"unrest": 25}), AdvanceMonth())
    gm.arrange(NoteHex(gm.hex(1, 1), "Later"))
    gm.press("Ctrl+Z", "Ctrl+Z")
    gm.arrange(SetValues(1, {"unrest": 0}))
    gm.click("kept_replay", "ok")
    gm.wait(lambda: gm.text("status"))
    assert "a die that the old line never rolled" in gm.text("status") and not gm.all("overrule")
    assert notes(gm) == [] and sound(gm)
    gm.click(way)
    gm.wait(lambda: not gm.dialog)
    assert notes(gm) == ["Later"] and now(gm.state) == month
