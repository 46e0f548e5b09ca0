"""What the widgets that paint themselves have in common."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintDevice, QPainter
from PySide6.QtWidgets import QWidget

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
