"""Fixtures for the window. pytest-qt fails a test on any exception in a slot or an event handler."""

import os
import shutil

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import Qt

from app.demo import create_demo
from app.text.translator import PLACEHOLDER, catalogue
from app.text.words import translator
from app.ui.widgets.focus import stops
from rules.core.messages import Message
from rules.hexmap.edits import MarkHexes
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes
from tests.ui.driver import Driver
from tests.ui.faults import out_of_order

LOOKED_AT = set()


@pytest.fixture
def untranslated(monkeypatch):
    """Listens to all that the window says, painted or not, for a missing key or argument."""
    faults, say = set(), translator.say

    def listen(what):
        if isinstance(what, Message):
            line = catalogue(translator.language).get(what.key)
            if line is None or any(match[1] not in what.args for match in PLACEHOLDER.finditer(line)):
                faults.add(what.key)
        return say(what)

    monkeypatch.setattr(translator, "say", listen)
    return faults


@pytest.fixture
def disordered(monkeypatch):
    """Follows the order of Tab through every dialog that any test opens, once for each title."""
    found, settle = [], Driver.settle

    def settle_and_look(driver):
        settle(driver)
        is_ours = type(dialog := driver.dialog).__module__.startswith("app.")
        if is_ours and (title := dialog.windowTitle()) not in LOOKED_AT:
            LOOKED_AT.add(title)
            found.extend(f"{title}: {fault}" for fault in out_of_order(list(stops(dialog))))

    monkeypatch.setattr(Driver, "settle", settle_and_look)
    return found


@pytest.fixture
def gm(qapp, qtbot, tmp_path, monkeypatch, untranslated, disordered):
    """The window at its start screen, in English, with a home folder and settings of its own."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    driver = Driver(tmp_path)
    yield driver
    driver.quit()
    assert not untranslated
    assert not disordered


@pytest.fixture
def realm(gm):
    """A small kingdom on explored plains, in its first Improvement phase: columns 3 to 7 of row 4."""
    gm.begin()
    everywhere = tuple(gm.hex(column, row) for column in range(11) for row in range(10))
    gm.arrange(
        *(MarkHexes(everywhere, mark) for mark in ("explored", "cleared")),
        FoundKingdom("Tarn", ("economy", "stability"), 200, "#b3392f"),
        AssignHexes(1, tuple(gm.hex(column, 4) for column in range(3, 8))),
    )
    return gm


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.hexcrown"
    create_demo(path, "en").close()
    return path


@pytest.fixture
def demo(gm, demo_file):
    """The window with its own copy of the demo open."""
    gm.open(shutil.copy(demo_file, gm.folder / "demo.hexcrown"))
    return gm
