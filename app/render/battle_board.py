"""A battle's board: cells, counters, and the sides' names above them."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from app.render.art import pen
from app.render.geometry import Geometry, point
from app.render.icon_font import icon
from app.text.words import tr
from rules.core.realms import Realm
from rules.core.state import State
from rules.morale.board import board_grid, on_board, units_of
from rules.morale.records import CAMPS, Battle, Camp, Cell, Unit, figures

TRAY = 46  # the height of the sides' names
WIDEST_CELL = 84
CAMP_COLOURS = ("#a8392f", "#2b5d94")
LEAST_CONTRAST = 60  # between the sides' colours, as the sum of their channels' differences
INK, PAPER = "#2a2621", "#f7f3e8"
_CENTRED = Qt.AlignmentFlag.AlignCenter


def _alike(one: QColor, other: QColor) -> bool:
    gaps = one.red() - other.red(), one.green() - other.green(), one.blue() - other.blue()
    return sum(map(abs, gaps)) < LEAST_CONTRAST


def side_colours(state: State, battle: Battle) -> list[QColor]:
    """Their realms'. Where those would look alike, as in a civil war, the second side's gives way."""
    realms = (state.find(Realm, side.realm) for side in battle.sides)
    first, second = (
        QColor(realm.colour if realm else spare) for realm, spare in zip(realms, CAMP_COLOURS, strict=True)
    )
    choices = (second, *map(QColor, reversed(CAMP_COLOURS)))
    return [first, next(each for each in choices if not _alike(first, each))]


def counter_name(battle: Battle, unit: Unit) -> str:
    """Shape and colour tell the side, so a unit that is named after it shows only its number."""
    first, _, number = unit.name.rpartition(" ")
    is_numbered = first == battle.sides[unit.side].name and number.isdigit()
    return tr("battle.unit_number", n=number) if is_numbered else unit.name


def _text(painter: QPainter, box: QRectF, text: str, size: float, align: Qt.AlignmentFlag = _CENTRED) -> None:
    font = painter.font()
    font.setPixelSize(max(round(size), 8))
    painter.setFont(font)
    painter.drawText(
        box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
    )


def _square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def _extent(battle: Battle) -> tuple[float, float]:
    """Across and down, in the distance between two cells' centres."""
    across = battle.width + 0.5 * (battle.hexes and battle.height > 1)
    return across, (battle.height * 1.5 + 0.5) / math.sqrt(3) if battle.hexes else battle.height


