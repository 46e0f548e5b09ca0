"""The timeline in the window."""

import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.session import Session
from app.storage.check import check
from rules.campaign.month import AdvanceMonth
from rules.core.calendar import now
from rules.core.dates import SetCalendar
from rules.kingdom.grants import AssignHexes
from rules.kingdom.rulings import SetValues
from tests.ui import faults


def shown(gm):
    return gm.state, gm.text("strip_treasury"), gm.text("date"), gm.journal(3), gm.picture()


@pytest.fixture
def months(realm):
    """What the window showed as February, March and April began; April is the present."""
    seen = []
    realm.arrange(SetValues(1, {"economy": 40, "stability": 40}))
    for month in range(3):
        realm.arrange(AssignHexes(1, (realm.hex(3 + month, 6),)), AdvanceMonth())
        seen.append(shown(realm))
    return seen


def slide(gm, stop):
    slider = gm.find("months")
    gm.mouse(QTest.mouseClick, slider, QPoint(round(slider.place(stop)), 10))


def test_each_month_is_shown_as_it_was(realm, months):
    gm = realm
    gm.press("Ctrl+T")
    pictures = []
    for stop in (2, 1, 3):
        slide(gm, stop)
        assert shown(gm)[:4] == months[stop - 1][:4]
        assert bool(gm.all("past")) != bool(gm.all("turn")) == (stop == 3)
        pictures.append(gm.picture())
    assert pictures[0] != pictures[1] != pictures[2]
    gm.press("Left")
    assert gm.text("shown_date") == gm.text("past_date") == "March, year 1" and gm.picture() == pictures[0]
    gm.press("Escape")
    assert shown(gm) == months[2] and not gm.all("timeline")


def test_the_past_refuses_every_change(realm, months):
    gm = realm
    stored = gm.game.session.file.path.read_bytes()
    gm.press("Alt+Left", "Return", "Ctrl+Return")
    for deed in (lambda: gm.press("Ctrl+M"), lambda: gm.command("setup"), lambda: gm.game.do(AdvanceMonth())):
        gm.game.report = type(gm.game.report)()
        deed()
        assert gm.game.report.objections and "cannot be changed" in gm.report and not gm.dialog
    gm.press("Ctrl+Z")
    assert not gm.find("tool_claim").isEnabled() and not gm.find("undo").isEnabled()
    gm.click("strip_treasury")
    assert not gm.find("ok").isEnabled() and "cannot be changed" in gm.text("status")
    gm.click("cancel")
    gm.tab("realms")
    gm.fill(policy="save")
    assert gm.find("policy").value() == "expand"
    assert gm.state == months[1][0] and gm.game.session.campaign == months[2][0]
    assert gm.game.session.file.path.read_bytes() == stored


def test_the_time_lapse_plays_to_the_present(realm, months):
    gm, dates = realm, []
    gm.tab("sheet")
    gm.game.changed.connect(lambda: dates.append(now(gm.state)))
    gm.command("time_lapse")
    assert gm.map.isVisible()
    gm.wait(lambda: gm.game.past is None)
    assert dates == [0, 1, 2, 3] and gm.find("time_lapse").accessibleName() == "Play the time-lapse"


def test_going_back_and_redoing_everything(realm, months):
    gm = realm
    gm.press("Alt+Left", "Alt+Left")
    gm.click("go_back")
    assert gm.game.past is None and gm.state == gm.game.session.file.load() == months[0][0]
    assert gm.text("shown_date") == "Now: February, year 1" and gm.all("turn")
    gm.click("redo_all")
    assert gm.state == months[2][0] and not gm.all("redo_all")


def test_branching(realm, months):
    gm, path = realm, realm.folder / "other.hexcrown"
    gm.press("Alt+Left")
    gm.click("branch")
    gm.pick_file(path)
    assert "other.hexcrown" in gm.report and check(path) and gm.game.session.campaign == months[2][0]
    with closing(Session.open(path)) as other:
        assert other.campaign == months[1][0]


def test_what_changed_between_any_two_dates(realm, months):
    gm = realm
    gm.arrange(SetCalendar(1, 1), SetValues(1, {"treasury": 999}))
    gm.command("compare")
    assert gm.text("since") == "February, year 1 (2)" and "→ 999" in gm.text("changes")
    gm.fill(since=1, until=0)
    assert "Founded" in gm.text("changes") and not [*faults.clipped(gm), *faults.nameless(gm)]
    gm.click("copy")
    assert QApplication.clipboard().text().startswith("January, year 1 → February, year 1\n\nTarn\n")
    gm.fill(since=0)
    assert gm.text("changes") == "Nothing changed between these dates."


def test_a_history_that_cannot_be_read_leaves_the_present_in_view(realm, months):
    gm = realm
    with closing(sqlite3.connect(gm.game.session.file.path)) as driver, driver:
        driver.execute("UPDATE changes SET checksum = 0")
    gm.press("Alt+Left")
    assert "damaged" in gm.dialog.text() and gm.game.past is None
    gm.dialog.close()
    assert gm.text("shown_date") == "Now: April, year 1"


def test_every_sheet_of_the_demo_can_be_left_open_while_the_slider_moves(demo):
    """At the first stop there is no realm at all, and the court's records come later still."""
    gm = demo
    gm.click("show_timeline")
    slider = gm.find("months")
    for page in ("kingdom", "court", "war_table", "chronicle"):
        gm.game.go(page)
        tabs = next(iter(gm.all("tabs")), None)
        for tab in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(tab)
            for stop in (0, 2, slider.maximum()):
                slider.setValue(stop)
                gm.settle()
                assert now(gm.state) == min(stop, now(gm.game.session.campaign))
    gm.press("Alt+Left")
    gm.command("language_ru")
    assert gm.text("shown_date") == gm.text("past_date") and not [*faults.clipped(gm), *faults.nameless(gm)]
