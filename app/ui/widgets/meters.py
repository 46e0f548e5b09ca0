"""Bars that show a share: the faces of a die that succeed, or a value among its thresholds."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.ui.widgets import theme
from app.ui.widgets.painting import rounded, set_text_size, smooth_painter
from rules.core.questions import Roll


class OddsBar(QWidget):
    def __init__(self, roll: Roll) -> None:
        super().__init__()
        self._roll = roll
        self.setFixedHeight(7)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        width = self.width() / self._roll.sides
        gap = 2 if width > 6 else 0
        passing = set(self._roll.passing or ())
        for index in range(self._roll.sides):
            ink = theme.colour("good") if index + 1 in passing else theme.faded("muted", 70)
            left = round(index * width)
            painter.fillRect(left, 0, round((index + 1) * width) - left - gap, self.height(), ink)


class ThresholdMeter(QWidget):
    """A bar from 0 to its last threshold. Each threshold is marked and named beneath."""

    def __init__(self, value: int, thresholds: Sequence[tuple[int, str]], ink: str) -> None:
        super().__init__()
        self._value, self._thresholds, self._ink = value, sorted(thresholds), ink
        self.setFixedHeight(34)
        self.setMinimumWidth(120)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = smooth_painter(self)
        most, width = max(self._thresholds[-1][0], 1), self.width() - 1
        rounded(painter, QRectF(0, 4, width, 9), 3, theme.faded("muted", 60))
        rounded(painter, QRectF(0, 4, width * min(self._value / most, 1), 9), 3, theme.colour(self._ink))
        set_text_size(painter, 11)
        painter.setPen(theme.colour("muted"))
        left = 0.0
        for level, name in self._thresholds:
            x = width * level / most
            painter.drawLine(QPointF(x, 1), QPointF(x, 16))
            text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(x - left))
            painter.drawText(QRectF(left, 17, x - left + 1, 16), Qt.AlignmentFlag.AlignRight, text)
            left = x
