"""The order in which the Tab key visits widgets: that of their layouts, whenever they were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox, QLayout, QScrollArea, QWidget


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item and (widget := item.widget()):
            yield from stops(widget)
        elif item and (inner := item.layout()):
            yield from _laid_out(inner)


def stops(widget: QWidget) -> Iterator[QWidget]:
    """The widgets that Tab can reach inside this one, in reading order."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
    if isinstance(widget, QScrollArea) and (inside := widget.widget()):
        yield from stops(inside)
    elif not isinstance(widget, QComboBox | QAbstractScrollArea) and (layout := widget.layout()):
        yield from _laid_out(layout)


def order_stops(widget: QWidget) -> None:
    for first, second in pairwise(stops(widget)):
        QWidget.setTabOrder(first, second)
