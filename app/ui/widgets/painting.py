"""What the widgets that paint themselves have in common."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen
from PySide6.QtWidgets import QWidget

from app.ui.widgets import theme
from app.ui.widgets.basics import styled, titled


class Board(QWidget):
    """A picture that takes the mouse and the keyboard."""

    def __init__(self, name: str, title: str, least: tuple[int, int], tracking: bool = False) -> None:
        super().__init__()
        titled(styled(self, name=name), title).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(*least)
        self.setMouseTracking(tracking)


def smooth_painter(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def set_text_size(painter: QPainter, pixels: int) -> None:
    font = painter.font()
    font.setPixelSize(pixels)
    painter.setFont(font)


def write(painter: QPainter, ink: str, box: QRect | QRectF, flags: int, text: str) -> None:
    """In a colour of the theme, or any `#rrggbb`."""
    painter.setPen(theme.colour(ink))
    painter.drawText(box, flags, text)


def rounded(
    painter: QPainter,
    box: QRect | QRectF,
    radius: float,
    fill: QColor,
    line: QPen | QColor | Qt.PenStyle = Qt.PenStyle.NoPen,
) -> None:
    painter.setPen(line)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)
