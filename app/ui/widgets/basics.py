"""Labels and buttons. Whatever text they are given, they show as text."""

import html
import re
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QFrame,
    QLabel,
    QMessageBox,
    QPushButton,
    QToolButton,
    QWidget,
)

from app.text.words import tr
from app.ui.widgets import theme
from app.ui.widgets.reuse import differs, respond, reused

W = TypeVar("W", bound=QWidget)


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


Index = QModelIndex | QPersistentModelIndex
