"""What can be wrong with any screen: clipped words, words taken for markup, controls with no name."""

import re
from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
)

from app.ui.parts.key_text import KeyText
from app.ui.widgets.basics import Elided
from tests.ui.driver import LAPTOP


def clipped(gm, eliding=False):
    """With `eliding`, a line may end in an ellipsis, as an overlong name does."""
    if gm.top.width() > LAPTOP[0] or gm.top.height() > LAPTOP[1]:
        yield f"the window is {gm.top.width()} × {gm.top.height()}"
    for area in gm.visible(QScrollArea):
        if area.widget().width() > area.viewport().width():
            yield f"{type(area.widget()).__name__} is too wide"
    for label in gm.visible(QLabel):
        if not label.text() or (eliding and isinstance(label, Elided)):
            continue
        flags = Qt.TextFlag.TextWordWrap if label.wordWrap() else 0
        if isinstance(label, KeyText):
            if label.heightForWidth(label.width()) > label.height() + 2:
                yield label.text()
            continue
        box = label.fontMetrics().boundingRect(0, 0, label.width(), 0, flags, label.text())
        if box.width() > label.width() + 2 or box.height() > label.height() + 2:
            yield label.text()
    for button in (*gm.visible(QPushButton), *gm.visible(QCheckBox)):
        if button.width() < min(button.sizeHint().width(), button.maximumWidth()):
            yield button.text()


def markup(gm):
    """Where a name holding `<b>` or `&` would not be shown as it was typed."""
    for label in gm.visible(QLabel):
        if "<b>" in label.text() and label.textFormat() != Qt.TextFormat.PlainText:
            yield label.text()
    yield from (widget.toolTip() for widget in gm.visible() if "<b>" in widget.toolTip())
    items = [action for menu in gm.window.findChildren(QMenu) for action in menu.actions()]
    for each in (*gm.visible(QAbstractButton), *items):
        if re.search(r"(?<!&)&(?!&)", each.text()):
            yield each.text()


def nameless(gm):
    for widget in gm.visible():
        if isinstance(widget, QAbstractButton):
            unnamed = not widget.text() and not isinstance(widget.parent(), QLineEdit)
        else:
            field = isinstance(widget, QComboBox | QLineEdit | QAbstractSpinBox)
            unnamed = field and not isinstance(widget.parent(), QAbstractSpinBox)
        if unnamed and not widget.accessibleName():
            yield f"{type(widget).__name__} {widget.objectName()}"


def _place(widget, beside):
    """In its window. What scrolls is where its area is, to anything outside that area."""
    holder = widget
    while holder := holder.parentWidget():
        if isinstance(holder, QScrollArea) and not holder.isAncestorOf(beside):
            widget = holder
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def out_of_order(visited):
    """Where Tab goes left along a line, or up to anything but a new column."""
    for earlier, later in combinations(visited, 2):
        first, second = _place(earlier, later), _place(later, earlier)
        above = second.bottom() < first.top() and second.left() < first.right()
        level = abs(second.center().y() - first.center().y()) < 6 and second.right() < first.left()
        if above or level:
            yield f"Tab reaches {later.objectName() or later} after {earlier.objectName() or earlier}"
