"""Rows, columns, grids and the frames round them."""

from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QLayout, QScrollArea, QWidget

from app.ui.widgets.basics import W, elided, glyph, label, note, styled
from app.ui.widgets.reuse import Made, differs, hold, reused

STRETCH = "stretch"
TALLEST_TICKS = 100  # pixels

# A widget or a layout, either with its share of the spare room; STRETCH; a gap in pixels; or nothing.
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | str | int | None

Cell: TypeAlias = QWidget | QLayout | None

Margins: TypeAlias = int | tuple[int, int, int, int]


def arrange(layout: QBoxLayout, items: Iterable[Item]) -> QBoxLayout:
    shares = [item if isinstance(item, tuple) else (item, 0) for item in items]
    if differs(layout, shares):
        hold(layout, (thing for thing, _ in shares))
        for thing, share in shares:
            if isinstance(thing, QWidget):
                layout.addWidget(thing, share)
            elif isinstance(thing, QLayout):
                layout.addLayout(thing, share)
            elif isinstance(thing, int):
                layout.addSpacing(thing)
            elif thing == STRETCH:
                layout.addStretch(1)
    return layout


def _box(direction: QBoxLayout.Direction, spacing: int, margins: Margins) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    return layout


def row(*items: Item, spacing: int = 6, margins: Margins = 0) -> QBoxLayout:
    return arrange(reused(_box, QBoxLayout.Direction.LeftToRight, spacing, margins), items)


def column(*items: Item, spacing: int = 6, margins: Margins = 0) -> QBoxLayout:
    return arrange(reused(_box, QBoxLayout.Direction.TopToBottom, spacing, margins), items)


def _grid(shares: Sequence[int], spacing: tuple[int, int], widths: Sequence[int]) -> QGridLayout:
    layout = QGridLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(spacing[0])
    layout.setVerticalSpacing(spacing[1])
    for index, (share, width) in enumerate(zip_longest(shares, widths, fillvalue=0)):
        layout.setColumnStretch(index, share)
        layout.setColumnMinimumWidth(index, width)
    return layout


def grid(
    rows: Iterable[Sequence[Cell] | QWidget],
    shares: Sequence[int] = (),
    spacing: tuple[int, int] = (-1, -1),
    *,
    widths: Sequence[int] = (),
    right: Container[int] = (),
) -> QGridLayout:
    """A widget alone spans its row. `shares` and least `widths` are by column; `right` are the numbers'."""
    cells: list[tuple[Cell, int, int, int]] = []
    for y, line in enumerate(rows):
        cells += (
            [(line, y, 0, -1)] if isinstance(line, QWidget) else [(c, y, x, 1) for x, c in enumerate(line)]
        )
    layout = reused(_grid, shares, spacing, widths)
    if differs(layout, cells):
        hold(layout, (cell for cell, *_ in cells))
        for cell, y, x, span in cells:
            side = Qt.AlignmentFlag.AlignRight if x in right and span == 1 else Qt.AlignmentFlag(0)
            if isinstance(cell, QWidget):
                layout.addWidget(cell, y, x, 1, span, side)
            elif cell:
                layout.addLayout(cell, y, x)
    return layout


def across(
    count: int, cells: Iterable[Cell], spacing: tuple[int, int] = (-1, -1), share: int = 1
) -> QGridLayout:
    """So many to a row."""
    listed = list(cells)
    return grid((listed[at : at + count] for at in range(0, len(listed), count)), (share,) * count, spacing)


def holding(widget: W, layout: QLayout) -> W:
    """In a panel a widget has a box of its own, since a later build may give it another layout."""
    if Made.building:
        box = widget.layout() or _box(QBoxLayout.Direction.TopToBottom, 0, 0)
        assert isinstance(box, QBoxLayout)
        layout = arrange(box, [(layout, 1)])
    if not widget.layout():
        hold(widget, [layout])
        widget.setLayout(layout)
    return widget


def frame(layout: QLayout, role: str = "", name: str = "") -> QFrame:
    return holding(styled(reused(QFrame, name=name), role or "plain", name), layout)


def rule() -> QFrame:
    return styled(reused(QFrame), "rule")


def card(
    title: str,
    *items: Item,
    corner: QWidget | None = None,
    spacing: int = 4,
    empty: str = "",
    wrap: bool = False,
) -> QFrame:
    """`empty` is said in the place of items when there are none."""
    heading = label(title, "heading", wrap=True) if wrap else elided(title, "heading")
    head, body = row((heading, 1), corner), [note(empty)] if empty and not items else items
    return frame(column(head, *body, STRETCH, spacing=spacing, margins=(12, 9, 12, 10)), "card")


def invitation(icon: str, title: str, text: str, action: QWidget) -> QFrame:
    """An empty screen that says what to do next."""
    words = [label(title, "title", wrap=True), label(text, "muted", wrap=True)]
    for each in words:
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    picture, offer = row(STRETCH, glyph(icon, size=64), STRETCH), row(STRETCH, action, STRETCH)
    return frame(row(STRETCH, (column(STRETCH, picture, *words, offer, STRETCH, spacing=12), 2), STRETCH))


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def tick_box(count: int, ticks: Iterable[QWidget]) -> QScrollArea:
    """So many to a row. More than a few rows scroll."""
    inside = frame(across(count, ticks, (10, 2)))
    area = scrolling(inside)
    area.setFixedHeight(min(inside.sizeHint().height() + 4, TALLEST_TICKS))
    return area


def pile(*cards: Item, margins: Margins = 0) -> QBoxLayout:
    return column(*cards, STRETCH, spacing=10, margins=margins)


def whole_page(*cards: Item) -> QBoxLayout:
    return pile(*cards, margins=12)


def two_piles(left: Iterable[Item], right: Iterable[Item], shares: tuple[int, int] = (1, 1)) -> QBoxLayout:
    """A page of two columns of cards."""
    return row((pile(*left), shares[0]), (pile(*right), shares[1]), spacing=10, margins=12)


def plate(*items: Item, spacing: int = 6, margins: Margins = 0, name: str = "") -> QFrame:
    """A card with no title."""
    return frame(column(*items, spacing=spacing, margins=margins), "card", name)


def scrolled(*items: Item, spacing: int = 6, margins: Margins = 0) -> QScrollArea:
    return scrolling(frame(column(*items, STRETCH, spacing=spacing, margins=margins)))


def caption(*lines: Item) -> Item:
    """Lines with no gap between them, which take the spare room of their row."""
    return column(*lines, spacing=0), 1


def fact(title: str, *values: Item, role: str = "", spacing: int = 6) -> QBoxLayout:
    return row((label(title, role), 1), *values, spacing=spacing)


def sentence(text: str, *after: Item, role: str = "", sign: Item = None, margins: Margins = 0) -> QBoxLayout:
    """Words that wrap, between a sign and the controls."""
    return row(sign, (label(text, role, wrap=True), 1), *after, margins=margins)
