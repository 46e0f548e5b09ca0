"""The battle's board: cells, counters, and a tray of fresh units above them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF

from app.render.art import pen
from app.render.geometry import Geometry, point
from app.text.words import tr
from app.ui.game import Game
from app.ui.widgets import theme
from app.ui.widgets.keyboard import arrow_step
from app.ui.widgets.painting import Board, rounded, set_text_size, smooth_painter
from rules.morale.board import board_grid, on_board
from rules.morale.checks import unit_roll
from rules.morale.records import CAMPS, Battle, Camp, Cell, Unit, figures

TRAY = 46
CAMP_COLOURS = ("#a8392f", "#2b5d94")
Grip = Cell | Camp  # what a drag starts from: a cell, or a side's tray


class BoardScene(NamedTuple):
    battle: Battle
    units: Sequence[Unit]
    marked: int = 0  # the unit that is selected, or that the step being shown is about
    lit: Sequence[tuple[int, int]] = ()


class BoardView(Board):
    clicked = Signal(object)  # a Cell
    dragged = Signal(object, object)  # a Grip, and the Cell where it was dropped

    def __init__(self, game: Game) -> None:
        super().__init__("board", tr("battle.board"), (320, 260))
        self.game = game
        self.scene: BoardScene | None = None
        self._grip: Grip | None = None
        self._pointer: QPointF | None = None
        self._cursor = Cell(0, 0)  # the keyboard's

    def _layout(self, battle: Battle) -> tuple[complex, float]:
        """Where the first cell's centre is, and the distance between two centres."""
        across = battle.width + 0.5 * (battle.hexes and battle.height > 1)
        down = (battle.height * 1.5 + 0.5) / math.sqrt(3) if battle.hexes else battle.height
        pitch = min((self.width() - 4) / across, (self.height() - TRAY - 4) / down, 84)
        top = TRAY + pitch * (1 / math.sqrt(3) if battle.hexes else 0.5)
        return complex((self.width() - pitch * (across - 1)) / 2, top), pitch

    def centre(self, battle: Battle, cell: Cell) -> QPointF:
        first, pitch = self._layout(battle)
        grid = board_grid(battle)
        return point(
            first
            + pitch
            * (Geometry(grid).centre(grid.hex_at(*cell)) / math.sqrt(3) if battle.hexes else complex(*cell))
        )

    def tray(self, camp: Camp) -> QPointF:
        return QPointF(self.width() - 22 if camp else 22, TRAY / 2 - 2)

    def _cell_at(self, battle: Battle, position: QPointF) -> Cell | None:
        first, pitch = self._layout(battle)
        spot, grid = (complex(position.x(), position.y()) - first) / pitch, board_grid(battle)
        cell = (
            Cell(*grid.offset(*Geometry(grid).hex_at(spot * math.sqrt(3))))
            if battle.hexes
            else Cell(round(spot.real), round(spot.imag))
        )
        return cell if on_board(battle, cell) else None

    def _text(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        size: float,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter,
    ) -> None:
        set_text_size(painter, max(round(size), 8))
        painter.drawText(
            box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
        )

    def counter_name(self, unit: Unit) -> str:
        """Shape and colour tell the side, so a unit that is named after it shows only its number."""
        side = self.scene.battle.sides[unit.side].name if self.scene else ""
        first, _, number = unit.name.rpartition(" ")
        return tr("battle.unit_number", n=number) if first == side and number.isdigit() else unit.name

    def _counter(
        self,
        painter: QPainter,
        centre: QPointF,
        size: float,
        camp: Camp,
        unit: Unit | None,
        marked: bool = False,
    ) -> None:
        """One side's are square and the other's round. It shows the face needed, and readiness as pips."""
        box = QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)
        line = pen("#ffd75e", 4) if marked else pen("#2a2621", 1)
        rounded(painter, box, size * (0.42 if camp else 0.1), QColor(CAMP_COLOURS[camp]), line)
        painter.setPen(Qt.GlobalColor.white)
        if unit is None:
            self._text(painter, box, "+", size * 0.6)
            return
        passing = unit_roll(self.game.state, unit).passing
        self._text(
            painter,
            box.translated(0, -size * (0.03 if size > 44 else 0.1)),
            f"{passing[0]}+" if passing else "—",
            size * 0.36,
        )
        if size > 44:
            self._text(
                painter,
                QRectF(box.left() + size * 0.1, box.top() + size * 0.08, size * 0.8, size * 0.24),
                self.counter_name(unit),
                size * 0.16,
            )
        full = figures(self.game.state).readiness
        for index in range(full):
            painter.setBrush(QColor(255, 255, 255, 255 * (index < unit.readiness)))
            step = size * min(0.2, 0.7 / full)
            painter.drawEllipse(
                centre + QPointF((index - (full - 1) / 2) * step, size * 0.29), step * 0.32, step * 0.32
            )

    def _cells(self, painter: QPainter, scene: BoardScene, pitch: float) -> None:
        battle = scene.battle
        shape = QPolygonF(QRectF(-pitch / 2, -pitch / 2, pitch, pitch))
        if battle.hexes:
            shape = Geometry(board_grid(battle)).outline(0, pitch / math.sqrt(3))
        for cell in (Cell(x, y) for y in range(battle.height) for x in range(battle.width)):
            centre, blocked = self.centre(battle, cell), cell in battle.blocked
            box = QRectF(centre.x() - pitch / 2, centre.y() - pitch / 2, pitch, pitch)
            painter.setPen(pen("#a9ad7c", 1))
            painter.setBrush(QColor("#9a9284" if blocked else "#f6eeb0" if cell in scene.lit else "#d3d8a6"))
            painter.drawPolygon(shape.translated(centre))
            if blocked or cell in scene.lit:
                icon = theme.icon("terrain", "#544c45") if blocked else theme.icon("run", "#1f6a4a")
                icon.paint(
                    painter, box.adjusted(*[pitch * share for share in (0.2, 0.2, -0.2, -0.2)]).toRect()
                )
            elif pitch > 30:
                painter.setPen(QColor("#8b9060"))
                self._text(painter, box, cell.label, 10)
        if self.hasFocus() and on_board(battle, self._cursor):
            painter.setPen(pen("#2a2621", 1.5, (2, 2)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(shape.translated(self.centre(battle, self._cursor)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scene := self.scene) is None:
            return
        _, pitch = self._layout(scene.battle)
        with smooth_painter(self) as painter:
            self._cells(painter, scene, pitch)
            for camp in CAMPS:
                self._counter(painter, self.tray(camp), 32, camp, None)
                painter.setPen(theme.colour("text"))
                box = QRectF(self.width() / 2 if camp else 46, 0, self.width() / 2 - 46, TRAY - 4)
                align = Qt.AlignmentFlag.AlignVCenter | (
                    Qt.AlignmentFlag.AlignRight if camp else Qt.AlignmentFlag.AlignLeft
                )
                self._text(painter, box, scene.battle.sides[camp].name, 14, align)
            for unit in scene.units:
                if unit.cell:
                    self._counter(
                        painter,
                        self.centre(scene.battle, unit.cell),
                        pitch * 0.84,
                        unit.side,
                        unit,
                        unit.id == scene.marked,
                    )
            held = next((unit for unit in scene.units if unit.cell and unit.cell == self._grip), None)
            camp_held = held.side if held else None if isinstance(self._grip, Cell) else self._grip
            if self._pointer is not None and camp_held is not None:
                painter.setOpacity(0.7)
                self._counter(painter, self._pointer, pitch * 0.84, camp_held, held)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.scene and event.button() == Qt.MouseButton.LeftButton:
            trays = [camp for camp in CAMPS if (self.tray(camp) - event.position()).manhattanLength() < 28]
            self._grip = trays[0] if trays else self._cell_at(self.scene.battle, event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def _drop(self, cell: Cell | None) -> None:
        grip, self._grip, self._pointer = self._grip, None, None
        if cell is not None and grip is not None:
            self._cursor = cell
            if grip == cell:
                self.clicked.emit(cell)
            else:
                self.dragged.emit(grip, cell)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drop(self._cell_at(self.scene.battle, event.position()) if self.scene else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows are the pointer, and the space bar is its button."""
        if self.scene and (step := arrow_step(event)):
            battle = self.scene.battle
            column, row = self._cursor.column + step[0], self._cursor.row + step[1]
            self._cursor = Cell(min(max(column, 0), battle.width - 1), min(max(row, 0), battle.height - 1))
            self._pointer = self.centre(battle, self._cursor)
            self.update()
        elif event.key() == Qt.Key.Key_Space:
            self._grip = self._grip if event.isAutoRepeat() else self._cursor
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._drop(self._cursor)
