"""Labels, buttons and layouts. Whatever text they are given, they show as text."""

import html
import re
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QCheckBox,
    QFrame,
    QGridLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from app.text.words import tr
from app.ui.widgets import theme
from app.ui.widgets.reuse import Made, differs, hold, respond, reused

W = TypeVar("W", bound=QWidget)
STRETCH = "stretch"
# A widget or a layout, either with its share of the spare room; STRETCH; a gap in pixels; or nothing.
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | str | int | None
Cell: TypeAlias = QWidget | QLayout | None
Margins: TypeAlias = int | tuple[int, int, int, int]


def styled(widget: W, role: str = "", name: str = "") -> W:
    """`role` picks rules of the style sheet. `name` lets the focus, or a test, find the widget again."""
    if role and role != widget.property("role"):
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
    if name:
        widget.setObjectName(name)
    return widget


def as_tooltip(text: str) -> str:
    """A tooltip cannot be told that it is plain text, so it is given markup that says just that text."""
    return "<qt>{}</qt>".format(html.escape(text).replace("\n", "<br>")) if text else ""


def tip(widget: W, text: str) -> W:
    widget.setToolTip(as_tooltip(text))
    return widget


def titled(widget: W, title: str) -> W:
    """What a screen reader calls it."""
    widget.setAccessibleName(title)
    return widget


def narrow(widget: W, width: int) -> W:
    widget.setFixedWidth(width)
    return widget


def unmnemonic(text: str) -> str:
    """Buttons and menus would take an ampersand for a shortcut."""
    return text.replace("&", "&&")


def breakable(text: str) -> str:
    """Qt wraps only between words, so a very long word is given places to break."""
    return re.sub(r"[^\s\u200b]{24,}", lambda word: "\u200b".join(re.findall(r".{1,8}", word[0])), text)


class _Wrapping(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setMinimumWidth(40)

    def setText(self, text: str) -> None:
        super().setText(breakable(text))


def label(text: str, role: str = "", *, wrap: bool = False, name: str = "") -> QLabel:
    widget = reused(_Wrapping if wrap else QLabel, name=name)
    if differs(widget, text, role):
        styled(widget, role or "plain", name).setTextFormat(Qt.TextFormat.PlainText)
        widget.setText(text)
    return widget


class Elided(QLabel):
    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def elided(text: str, role: str = "") -> QLabel:
    """One line that gives way when room is short, and has the whole text as its tooltip."""
    widget = reused(Elided)
    if differs(widget, text, role):
        tip(styled(widget, role or "plain"), text).setTextFormat(Qt.TextFormat.PlainText)
        widget.setText(text)
    return widget


def glyph(name: str, ink: str = "muted", size: int = 18) -> QLabel:
    widget = reused(QLabel)
    if differs(widget, name, ink, size):
        widget.setPixmap(theme.pixmap(name, ink, size, widget.devicePixelRatioF()))
        widget.setFixedSize(size, size)
    return widget


def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colour))
    painter.drawEllipse(4, 4, 40, 40)
    painter.end()
    return QIcon(pixmap)


def button(
    text: str, on_click: Callable[[], object], icon: str = "", role: str = "", name: str = ""
) -> QPushButton:
    widget = reused(QPushButton, name=name)
    if differs(widget, text, icon, role):
        styled(widget, role or "plain", name).setText(unmnemonic(text))
        widget.setAutoDefault(False)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        inks = {"blocked": "muted", "primary": "on_accent", "on_bar": "on_bar"}
        ink = next((ink for key, ink in inks.items() if key in role), "text")
        widget.setIcon(theme.icon(icon, ink) if icon else QIcon())
    respond(widget, widget.clicked, on_click)
    return widget


def ticked(widget: QAbstractButton, checked: bool = False) -> QAbstractButton:
    """A button that can stay pressed."""
    widget.setCheckable(True)
    widget.setChecked(checked)
    return widget


def choice_button(
    text: str, chosen: bool, on_click: Callable[[], object], role: str, name: str, title: str = ""
) -> QPushButton:
    """One of several. The campaign or the view says which is chosen, not the click."""

    def choose() -> None:
        widget.setChecked(chosen)
        on_click()

    widget = titled(button(text, choose, role=role, name=name), title)
    ticked(widget, chosen)
    return widget


def icon_button(icon: str | QIcon, title: str, on_click: Callable[[], object], name: str = "") -> QToolButton:
    widget = reused(QToolButton, name=name)
    if differs(widget, icon if isinstance(icon, str) else icon.cacheKey(), title):
        titled(tip(styled(widget, "flat", name), title), title)
        widget.setIcon(theme.icon(icon, "muted") if isinstance(icon, str) else icon)
    respond(widget, widget.clicked, on_click)
    return widget


def checkbox(
    text: str, checked: bool, on_click: Callable[[bool], object] | None = None, name: str = ""
) -> QCheckBox:
    widget = styled(reused(QCheckBox, name=name), name=name)
    widget.setText(unmnemonic(text))
    widget.setChecked(checked)
    if on_click:
        respond(widget, widget.clicked, lambda: on_click(widget.isChecked()))
    return widget


def name_checkbox(text: str, checked: bool, name: str) -> QCheckBox:
    """For text that a user typed: a long one loses its middle, and is whole in the tooltip."""
    widget = checkbox("", checked, name=name)
    shown = widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 280)
    widget.setText(unmnemonic(shown))
    tip(widget, text)
    return widget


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
    title: str, *items: Item, corner: QWidget | None = None, spacing: int = 4, empty: str = ""
) -> QFrame:
    """`empty` is said in the place of items when there are none."""
    head, body = row((elided(title, "heading"), 1), corner), [note(empty)] if empty and not items else items
    return frame(column(head, *body, STRETCH, spacing=spacing, margins=(12, 9, 12, 10)), "card")


def note(text: str) -> QLabel:
    return label(text, "muted small", wrap=True)


def popup_over(window: QWidget, name: str) -> QFrame:
    popup = styled(QFrame(window, Qt.WindowType.Popup), "popup", name)
    popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return popup


def complain(parent: QWidget, text: str) -> None:
    """A failure outside the game: a file that cannot be read or written."""
    box = QMessageBox(QMessageBox.Icon.Warning, tr("app.name"), "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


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


Index = QModelIndex | QPersistentModelIndex
