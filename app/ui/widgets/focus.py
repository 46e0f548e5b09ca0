"""The order in which the Tab key visits widgets: as they lie on the screen, whenever they were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

_OWN = Qt.FindChildOption.FindDirectChildrenOnly
Part = QWidget | QLayout


def _reading_order(parts: list[Part]) -> Iterator[Part]:
    """Parts that lie side by side make a band, which is read from the left."""
    band: list[Part] = []
    for part in sorted(parts, key=lambda each: each.geometry().y()):
        if band and part.geometry().y() > max(each.geometry().bottom() for each in band):
            yield from sorted(band, key=lambda each: each.geometry().x())
            band = []
        band.append(part)
    yield from sorted(band, key=lambda each: each.geometry().x())


def _in_order(holder: Part, widgets: list[QWidget]) -> Iterator[QWidget]:
    """A layout is read to its end before what stands beside it, or two columns would be read as one."""
    held: dict[QLayout, list[QWidget]] = {}
    for layout in holder.findChildren(QLayout, options=_OWN):
        nested = (layout, *layout.findChildren(QLayout))
        if inside := [each for each in widgets if any(inner.indexOf(each) >= 0 for inner in nested)]:
            held[layout] = inside
            widgets = [each for each in widgets if each not in inside]
    for part in _reading_order([*held, *widgets]):
        yield from _in_order(part, held[part]) if isinstance(part, QLayout) else (part,)


def stops(widget: QWidget) -> Iterator[QWidget]:
    """The widgets that Tab can reach inside this one."""
    children = widget.findChildren(QWidget, options=_OWN)
    for child in _in_order(widget, [each for each in children if not (each.isHidden() or each.isWindow())]):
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
