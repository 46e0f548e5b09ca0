"""A GM at the real window: clicks and keys go in through the window system, and widgets are found by name."""

import os
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QPoint, QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QWidget,
)

from app.formats.rulesets import default_rule_set
from app.session import Session
from app.text.phrases import entry_text
from app.ui.preferences import Preferences
from app.ui.shell.window import MainWindow
from rules.campaign.new import new_campaign
from rules.core.actions import Authority
from rules.hexmap.grid import Grid

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
_SPACES = {0xA0: " ", 0x200B: None}
LAPTOP = (1366, 700)  # what a 1366 × 768 screen leaves after its task bar and the title bar


class LoadedDice(Random):
    """Gives the faces in `faces` first, and seeded ones after them."""

    def __init__(self):
        super().__init__(1)
        self.faces = []

    def randint(self, least, most):
        face = self.faces.pop(0) if self.faces else super().randint(least, most)
        assert least <= face <= most, f"a d{most} cannot show {face}"
        return face


class Driver:
    def __init__(self, folder, language="en", theme="light"):
        self.folder = Path(folder)
        os.environ.setdefault("HEXCROWN_HOME", str(self.folder / "data"))
        self.dice = LoadedDice()
        self.window = None
        self._settings().set("language", language)
        self._settings().set("theme", theme)
        self.launch()

    # Starting and stopping

    def _settings(self):
        return Preferences(QSettings(str(self.folder / "settings.ini"), QSettings.Format.IniFormat))

    def launch(self):
        self.preferences = self._settings()
        self.window = MainWindow(QApplication.instance(), self.preferences, self.dice)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(*LAPTOP)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def quit(self):
        while top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            top.close()
        self.window.close()
        self.window.deleteLater()
        self.settle()

    def restart(self):
        """Quit, start again and open the most recent campaign."""
        self.quit()
        self.launch()
        self.click("recent_0")

    def open(self, path):
        self.window.open_file(path)
        self.settle()

    def begin(self, campaign=None, *, size=(12, 10), pointy=False, ground="plains"):
        """Open a new file that holds `campaign`, or else an empty map."""
        campaign = campaign or new_campaign(default_rule_set(), Grid(*size, pointy), ground)
        path = self.folder / f"campaign {len(list(self.folder.glob('*.hexcrown')))}.hexcrown"
        self.window.show_session(Session.create(path, campaign))
        self.settle()

    def arrange(self, *actions):
        """Set the scene at no cost, without going through the widgets."""
        for action in actions:
            self.game.do(action, typed=False, authority=Authority.SETUP)
            assert not self.game.report.objections, self.report
        self.settle()

    def settle(self):
        """Let the window do all that is waiting: layouts, deletions and painting."""
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self, until):
        for _ in range(30_000):
            self.settle()
            if until():
                return
            QTest.qWait(1)
        raise AssertionError("it never happened")

    # Reading

    @property
    def game(self):
        return self.window.game

    @property
    def state(self):
        return self.game.state

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def top(self):
        """The window that takes the GM's input now."""
        return QApplication.activePopupWidget() or self.dialog or self.window

    @property
    def report(self):
        return self.window.findChild(QLabel, "report").text().translate(_SPACES)

    def journal(self, most=200):
        """The newest line first."""
        return [entry_text(entry).translate(_SPACES) for _, entry in self.game.entries(most)]

    def visible(self, kind=QWidget, within=None):
        within = within or self.top
        return [w for w in within.findChildren(kind) if w.isVisible() and w.window() is within.window()]

    def all(self, name):
        return [w for w in self.top.findChildren(QWidget, name) if w.isVisible() and w.window() is self.top]

    def find(self, name):
        """The visible widget of that name. "turn/next" is the one named "next" inside "turn"."""
        if isinstance(name, QWidget):
            return name
        outer, _, inner = name.rpartition("/")
        found = [w for w in self.all(inner) if not outer or self.find(outer).isAncestorOf(w)]
        assert found, f"no {name!r} among {sorted({w.objectName() for w in self.visible()})}"
        return found[0]

    def text(self, name=None):
        """The words of a widget and of all inside it; by default, of the top window."""
        widget = self.find(name) if name else self.top
        parts = []
        for each in (widget, *self.visible(within=widget)):
            if isinstance(each, QAbstractButton):
                parts.append(each.text().replace("&&", "&"))
            elif isinstance(each, QLabel | QLineEdit):
                parts.append(each.text())
            elif isinstance(each, QComboBox):
                parts.append(each.currentText())
        return "\n".join(filter(None, parts)).translate(_SPACES)

    # The mouse and the keyboard

    def mouse(self, how, widget, at, button=LEFT, keys=PLAIN):
        """`how` is QTest's mousePress, mouseRelease, mouseClick, mouseDClick or mouseMove."""
        handle, place = widget.window().windowHandle(), widget.mapTo(widget.window(), at)
        if how is QTest.mouseMove:
            how(handle, place)
        else:
            how(handle, button, keys, place)
        self.settle()

    def click(self, *names):
        for name in names:
            widget = self.find(name)
            assert widget.isEnabled(), f"{name!r} is disabled"
            for area in self.visible(QScrollArea):
                if area.isAncestorOf(widget):
                    area.ensureWidgetVisible(widget, 0, 0)
            at = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
            assert widget.visibleRegion().contains(at), f"{name!r} is out of sight"
            self.mouse(QTest.mouseClick, widget, at)

    def _activate(self):
        """Do a window manager's job: the top window has the keyboard."""
        top = self.dialog or self.window
        if not QApplication.activePopupWidget() and QApplication.activeWindow() is not top:
            top.activateWindow()
            assert QTest.qWaitForWindowActive(top)
            self.settle()  # a closed drop-down list counts as part of its window, and is still the active one

    def press(self, *shortcuts):
        """Such as "Ctrl+Z" or "Return"."""
        for shortcut in shortcuts:
            self._activate()
            keys = QKeySequence(shortcut)[0]
            QTest.keyClick(self.top.focusWidget() or self.top, keys.key(), keys.keyboardModifiers())
            self.settle()

    def type(self, text):
        """Type into whatever has the focus."""
        self._activate()
        for letter in str(text):
            target = self.top.focusWidget() or self.top
            key = Qt.Key.Key_Return if letter == "\n" else Qt.Key(ord(letter.upper()))
            QTest.sendKeyEvent(QTest.KeyAction.Click, target, key, letter, PLAIN)
        self.settle()

    def fill(self, **fields):
        """Set fields by name: type text or a number, tick a box, or pick a list's value."""
        for name, value in fields.items():
            field = self.find(name)
            assert field.isEnabled(), f"{name!r} is disabled"
            if isinstance(field, QCheckBox):
                if field.isChecked() != value:
                    self.click(field)
            elif isinstance(field, QComboBox):
                field.showPopup()
                field.view().setCurrentIndex(field.model().index(field.values.index(value), 0))
                QTest.keyClick(field.view(), Qt.Key.Key_Return)
                self.settle()
            else:
                self._activate()
                field.setFocus()
                field.selectAll()
                self.type(value) if value != "" else self.press("Delete")

    def submit(self, **fields):
        """Fill in the open dialog and press its OK."""
        assert self.dialog, "no dialog is open"
        self.fill(**fields)
        assert self.find("ok").isEnabled(), self.text("status")
        self.click("ok")

    def command(self, name):
        """Choose a menu item."""
        action = self.window.menus.actions[name]
        menu = next(each for each in action.associatedObjects() if isinstance(each, QMenu))
        menu.popup(self.window.mapToGlobal(QPoint(0, 0)))
        self.choose(name)

    def choose(self, name):
        """Click an item of the open menu."""
        menu = self.top
        action = next(action for action in menu.actions() if action.objectName() == name)
        assert action.isEnabled(), f"{name!r} is disabled"
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.settle()

    def pick_file(self, path):
        assert isinstance(self.dialog, QFileDialog)
        self.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.dialog.accept()
        self.settle()

    def tab(self, name):
        """Go to one of the kingdom's tabs."""
        from app.ui.shell.pages import PAGES

        self.click("page_kingdom")
        bar = self.find("tabs").tabBar()
        self.mouse(QTest.mouseClick, bar, bar.tabRect(list(PAGES["kingdom"].content).index(name)).center())

    # The map. A place is a Hex, or a plain (column, row).

    @property
    def map(self):
        return self.window.workspace.map_page.map

    def hex(self, column, row):
        return self.state.get(Grid).hex_at(column, row)

    def at(self, place):
        if isinstance(place, QPoint):
            return place
        at = self.map.position(self.hex(*place) if type(place) is tuple else place).toPoint()
        assert self.map.isVisible() and self.map.rect().contains(at), f"{place} is out of sight"
        return at

    def point(self, place):
        self.mouse(QTest.mouseMove, self.map, self.at(place))

    def click_hex(self, place, button=LEFT, keys=PLAIN):
        self.point(place)
        self.mouse(QTest.mouseClick, self.map, self.at(place), button, keys)

    def drag(self, *places, button=LEFT, keys=PLAIN):
        points = [self.at(place) for place in places]
        self.point(points[0])
        self.mouse(QTest.mousePress, self.map, points[0], button, keys)
        for point in points[1:]:
            self.point(point)
        self.mouse(QTest.mouseRelease, self.map, points[-1], button, keys)

    def picture(self):
        """The map, once every tile is drawn."""
        self.map.repaint()
        self.wait(lambda: self.map.settled)
        return self.map.grab().toImage()
