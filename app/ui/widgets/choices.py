"""Fields that offer a few pictures or colours."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QColorDialog, QLayout, QToolButton, QWidget

from app.text.words import tr
from app.ui.widgets import theme
from app.ui.widgets.basics import icon_button, styled, swatch, ticked
from app.ui.widgets.keyboard import arrow_step
from app.ui.widgets.layouts import STRETCH, across, row

T = TypeVar("T", bound=str)


def button_grid(buttons: Collection[QAbstractButton], count: int, size: int) -> QLayout:
    """So many to a row, with icons of a size. One alone fills its row."""
    for widget in buttons:
        widget.setIconSize(QSize(size, size))
    layout = across(count, buttons, (0, 0), share=0)
    layout.setColumnStretch(count if count > 1 else 0, 1)
    return layout


class Choices(QWidget, Generic[T]):
    """One of several pictures. Tab stops at the chosen one, and the arrows go on from it.

    The buttons are named `<name>_<value>`.
    """

    changed = Signal()

    def __init__(
        self, name: str, options: Mapping[T, tuple[QIcon, str]], current: T, count: int, size: int
    ) -> None:
        super().__init__()
        self._value, self._across = current, count
        self._buttons = {
            value: icon_button(icon, title, partial(self.choose, value), f"{name}_{value.lstrip('#')}")
            for value, (icon, title) in options.items()
        }
        self.setLayout(button_grid(self._buttons.values(), count, size))
        for widget in self._buttons.values():
            widget.installEventFilter(self)
        self._mark()

    def _mark(self) -> None:
        stop = self._buttons.get(self._value) or next(iter(self._buttons.values()), None)
        for value, widget in self._buttons.items():
            ticked(widget, value == self._value)
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus if widget is stop else Qt.FocusPolicy.NoFocus)
        if stop and self.isAncestorOf(self.window().focusWidget()):
            stop.setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and arrow_step(event)
        if pressed:
            values = list(self._buttons)
            at = (
                [*self._buttons.values()].index(cast("QToolButton", watched))
                + pressed[0]
                + pressed[1] * self._across
            )
            if 0 <= at < len(values):
                self.choose(values[at])
        return bool(pressed)

    def value(self) -> T:
        return self._value

    def choose(self, value: T) -> None:
        self._value = value
        self._mark()
        self.changed.emit()


class ColourField(QWidget):
    """A few colours that suit the map, by name, and a button for any other."""

    changed = Signal()

    def __init__(self, colour: str, palette: Mapping[str, str]) -> None:
        super().__init__()
        self._palette = palette
        options = {value: (swatch(value), name) for value, name in palette.items()}
        self._choices = Choices("colour", options, colour, len(options), 18)
        self._other = icon_button("palette-outline", tr("map.other_colour"), self._ask, "other_colour")
        self._choices.changed.connect(self._show)
        self.setLayout(row(self._choices, styled(self._other, "plain"), STRETCH, spacing=4))
        self._show()

    def value(self) -> str:
        return self._choices.value()

    def choose(self, colour: str) -> None:
        self._choices.choose(colour)

    def _show(self) -> None:
        listed = self.value() in self._palette
        self._other.setIcon(theme.icon("palette-outline") if listed else swatch(self.value()))
        self.changed.emit()

    def _ask(self) -> None:
        dialog = QColorDialog(QColor(self.value()), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: self.choose(colour.name()))
        dialog.open()


GROUNDS = {
    "meadow": "#b5cf8e",
    "jungle": "#6f9f78",
    "steppe": "#ddd08f",
    "clay": "#d3a583",
    "heather": "#b9a3bd",
    "ash": "#8f8b88",
    "snow": "#f2f4f3",
    "shallows": "#b2d6d6",
    "deeps": "#6f9bb5",
}


def ground_colours(colour: str) -> ColourField:
    return ColourField(colour, {value: tr(f"ground.{name}") for name, value in GROUNDS.items()})