class BoardDrawing:
    """The board, laid out in an area of the given size."""

    def __init__(self, state: State, battle: Battle, size: QSize) -> None:
        self.battle, self._width = battle, size.width()
        self._colours, self._full = side_colours(state, battle), figures(state).readiness
        across, down = _extent(battle)
        self.pitch = min((size.width() - 4) / across, (size.height() - TRAY - 4) / down, WIDEST_CELL)
        top = TRAY + self.pitch * (1 / math.sqrt(3) if battle.hexes else 0.5)
        self._first = complex((size.width() - self.pitch * (across - 1)) / 2, top)
        self._geometry = Geometry(board_grid(battle))

    def centre(self, cell: Cell) -> QPointF:
        hex = board_grid(self.battle).hex_at(*cell)
        spot = self._geometry.centre(hex) / math.sqrt(3) if self.battle.hexes else complex(*cell)
        return point(self._first + self.pitch * spot)

    def tray(self, camp: Camp) -> QPointF:
        return QPointF(self._width - 22 if camp else 22, TRAY / 2 - 2)

    def cell_at(self, position: QPointF) -> Cell | None:
        spot = (complex(position.x(), position.y()) - self._first) / self.pitch
        cell = (
            Cell(*board_grid(self.battle).offset(*self._geometry.hex_at(spot * math.sqrt(3))))
            if self.battle.hexes
            else Cell(round(spot.real), round(spot.imag))
        )
        return cell if on_board(self.battle, cell) else None

    def outline(self, cell: Cell) -> QPolygonF:
        if self.battle.hexes:
            return self._geometry.outline(0, self.pitch / math.sqrt(3)).translated(self.centre(cell))
        return QPolygonF(_square(self.centre(cell), self.pitch))

    def paint_cells(self, painter: QPainter, lit: Sequence[tuple[int, int]] = ()) -> None:
        battle = self.battle
        for cell in (Cell(x, y) for y in range(battle.height) for x in range(battle.width)):
            centre, blocked = self.centre(cell), cell in battle.blocked
            painter.setPen(pen("#a9ad7c", 1))
            painter.setBrush(QColor("#9a9284" if blocked else "#f6eeb0" if cell in lit else "#d3d8a6"))
            painter.drawPolygon(self.outline(cell))
            if blocked or cell in lit:
                sign = icon("terrain", "#544c45") if blocked else icon("run", "#1f6a4a")
                sign.paint(painter, _square(centre, self.pitch * 0.6).toRect())
            elif self.pitch > 30:
                painter.setPen(QColor("#8b9060"))
                _text(painter, _square(centre, self.pitch), cell.label, 10)

    def paint_sides(self, painter: QPainter, ink: QColor, mark: str = "") -> None:
        half = self._width / 2
        for camp, align in zip(CAMPS, (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight), strict=True):
            _text(painter, self._blank(painter, self.tray(camp), 32, camp), mark, 19)
            painter.setPen(ink)
            box = QRectF(half if camp else 46, 0, half - 46, TRAY - 4)
            _text(painter, box, self.battle.sides[camp].name, 14, Qt.AlignmentFlag.AlignVCenter | align)

    def _blank(
        self, painter: QPainter, centre: QPointF, size: float, camp: Camp, marked: bool = False
    ) -> QRectF:
        """One side's are square and the other's round. The pen is left in an ink that shows on it."""
        box, colour, radius = _square(centre, size), self._colours[camp], size * (0.42 if camp else 0.1)
        painter.setPen(pen("#ffd75e", 4) if marked else pen(INK, 1))
        painter.setBrush(colour)
        painter.drawRoundedRect(box, radius, radius)
        is_pale = colour.red() * 3 + colour.green() * 6 + colour.blue() > 1500
        painter.setPen(QColor(INK if is_pale else "white"))
        return box

    def paint_counter(
        self,
        painter: QPainter,
        centre: QPointF,
        camp: Camp,
        unit: Unit | None,
        mark: str,
        marked: bool = False,
    ) -> None:
        """With its name, `mark` in large, and its readiness as pips."""
        size = self.pitch * 0.84
        box, ink = self._blank(painter, centre, size, camp, marked), painter.pen().color()
        _text(painter, box.translated(0, -size * (0.03 if size > 44 else 0.1)), mark, size * 0.34)
        if unit is None:
            return
        if size > 44:
            top = QRectF(box.left() + size * 0.1, box.top() + size * 0.08, size * 0.8, size * 0.24)
            _text(painter, top, counter_name(self.battle, unit), size * 0.16)
        step = size * min(0.2, 0.7 / self._full)
        for index in range(self._full):
            painter.setBrush(ink if index < unit.readiness else QColor(0, 0, 0, 0))
            shift = QPointF((index - (self._full - 1) / 2) * step, size * 0.29)
            painter.drawEllipse(centre + shift, step * 0.32, step * 0.32)


def board_picture(state: State, battle: Battle) -> QImage:
    """For a forum, where moves are written by cell: each counter shows the one that it stands on."""
    across, down = (math.ceil(each * WIDEST_CELL) + 4 for each in _extent(battle))
    size, margin = QSize(max(across, 420), down + TRAY), 8
    image = QImage(size + QSize(2 * margin, 2 * margin), QImage.Format.Format_RGB32)
    image.fill(QColor(PAPER))
    drawing = BoardDrawing(state, battle, size)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(margin, margin)
        drawing.paint_cells(painter)
        drawing.paint_sides(painter, QColor(INK))
        for unit in units_of(state, battle.id):
            if unit.cell:
                drawing.paint_counter(painter, drawing.centre(unit.cell), unit.side, unit, unit.cell.label)
    return image
