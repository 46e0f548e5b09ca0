"""A small table of numbers, shaded by size, in which one cell is chosen."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent

from app.ui.widgets import theme
from app.ui.widgets.basics import titled
from app.ui.widgets.keyboard import arrow_step
from app.ui.widgets.painting import Board, rounded, smooth_painter, write
from app.ui.widgets.reuse import reused

Place = tuple[int, int]  # row and column
Heads = tuple[Sequence[str], Sequence[str]]
HEIGHT = 24


class HeatMap(Board):
    def __init__(self, heads: Heads, ink: str, chosen: Place) -> None:
        super().__init__("heat_map", "", (42 * (len(heads[1]) + 1), 0))
        self.cells: Mapping[Place, tuple[str, Fraction]] = {}
        self.chosen, self._ink = chosen, ink
        self.on_pick: Callable[[], object] = lambda: None
        self._rows, self._columns = heads

        self.setFixedHeight(HEIGHT * (len(self._rows) + 1))

    def area(self, place: Place) -> QRectF:
        width = self.width() / (len(self._columns) + 1)
        return QRectF((place[1] + 1) * width, (place[0] + 1) * HEIGHT, width, HEIGHT).adjusted(1, 1, -1, -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        most = max((size for _, size in self.cells.values()), default=0) or 1
        with smooth_painter(self) as painter:
            painter.setPen(theme.colour("muted"))
            heads = [
                *(((row, -1), text) for row, text in enumerate(self._rows)),
                *(((-1, x), text) for x, text in enumerate(self._columns)),
            ]
            for place, text in heads:
                painter.drawText(self.area(place), Qt.AlignmentFlag.AlignCenter, text)
            for place, (text, size) in self.cells.items():
                rounded(
                    painter,
                    self.area(place),
                    3,
                    theme.faded(self._ink, round(14 + 125 * size / most)),
                    theme.colour("text") if place == self.chosen else theme.faded("text", 0),
                )
                write(painter, "text", self.area(place), Qt.AlignmentFlag.AlignCenter, text)

    def _pick(self, place: Place | None) -> None:
        if place is not None and place in self.cells:
            self.chosen = place
            self.update()
            self.on_pick()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pick(next((place for place in self.cells if self.area(place).contains(event.position())), None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := arrow_step(event):
            self._pick((self.chosen[0] + step[1], self.chosen[1] + step[0]))
        else:
            event.ignore()


def heat_map(
    heads: Heads, cells: Mapping[Place, tuple[str, Fraction]], ink: str, first: Place, title: str
) -> HeatMap:
    """`first` is chosen until the GM picks another cell."""
    widget = titled(reused(HeatMap, heads, ink, first), title)
    widget.cells = cells
    widget.update()
    return widget
