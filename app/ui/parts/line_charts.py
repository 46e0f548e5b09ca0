"""A page of four line charts over time."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.text.words import say
from app.ui.game import Game
from app.ui.widgets import theme
from app.ui.widgets.basics import label
from app.ui.widgets.layouts import STRETCH, Item, across, column, plate, row
from rules.core.messages import Phrase

# A line's colour and its pattern, with the sign that stands for the pattern in the legend.
_STYLES = (
    ("accent", Qt.PenStyle.SolidLine, "━━ "),
    ("bad", Qt.PenStyle.DashLine, "╍╍ "),
    ("warn", Qt.PenStyle.DotLine, "┅┅ "),
    ("muted", Qt.PenStyle.DashDotLine, "━· "),
)
DATE_MARKS = 3


class LineCharts(QWidget):
    """The plots are made when the page is first shown, because their library is slow to load."""

    charts: ClassVar[Sequence[Sequence[str]]]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.curves: dict[str, Any] = {}
        self._plots: list[Any] = []
        self._drawn: dict[int, object] = {}
        self.setObjectName("charts")
        game.changed.connect(self.draw)

    def line_name(self, line: str) -> str:
        raise NotImplementedError

    def footer(self) -> Item:
        raise NotImplementedError

    def moment_name(self, moment: int) -> Phrase:
        raise NotImplementedError

    def points(self) -> Sequence[tuple[int, Mapping[str, int]]]:
        """Each moment's number, and the values that it has."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if not self._plots:
            grid = across(2, map(self._chart, self.charts), (10, 10))
            self.setLayout(column((grid, 1), self.footer(), margins=12))
        self.draw()

    def _chart(self, lines: Sequence[str]) -> QWidget:
        import pyqtgraph

        plot = pyqtgraph.PlotWidget(background=theme.colour("card"), enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.showGrid(y=True, alpha=0.15)
        plot.setAccessibleName(", ".join(map(self.line_name, lines)))
        for side in ("left", "bottom"):
            plot.getAxis(side).setPen(theme.colour("muted"))
            plot.getAxis(side).setTextPen(theme.colour("muted"))
        plot.getAxis("left").setStyle(maxTickLevel=0)
        titles = []
        for line, (ink, pattern, sign) in zip(lines, _STYLES, strict=False):
            pen = pyqtgraph.mkPen(theme.colour(ink), width=2, style=pattern)
            self.curves[line] = plot.plot(
                pen=pen, antialias=True, symbolSize=5, symbolPen=None, symbolBrush=theme.colour(ink)
            )
            if pattern == Qt.PenStyle.SolidLine:  # Qt smooths many short lines far faster than one long one
                self.curves[line].curve.setSegmentedLineMode("on")
            name = self.line_name(line)
            titles.append(label(sign + name, f"strong small {ink}") if lines[1:] else label(name, "heading"))
        self._plots.append(plot)
        return plate(row(*titles, STRETCH, spacing=10), (plot, 1), margins=10)

    def draw(self) -> None:
        points = self.points() if self.isVisible() and self._plots else ()
        if not points:
            return
        # The moments stand evenly, so that a calendar set far ahead does not squash what came before.
        marked = {len(points) * (2 * i + 1) // (2 * DATE_MARKS) for i in range(DATE_MARKS)}
        ticks = [(x, say(self.moment_name(points[x][0]))) for x in sorted(marked)]
        for index, (plot, lines) in enumerate(zip(self._plots, self.charts, strict=True)):
            series = {
                line: {x: float(values[line]) for x, (_, values) in enumerate(points) if line in values}
                for line in lines
            }
            if self._drawn.get(index) == (ticks, series):
                continue
            self._drawn[index] = ticks, series
            for line, known in series.items():
                self.curves[line].setData(
                    list(known), list(known.values()), symbol="o" if len(known) < 30 else None
                )
            heights = [0, 5, *(height for known in series.values() for height in known.values())]
            plot.setRange(xRange=(-0.5, len(points) - 0.5), yRange=(min(heights), max(heights)))
            plot.getAxis("bottom").setTicks([ticks])
