"""The order in which the Tab key visits widgets: that of their layouts, whenever they were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QComboBox,
    QLayout,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QWidget,
)


def laid_out(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item and (widget := item.widget()):
            yield from stops(widget)
        elif item and (inner := item.layout()):
            yield from laid_out(inner)


def stops(widget: QWidget) -> Iterator[QWidget]:
    """The widgets that Tab can reach inside this one, in reading order."""
    if widget.isHidden() and not widget.isWindow():
        return
    reachable = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.focusProxy() is None
    if reachable:
        yield widget
    if isinstance(widget, QScrollArea) and (inside := widget.widget()):
        yield from stops(inside)
    elif isinstance(widget, QSplitter | QTabWidget):
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        for child in sorted(children, key=lambda child: (child.y(), child.x())):
            yield from stops(child)
    elif not isinstance(widget, QComboBox | QAbstractScrollArea) and (layout := widget.layout()):
        yield from laid_out(layout)


def move_focus(window: QWidget, forward: bool) -> bool:
    """What Tab or Shift+Tab does in a window. False if there is nowhere to go."""
    root = window.centralWidget() if isinstance(window, QMainWindow) else window
    usable, focus = [each for each in stops(root) if each.isEnabled()], window.focusWidget()
    if not usable:
        return False
    if not forward:
        usable.reverse()
    if focus in usable:
        target = usable[(usable.index(focus) + 1) % len(usable)]
    else:  # a panel holds the focus for a control that has gone
        target = next((each for each in usable if focus and focus.isAncestorOf(each)), usable[0])
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    for area in root.findChildren(QScrollArea):
        if area.isAncestorOf(target):
            area.ensureWidgetVisible(target)
    return True
