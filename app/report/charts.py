"""Line charts for a report. Each line has its own pattern, so that they survive a printer with no colour."""

from collections.abc import Callable, Mapping
from itertools import count

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from app.formats.report.document import Card
from app.render.art import faded, pen
from app.report.drawings import Drawing
from app.report.lettering import ACCENT, BAD, GOLD, LINE, MUTED, SMALL
from app.text.words import say

Series = Mapping[int, int]  # a value at each moment
HEIGHT = 128
WIDTHS = {2: 330, 3: 216}  # by how many stand in a row
MOST_STEPS = 4
MOST_DOTS = 25
_STYLES = ((ACCENT, ()), (BAD, (3.0, 2.5)), (GOLD, (0.4, 2.2)))


def scale_marks(least: int, most: int) -> range:
    """Round numbers that take in these two, and 0."""
    least, most = min(least, 0), max(most, MOST_STEPS)
    steps = (lead * 10**power for power in count() for lead in (1, 2, 5))
    step = next(step for step in steps if -(-most // step) - least // step <= MOST_STEPS + 1)
    return range(least // step * step, most + step, step)


def _paint_key(painter: QPainter, names: list[str], width: float) -> None:
    x = 2.0
    painter.scale(*[min(width / sum(SMALL.width(name) + 29 for name in names), 1)] * 2)
    for name, (ink, dashes) in zip(names, _STYLES, strict=False):
        painter.setPen(pen(ink, 1.6, dashes))
        painter.drawLine(QPointF(x, 6.5), QPointF(x + 14, 6.5))
        SMALL.write(painter, x + 18, 0, name)
        x += SMALL.width(name) + 29


def chart(title: str, lines: Mapping[str, Series], name_of: Callable[[int], str], in_row: int) -> Card:
    """Up to three lines, by name, over two moments or more."""
    moments = sorted({moment for series in lines.values() for moment in series})
    values = [value for series in lines.values() for value in series.values()]
    marks, size = scale_marks(min(values), max(values)), QSizeF(WIDTHS[in_row], HEIGHT)

    def paint(painter: QPainter) -> None:
        left, right = max(SMALL.width(say(mark)) for mark in marks) + 9, size.width() - 4
        top, bottom = 22 if len(lines) > 1 else 8, size.height() - 18

        def at(moment: int, value: int) -> QPointF:
            across = (moment - moments[0]) / (moments[-1] - moments[0])
            up = (value - marks[0]) / (marks[-1] - marks[0])
            return QPointF(left + across * (right - left), bottom - up * (bottom - top))

        for mark in marks:
            start = at(moments[0], mark)
            painter.setPen(pen(LINE if mark else MUTED, 0.6))
            painter.drawLine(start, at(moments[-1], mark))
            SMALL.write(painter, left - 5, start.y() - 6.5, say(mark), 1)
        for moment, anchor in ((moments[0], 0), (moments[-1], 1)):
            name = SMALL.elided(name_of(moment), (right - left) / 2 - 6)
            SMALL.write(painter, at(moment, 0).x(), bottom + 4, name, anchor)
        for series, (ink, dashes) in zip(lines.values(), _STYLES, strict=False):
            points = [at(*point) for point in series.items()]
            painter.setPen(Qt.PenStyle.NoPen)
            if len(lines) == 1:
                painter.setBrush(faded(ink, 28))
                painter.drawPolygon(QPolygonF([at(moments[0], 0), *points, at(moments[-1], 0)]))
            painter.setBrush(faded(ink, 255))
            for point in points if len(points) <= MOST_DOTS else ():
                painter.drawEllipse(point, 1.9, 1.9)
            painter.setPen(pen(ink, 1.6, dashes))
            painter.drawPolyline(points)
        if len(lines) > 1:
            _paint_key(painter, list(lines), size.width())

    return Card(title, picture=Drawing(title, size, paint, "svg"))
