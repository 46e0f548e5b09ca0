"""A slider over the campaign's stops, with its years marked."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider

from app.ui.widgets import theme

HANDLE = 8  # its radius
TRACK = 11  # from the top
LEAST_GAP = 5  # between the ticks of single stops


class DateSlider(QSlider):
    """A click goes straight to the stop under the pointer."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._marks: Mapping[int, str] = {}
        self.setFixedHeight(38)
        self.setMinimumWidth(160)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mark(self, marks: Mapping[int, str]) -> None:
        """The words to write under some of the stops."""
        self._marks = marks
        self.update()

    def _length(self) -> int:
        return self.width() - 2 * (HANDLE + 2)

    def place(self, stop: int) -> float:
        return HANDLE + 2 + self._length() * (stop / self.maximum() if self.maximum() else 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setSliderPosition(
                round((event.position().x() - HANDLE - 2) / self._length() * self.maximum())
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        here, last = self.place(self.value()), self.maximum()
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.setPen(theme.faded("muted", 130))
            for stop in range(last + 1) if self._length() >= LEAST_GAP * last else ():
                painter.drawLine(QPointF(self.place(stop), TRACK), QPointF(self.place(stop), TRACK + 6))
            painter.setPen(theme.colour("muted"))
            free = 0.0
            for stop, text in self._marks.items():
                x, width = self.place(stop), painter.fontMetrics().horizontalAdvance(text)
                left = min(max(x - width / 2, 0), self.width() - width)
                if left >= free:
                    painter.drawLine(QPointF(x, TRACK), QPointF(x, TRACK + 11))
                    painter.drawText(QRectF(left, TRACK + 11, width + 1, 16), text)
                    free = left + width + 12
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, end in (("border", self.place(last)), ("accent", here)):
                painter.setPen(QPen(theme.colour(ink), 4, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(HANDLE + 2, TRACK), QPointF(end, TRACK))
            painter.setPen(QPen(theme.colour("text" if self.hasFocus() else "card"), 2))
            painter.setBrush(theme.colour("accent"))
            painter.drawEllipse(QPointF(here, TRACK), HANDLE, HANDLE)
