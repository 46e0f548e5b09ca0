import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.session import Session
from app.ui.widgets.progress import with_progress
from rules.hexmap.records import terrain_id
from rules.kingdom.holdings import size


def test_the_start_screen_opens_the_demo_and_lists_it_next_time(gm):
    gm.click("demo")
    assert size(gm.state, gm.game.kingdom) > 1
    assert gm.game.session.file.path.is_relative_to(gm.folder)
    gm.press("Ctrl+W")
    assert gm.text("recent_0") == "Hexcrown demo"


def test_new_never_overwrites(gm):
    (path := gm.folder / "taken.hexcrown").write_text("mine")
    gm.click("new")
    gm.submit(path=path)
    assert "taken.hexcrown" in gm.text("status") and path.read_text() == "mine"


def test_a_copy_and_an_export_hold_the_campaign(realm):
    realm.press("Ctrl+Shift+S")
    realm.pick_file(realm.folder / "copy")
    realm.command("export")
    realm.pick_file(realm.folder / "state")
    assert json.loads((realm.folder / "state.json").read_text("utf-8"))["sheets"][0]["name"] == "Tarn"
    state = realm.state
    realm.press("Ctrl+O")
    realm.pick_file(realm.folder / "copy.hexcrown")
    assert realm.state == state and realm.window.windowTitle().startswith("copy")
    realm.press("Ctrl+Z")
    assert size(realm.state, 1) == 0


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"a shopping list", "not a"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:60] + (999).to_bytes(4, "big") + data[64:], "newer"),
    ],
    ids=["foreign", "damaged", "newer"],
)
def test_a_bad_file_is_explained_and_left_alone_and_the_open_one_stays(realm, demo_file, spoil, words):
    (path := realm.folder / "bad.hexcrown").write_bytes(data := spoil(demo_file.read_bytes()))
    state = realm.state
    realm.press("Ctrl+O")
    realm.pick_file(path)
    assert words in realm.text()
    realm.press("Return")
    assert path.read_bytes() == data and realm.state is state
    assert QApplication.overrideCursor() is None


def test_a_file_open_elsewhere_is_refused(gm, demo_file):
    path = shutil.copy(demo_file, gm.folder / "busy.hexcrown")
    with closing(Session.open(path)):
        gm.open(path)
        assert "already open" in gm.text() and gm.game is None


def test_opening_the_open_file_again_is_harmless(realm):
    game = realm.game
    realm.open(game.session.file.path)
    assert realm.game is game and not realm.dialog


def test_a_failed_write_leaves_file_memory_and_screen_in_agreement(realm):
    path, state = realm.game.session.file.path, realm.state
    with closing(sqlite3.connect(path)) as other:
        other.execute(
            "CREATE TRIGGER broken BEFORE INSERT ON journal BEGIN SELECT RAISE(FAIL, 'no room'); END"
        )
    data = path.read_bytes()
    realm.click("terrain_forest")
    realm.click_hex((1, 1))
    assert path.name in realm.text()
    realm.press("Return")
    assert realm.state is state and realm.map.tool.shown() is state and path.read_bytes() == data
    with closing(sqlite3.connect(path)) as other:
        other.execute("DROP TRIGGER broken")
    realm.click_hex((1, 1))
    assert terrain_id(realm.state, realm.hex(1, 1)) == "forest"


def test_long_work_shows_its_progress_and_can_be_cancelled(gm):
    seen = []

    def work(progress, stop_at=None):
        for done in range(5):
            if done == stop_at:
                QTimer.singleShot(0, gm.find("cancel").click)
            progress(done, 5)
            seen.append(gm.find("progress").value())
        return "result"

    assert with_progress(gm.window, "Work", work, quiet=0) == "result"
    assert with_progress(gm.window, "Work", lambda progress: work(progress, 2), quiet=0) is None
    assert seen == [0, 1, 2, 3, 4, 0, 1] and not gm.dialog
