"""Labels, buttons and layouts. Whatever text they are given, they show as text."""

import html
import re
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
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

W = TypeVar("W", bound=QWidget)
STRETCH = "stretch"
# A widget or a layout, either with its share of the spare room; STRETCH; a gap in pixels; or nothing.
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | str | int | None
Margins: TypeAlias = int | tuple[int, int, int, int]


def styled(widget: W, role: str = "", name: str = "") -> W:
    """`role` picks rules of the style sheet. `name` lets the focus, or a test, find the widget again."""
    if role:
        widget.setProperty("role", role)
    if name:
        widget.setObjectName(name)
    return widget


def as_tooltip(text: str) -> str:
    """A tooltip cannot be told that it is plain text, so it is given markup that says just that text."""
    return "<qt>{}</qt>".format(html.escape(text).replace("\n", "<br>")) if text else ""


def tip(widget: W, text: str) -> W:
    widget.setToolTip(as_tooltip(text))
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
    widget = styled(_Wrapping() if wrap else QLabel(), role, name)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    return widget


class Elided(QLabel):
    """One line that gives way when room is short, and has the whole text as its tooltip."""

    def __init__(self, text: str, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        tip(styled(self, role), text)

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def glyph(name: str, ink: str = "muted", size: int = 18) -> QLabel:
    widget = QLabel()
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
    widget = styled(QPushButton(unmnemonic(text)), role, name)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        inks = {"blocked": "muted", "primary": "on_accent", "on_bar": "on_bar"}
        widget.setIcon(theme.icon(icon, next((ink for key, ink in inks.items() if key in role), "text")))
    widget.clicked.connect(lambda: on_click())
    return widget


def icon_button(icon: str | QIcon, title: str, on_click: Callable[[], object], name: str = "") -> QToolButton:
    widget = tip(styled(QToolButton(), "flat", name), title)
    widget.setIcon(theme.icon(icon, "muted") if isinstance(icon, str) else icon)
    widget.setAccessibleName(title)
    widget.clicked.connect(lambda: on_click())
    return widget


def checkbox(
    text: str, checked: bool, on_click: Callable[[bool], object] | None = None, name: str = ""
) -> QCheckBox:
    widget = styled(QCheckBox(unmnemonic(text)), name=name)
    widget.setChecked(checked)
    if on_click:
        widget.clicked.connect(lambda: on_click(widget.isChecked()))
    return widget


def name_checkbox(text: str, checked: bool, name: str) -> QCheckBox:
    """For text that a user typed: a long one loses its middle, and is whole in the tooltip."""
    widget = checkbox("", checked, name=name)
    shown = widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 280)
    widget.setText(unmnemonic(shown))
    tip(widget, text)
    return widget


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], spacing: int, margins: Margins
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        thing, share = item if isinstance(item, tuple) else (item, 0)
        if isinstance(thing, QWidget):
            layout.addWidget(thing, share)
        elif isinstance(thing, QLayout):
            layout.addLayout(thing, share)
        elif isinstance(thing, int):
            layout.addSpacing(thing)
        elif thing == STRETCH:
            layout.addStretch(1)
    return layout


def row(*items: Item, spacing: int = 6, margins: Margins = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def column(*items: Item, spacing: int = 6, margins: Margins = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


def frame(layout: QLayout, role: str = "", name: str = "") -> QFrame:
    widget = styled(QFrame(), role, name)
    widget.setLayout(layout)
    return widget


def rule() -> QFrame:
    return styled(QFrame(), "rule")


def card(title: str, *items: Item, corner: QWidget | None = None, spacing: int = 4) -> QFrame:
    head = row((Elided(title, "heading"), 1), corner)
    return frame(column(head, *items, STRETCH, spacing=spacing, margins=(12, 9, 12, 10)), "card")


def note(text: str) -> QLabel:
    return label(text, "muted small", wrap=True)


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
