"""The gauges, pips and warnings on the court's sheets."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import say, tr
from app.ui.parts.state_forms import caption
from app.ui.widgets import theme
from app.ui.widgets.basics import elided, glyph, label, tip
from app.ui.widgets.layouts import STRETCH, column, frame, row
from app.ui.widgets.painting import rounded, smooth_painter
from app.ui.widgets.reuse import reused
from rules.core.messages import Phrase
from rules.core.state import State
from rules.court.records import Field
from rules.court.ruleset import Scale, band_of, scale_of
from rules.court.sheets import field_name


class Bar(QWidget):
    """A value on its scale, with a mark where each band begins."""

    def __init__(self, scale: Scale, value: int, ink: str = "accent") -> None:
        super().__init__()
        # Lengths are measured from 0, or from the bottom of a scale that house rules have taken below it.
        least = min(0, value, scale.least or 0)
        self._marks = [band.least - least for band in scale.bands[1:]]
        self._most = max((max(100, value) if scale.most is None else scale.most) - least, 1)
        self._value, self._ink = value - least, ink
        self.setFixedHeight(12)
        self.setMinimumWidth(60)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            unit = (self.width() - 1) / self._most
            rounded(painter, QRectF(0, 2, unit * self._most, 8), 3, theme.faded("muted", 55))
            rounded(painter, QRectF(0, 2, unit * self._value, 8), 3, theme.colour(self._ink))
            painter.setPen(theme.colour("muted"))
            for mark in self._marks:
                painter.drawLine(QPointF(unit * mark, 0), QPointF(unit * mark, 12))


def gauge(state: State, field: Field, value: int, ink: str = "accent") -> QLayout:
    scale = scale_of(state, field)
    band = band_of(scale.bands, value)
    ink = "bad" if band and band.warning else ink
    legend = "\n".join(tr("court.band_from", name=each.name, least=each.least) for each in scale.bands)
    head = row(
        tip(elided(caption(field)), say(field_name(field))),
        STRETCH,
        label(say(band.name), f"small {'bad' if band.warning else 'muted'}") if band else None,
        label(say(value), "heading", name=f"value_{field}"),
    )
    return column(head, tip(reused(Bar, scale, value, ink), legend), spacing=1)


def _pip_count(left: int, most: int) -> int:
    return min(max(most, left), 24)


def pips_size(left: int, most: int, size: int) -> tuple[int, int]:
    return _pip_count(left, most) * (size + 3), size + 2


def paint_pips(painter: QPainter, left: int, promised: int, most: int, size: int) -> None:
    """Time: a full pip is free, a dotted one is promised to an open order, and an empty one is spent."""
    for index in range(_pip_count(left, most)):
        box = QRectF(index * (size + 3) + 1, 1, size, size)
        painter.setPen(theme.colour("accent" if index < left else "muted"))
        painter.setBrush(theme.faded("accent", 255 * (index < left - promised)))
        painter.drawEllipse(box)
        if left - promised <= index < left:
            painter.setBrush(theme.colour("accent"))
            painter.drawEllipse(box.center(), size / 6, size / 6)


class Pips(QWidget):
    def __init__(self, left: int, promised: int, most: int, size: int = 10) -> None:
        super().__init__()
        self._time = left, promised, most, size
        self.setFixedSize(*pips_size(left, most, size))
        text = tr("character.time_left", left=left, promised=promised)
        self.setAccessibleName(text)
        tip(self, text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            paint_pips(painter, *self._time)


def alarms(warnings: Iterable[Phrase]) -> Iterator[QWidget]:
    for warning in warnings:
        yield frame(
            row(glyph("alert", "bad"), (label(say(warning), wrap=True, name="warning"), 1), margins=5),
            "alarm",
        )
