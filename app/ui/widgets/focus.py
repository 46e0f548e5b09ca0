"""The order in which the Tab key visits widgets: as they lie on the screen, whenever they were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget


def _reading_order(widgets: list[QWidget]) -> Iterator[QWidget]:
    """Widgets that lie side by side make a band, which is read from the left."""
    band: list[QWidget] = []
    for widget in sorted(widgets, key=QWidget.y):
        if band and widget.y() > max(each.geometry().bottom() for each in band):
            yield from sorted(band, key=QWidget.x)
            band = []
        band.append(widget)
    yield from sorted(band, key=QWidget.x)


def stops(widget: QWidget) -> Iterator[QWidget]:
    """The widgets that Tab can reach inside this one."""
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in _reading_order([each for each in children if not (each.isHidden() or each.isWindow())]):
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.isEnabled() and not child.focusProxy():
            yield child
        yield from stops(child)


def move_focus(window: QWidget, forward: bool) -> bool:
    """What Tab or Shift+Tab does in a window. False if there is nowhere to go."""
    usable, focus = list(stops(window)), window.focusWidget()
    if not usable:
        return False
    if not forward:
        usable.reverse()
    if focus in usable:
        target = usable[(usable.index(focus) + 1) % len(usable)]
    else:  # a panel holds the focus for a control that has gone
        target = next((each for each in usable if focus and focus.isAncestorOf(each)), usable[0])
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    for area in window.findChildren(QScrollArea):
        if area.isAncestorOf(target):
            area.ensureWidgetVisible(target)
    return True
