"""F1, in the main window and in every dialog above it."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QCursor, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from app.ui.game import Game
from app.ui.parts.rule_links import RuleLinks, open_rule
from app.ui.shell.menus import MenuCommand, Table
from app.ui.shell.workspace import Workspace

KEY = "F1"


def _rule_at_hand(window: QWidget) -> str:
    """That of what the GM points at, or of what has the focus, or of the refusal that the window shows."""
    pointed = window.childAt(window.mapFromGlobal(QCursor.pos()))
    refusals = (links for links in window.findChildren(RuleLinks) if links.window() is window)
    rules = (widget.property("rule") for widget in (pointed, window.focusWidget(), *refusals) if widget)
    return next(filter(None, rules), "")


def _help(game: Game, window: QWidget) -> None:
    open_rule(game, window, _rule_at_hand(window))


class _KeyInDialogs(QObject):
    """A modal dialog shuts out the menus' shortcuts, so each one is given the key as it comes up."""

    def __init__(self, space: Workspace) -> None:
        super().__init__(space)
        self._game = space.game
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusWindowChanged.connect(self._equip)

    def _equip(self) -> None:
        dialog, game = QApplication.activeModalWidget(), self._game
        own = Qt.FindChildOption.FindDirectChildrenOnly
        if isinstance(dialog, QDialog) and not dialog.findChild(QShortcut, KEY, own):
            shortcut = QShortcut(QKeySequence(KEY), dialog)
            shortcut.setObjectName(KEY)
            shortcut.activated.connect(lambda: _help(game, dialog))


def reference_commands(space: Workspace) -> Table:
    _KeyInDialogs(space)
    return {"help": [MenuCommand("reference", lambda: _help(space.game, space.window()), (KEY,)), None]}
