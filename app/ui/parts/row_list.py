"""A form's list of like things, to which the GM adds and from which the GM takes away."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from app.text.words import tr
from app.ui.parts.forms import Form
from app.ui.widgets.basics import button, icon_button
from app.ui.widgets.layouts import Item, column, frame, row

T = TypeVar("T")
Fields = tuple[Sequence[Item], Callable[[], T]]  # those of one row, and how to read them


class RowList(Generic[T]):
    """`make` is given a row's value and its number. The form places `lines`."""

    def __init__(
        self, form: Form, make: Callable[[T, int], Fields[T]], most: int, drop: str, spacing: int = 3
    ) -> None:
        self._form, self._make, self._most, self._drop = form, make, most, drop
        self._rows: dict[int, tuple[QWidget, Callable[[], T]]] = {}
        self.lines = column(spacing=spacing)

    def adder(self, text: str, blank: T, role: str, name: str) -> QWidget:
        self._more = button(text, partial(self._by_hand, self._add, blank), "plus", role, name)
        return self._more

    def fill(self, values: Iterable[T]) -> None:
        for number in list(self._rows):
            self._remove(number)
        for value in values:
            self._add(value)

    def values(self) -> list[T]:
        self._more.setEnabled(len(self._rows) < self._most)
        return [read() for _, read in self._rows.values()]

    def _by_hand(self, change: Callable[[Any], None], what: object) -> None:
        change(what)
        self._form.edited.emit()

    def _add(self, value: T) -> None:
        number = max(self._rows, default=-1) + 1
        fields, read = self._make(value, number)
        remove = partial(self._by_hand, self._remove, number)
        line = frame(
            row(*fields, icon_button("close", tr("dialog.remove"), remove, f"{self._drop}_{number}"))
        )
        self._form.watch(*(each for each in line.children() if isinstance(each, QWidget)))
        self._rows[number] = line, read
        self.lines.addWidget(line)
        line.show()

    def _remove(self, number: int) -> None:
        line, _ = self._rows.pop(number)
        line.hide()
        line.deleteLater()
