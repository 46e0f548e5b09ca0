"""The rows and columns that many screens are made of."""

from collections.abc import Iterable

from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea

from app.ui.widgets.basics import label
from app.ui.widgets.layouts import STRETCH, Item, Margins, column, frame, row, scrolling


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
