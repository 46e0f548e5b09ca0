"""The keys that play the month from anywhere in the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit

if TYPE_CHECKING:
    from app.ui.workspace import Workspace


def take_playing_key(space: "Workspace", event: QKeyEvent) -> bool:
    """Enter plays the next step, unless it has just ended other typing. A digit goes to the waiting die."""
    focus = space.window().focusWidget()
    typing = isinstance(focus, QLineEdit | QAbstractSpinBox) and focus.objectName() != "die"
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not typing:
        if not event.isAutoRepeat():
            space.go_on()
        return True
    for die in space.findChildren(QLineEdit, "die") if event.text().isdecimal() else ():
        if die.isVisible():
            die.setFocus()
            die.setText(event.text())
            return True
    return False
