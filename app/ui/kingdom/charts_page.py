"""Treasury, Unrest, size and the three stats, month by month."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from app.ui import theme
from app.ui.game import Game
from app.ui.widgets.basics import STRETCH, column, frame, label, note, row
from app.ui.words import say, tr
from rules.campaign.month import history
from rules.core.calendar import date
from rules.kingdom.records import MonthEnd
from rules.kingdom.ruleset import STATS

# A line's colour, and its pattern with the sign that stands for it in the legend.
_LINES = {
    "treasury": ("warn", Qt.PenStyle.SolidLine, ""),
    "unrest": ("bad", Qt.PenStyle.SolidLine, ""),
    "size": ("accent", Qt.PenStyle.SolidLine, ""),
    "economy": ("warn", Qt.PenStyle.SolidLine, "━━ "),
    "loyalty": ("bad", Qt.PenStyle.DashLine, "╍╍ "),
    "stability": ("accent", Qt.PenStyle.DotLine, "┅┅ "),
}
_CHARTS = (("treasury",), ("unrest",), ("size",), STATS)
DATE_MARKS = 3


class ChartsPage(QWidget):
    """The plots are made when the page is first shown, because their library is slow to load."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.setObjectName("charts")
        self.curves: dict[str, Any] = {}
        self._plots: list[Any] = []
        self._drawn: dict[int, object] = {}
        self._hint = note(tr("charts.hint"))
        game.changed.connect(self._draw)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._plots:
            grid = QGridLayout()
            grid.setSpacing(10)
            for index, names in enumerate(_CHARTS):
                grid.addWidget(self._chart(names), *divmod(index, 2))
                grid.setColumnStretch(index % 2, 1)
            self.setLayout(column((grid, 1), self._hint, margins=12))
        self._draw()

    def _chart(self, names: Sequence[str]) -> QWidget:
        import pyqtgraph

        plot = pyqtgraph.PlotWidget(background=theme.colour("card"), enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.showGrid(y=True, alpha=0.15)
        for side in ("left", "bottom"):
            plot.getAxis(side).setPen(theme.colour("muted"))
            plot.getAxis(side).setTextPen(theme.colour("muted"))
        plot.getAxis("left").setStyle(maxTickLevel=0)
        titles = []
        for name in names:
            ink, pattern, sign = _LINES[name]
            line = pyqtgraph.mkPen(theme.colour(ink), width=2, style=pattern)
            self.curves[name] = plot.plot(
                pen=line, antialias=True, symbolSize=5, symbolPen=None, symbolBrush=theme.colour(ink)
            )
            if pattern == Qt.PenStyle.SolidLine:  # Qt smooths many short lines far faster than one long one
                self.curves[name].curve.setSegmentedLineMode("on")
            titles.append(label(sign + tr(f"number.{name}"), f"strong {ink}" if sign else "heading"))
        self._plots.append(plot)
        return frame(column(row(*titles, STRETCH, spacing=14), (plot, 1), margins=10), "card")

    def _draw(self) -> None:
        state = self.game.state
        if not (self.isVisible() and self._plots and self.game.kingdom):
            return
        ends: list[MonthEnd] = history(state, self.game.kingdom)
        months = [end.month for end in ends]
        marked = {months[len(months) * (2 * i + 1) // (2 * DATE_MARKS)] for i in range(DATE_MARKS)}
        ticks = [(month, say(date(state, month))) for month in sorted(marked)]
        for index, (plot, names) in enumerate(zip(self._plots, _CHARTS, strict=True)):
            lines = {name: [float(getattr(end, name)) for end in ends] for name in names}
            if self._drawn.get(index) == (months, ticks, lines):
                continue
            self._drawn[index] = months, ticks, lines
            for name, line in lines.items():
                self.curves[name].setData(months, line, symbol="o" if len(ends) < 30 else None)
            values = [value for line in lines.values() for value in line]
            plot.setRange(
                xRange=(months[0] - 0.5, months[-1] + 0.5), yRange=(min(0, *values), max(5, *values))
            )
            plot.getAxis("bottom").setTicks([ticks])
