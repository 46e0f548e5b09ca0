"""One figure's bands over the coming months, for one plan or two."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from app.text.words import say
from app.ui.widgets import theme
from app.ui.widgets.painting import set_text_size
from rules.forecast.bands import Percentiles

# Each plan's colour and pattern, with the sign that stands for them in a legend.
PLAN_STYLES = (("accent", Qt.PenStyle.SolidLine, "━━ "), ("warn", Qt.PenStyle.DashLine, "╍╍ "))
LEAST_SPAN = 4
GAP = 16  # between two plans


def _levels(least: int, most: int) -> range:
    """A few round heights that enclose the values."""
    rough = max(most - least, LEAST_SPAN) / 4
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return range(least // step * step, max(most, least + LEAST_SPAN) + step, step)


class _Panel(NamedTuple):
    area: QRectF
    levels: range
    months: int

    def at(self, month: int, value: int) -> QPointF:
        area, share = self.area, (value - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return QPointF(
            area.left() + area.width() * month / self.months, area.bottom() - area.height() * share
        )

    def across(self, value: int) -> QLineF:
        y = round(self.at(0, value).y())
        return QLineF(self.area.left(), y, self.area.right(), y)


class BandChart(QWidget):
    """Two plans stand side by side, on one scale.

    It is painted here, because the chart library is too slow to load while the first bands are awaited.
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.plans: Sequence[Sequence[Percentiles]] = ()
        self._dates: Sequence[str] = ()
        self._limits: Sequence[int] = ()
        self.setAccessibleName(title)
        self.setMinimumSize(240, 76)

    def display(
        self, plans: Sequence[Sequence[Percentiles]], dates: Sequence[str], limits: Sequence[int]
    ) -> None:
        """`limits` are the heights at which a rule strikes."""
        self.plans, self._dates, self._limits = plans, dates, limits
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.plans:
            return
        bands = [band for plan in self.plans for band in plan]
        levels = _levels(min(band.low for band in bands), max(band.high for band in bands))
        with QPainter(self) as painter:
            set_text_size(painter, 11)
            margin = max(painter.fontMetrics().horizontalAdvance(say(level)) for level in (*levels, -100)) + 6
            width = (self.width() - margin + GAP - 2) / len(self.plans)
            for index in range(len(self.plans)):
                area = QRectF(margin + index * width, 7, width - GAP, self.height() - 25)
                panel = _Panel(area, levels, len(self._dates) - 1)
                self._paint_scale(painter, panel, numbered=not index)
                self._paint_plan(painter, panel, index)

    def _paint_scale(self, painter: QPainter, panel: _Panel, numbered: bool) -> None:
        area, last = panel.area, panel.months
        painter.setPen(theme.faded("muted", 45))
        painter.drawLines([panel.across(level) for level in panel.levels])
        painter.setPen(QPen(theme.colour("bad"), 1, Qt.PenStyle.DotLine))
        for level in self._limits:
            if panel.levels[0] <= level <= panel.levels[-1]:
                painter.drawLine(panel.across(level))
        painter.setPen(theme.colour("muted"))
        for level in panel.levels if numbered else ():
            box = QRectF(0, panel.at(0, level).y() - 8, area.left() - 5, 16)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, say(level))
        strip = QRectF(area.left(), area.bottom() + 3, area.width(), 15)
        painter.drawText(strip, Qt.AlignmentFlag.AlignLeft, self._dates[0])
        painter.drawText(strip, Qt.AlignmentFlag.AlignRight, self._dates[last])
        if last % 2 == 0 and area.width() > 3.3 * max(
            map(painter.fontMetrics().horizontalAdvance, self._dates)
        ):
            painter.drawText(strip, Qt.AlignmentFlag.AlignHCenter, self._dates[last // 2])

    def _paint_plan(self, painter: QPainter, panel: _Panel, index: int) -> None:
        ink, pattern, _ = PLAN_STYLES[index]
        low, lower, middle, higher, high = (
            [panel.at(month, value) for month, value in enumerate(line)]
            for line in zip(*self.plans[index], strict=True)
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(ink, 50))
        for under, over in ((low, high), (lower, higher)):
            painter.drawPolygon(QPolygonF(under + over[::-1]))
        painter.setPen(QPen(theme.colour(ink), 2, pattern))
        painter.drawPolyline(QPolygonF(middle))
        painter.restore()
