"""Errors that nobody expected."""

import ast
import re
import signal
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.log import LARGEST_LOG, log_error, log_path
from app.session import Session
from app.ui.shell.safety.unexpected_errors import LOGGED_REPEATS, ErrorReporter
from app.ui.shell.workspace import Workspace
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.records import terrain_id
from tests.support.processes import PROJECT, script
from tests.ui.faults import clipped, nameless

ACCESS_VIOLATION = 0xC0000005  # Windows's
# The real start of the app, with faults in methods that Qt calls.
FAULTY_OVERRIDES = """
import os, pathlib, sys
os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=os.environ["HEXCROWN_HOME"])
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QWidget
from app.loading import loaded
from app.ui.shell import application
from app.ui.widgets.basics import Elided

def paint(self, event):
    painter = QPainter(self)
    raise KeyError("paint")

def look(modules):
    global Late
    Late = type("Late", (QWidget,), {"__module__": "app.late", "showEvent": lambda self, event: [][0]})
    late = loaded("__main__:Late")
    window = next(each for each in QApplication.topLevelWidgets() if hasattr(each, "game"))
    late(window).show()
    window.statusBar().addWidget(Elided("text"), 1)
    dialogs = 0
    for _ in range(30):
        window.repaint()
        QApplication.processEvents()
        if dialog := QApplication.activeModalWidget():
            dialogs += 1
            dialog.accept()
    print(dialogs, window.game is not None, flush=True)
    os._exit(0)

Elided.paintEvent, Elided.minimumSizeHint = paint, lambda self: 1 / 0
application._warm_up = look
application.run(pathlib.Path(sys.argv[1]))
"""


def fail(*_):
    raise ZeroDivisionError("<b>no</b>")


@pytest.fixture
def reporter(gm, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", ErrorReporter(gm.window).catch)


@pytest.mark.qt_no_exception_capture
def test_an_error_gets_one_calm_dialog_and_a_log_and_play_goes_on(realm, reporter, monkeypatch):
    state = realm.state
    with monkeypatch.context() as faulty:
        faulty.setattr(PaintTerrain, "apply", fail)
        realm.click("terrain_forest")
        realm.click_hex((1, 1))
        assert "is saved" in realm.text() and not [*clipped(realm), *nameless(realm)]
        realm.click("unfold", "copy")
        assert realm.find("details")
        details = QApplication.clipboard().text()
        assert "ZeroDivisionError: <b>no</b>" in details and details in log_path().read_text("utf-8")
        realm.click("ok")
        for _ in range(LOGGED_REPEATS + 1):
            realm.click_hex((1, 1))
        assert not realm.dialog and "same error" in realm.report and realm.state is state
    assert log_path().read_text("utf-8").count("ZeroDivisionError: ") == LOGGED_REPEATS
    realm.click_hex((1, 1))
    assert terrain_id(realm.state, realm.hex(1, 1)) == "forest"


@pytest.mark.qt_no_exception_capture
def test_a_campaign_that_cannot_be_shown_leaves_the_start_screen(realm, reporter, monkeypatch):
    path = realm.game.session.file.path
    realm.press("Ctrl+W")
    monkeypatch.setattr(Workspace, "_show_page", fail)
    QTimer.singleShot(0, lambda: realm.window.open_file(path))
    realm.settle()
    realm.click("ok")
    assert realm.find("recent_0") and QApplication.overrideCursor() is None
    Session.open(path).close()


def test_errors_in_painting_showing_and_layout_neither_crash_nor_raise_dialogs_without_end(realm):
    path = realm.game.session.file.path
    realm.press("Ctrl+W")
    with script(FAULTY_OVERRIDES, path) as app:
        dialogs, still_open = app.stdout.read().split()
    assert 1 <= int(dialogs) <= 3 and still_open == "True"
    assert all(
        name in log_path().read_text("utf-8") for name in ("KeyError", "IndexError", "ZeroDivisionError")
    )


def test_without_the_guard_the_same_errors_crash_the_process(realm):
    """When a PySide fails this test, the guard may go."""
    path = realm.game.session.file.path
    realm.press("Ctrl+W")
    unguarded = "from app.ui.widgets import overrides; overrides.guard_overrides = lambda: None"
    with script(unguarded + FAULTY_OVERRIDES, path) as app:
        try:
            assert app.wait(60) in (-signal.SIGSEGV, ACCESS_VIOLATION)
        finally:
            app.kill()


def test_no_code_of_the_window_is_loaded_past_the_guard():
    """Only `app.loading` tells the guard of new classes."""
    late = [
        f"{path.name}: {ast.unparse(node)}"
        for path in (PROJECT / "app" / "ui").rglob("*.py")
        for function in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Name)
        and re.search(r"app\.ui\b|^resolve_name$", ast.unparse(node))
    ]
    assert late == []


def test_the_log_is_bounded():
    for number in range(120):
        assert log_error(ValueError(f"{'x' * 1500}\n" * 50 + str(number)))
    sizes = [path.stat().st_size for path in log_path().parent.iterdir()]
    assert len(sizes) == 2 and max(sizes) <= LARGEST_LOG
    assert log_path().read_text("utf-8").rstrip().endswith("119")
