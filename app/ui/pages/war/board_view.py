"""The battle's board under the mouse and the keys, with a tray of fresh units above it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent

from app.render.art import pen
from app.render.battle_board import INK, BoardDrawing
from app.text.words import tr
from app.ui.game import Game
from app.ui.widgets import theme
from app.ui.widgets.keyboard import arrow_step
from app.ui.widgets.painting import Board, smooth_painter
from rules.morale.board import on_board
from rules.morale.checks import unit_roll
from rules.morale.records import CAMPS, Battle, Camp, Cell, Unit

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

    def _drawing(self, battle: Battle) -> BoardDrawing:
        return BoardDrawing(self.game.state, battle, self.size())

    def centre(self, battle: Battle, cell: Cell) -> QPointF:
        return self._drawing(battle).centre(cell)

    def tray(self, camp: Camp) -> QPointF:
        assert self.scene
        return self._drawing(self.scene.battle).tray(camp)

    def _cell_at(self, battle: Battle, position: QPointF) -> Cell | None:
        return self._drawing(battle).cell_at(position)

    def _needs(self, unit: Unit) -> str:
        passing = unit_roll(self.game.state, unit).passing
        return f"{passing[0]}+" if passing else "—"

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scene := self.scene) is None:
            return
        drawing = self._drawing(scene.battle)
        with smooth_painter(self) as painter:
            drawing.paint_cells(painter, scene.lit)
            if self.hasFocus() and on_board(scene.battle, self._cursor):
                painter.setPen(pen(INK, 1.5, (2, 2)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawPolygon(drawing.outline(self._cursor))
            drawing.paint_sides(painter, theme.colour("text"), "+")
            for unit in scene.units:
                if unit.cell:
                    centre, marked = drawing.centre(unit.cell), unit.id == scene.marked
                    drawing.paint_counter(painter, centre, unit.side, unit, self._needs(unit), marked)
            held = next((unit for unit in scene.units if unit.cell and unit.cell == self._grip), None)
            camp = held.side if held else None if isinstance(self._grip, Cell) else self._grip
            if self._pointer is not None and camp is not None:
                painter.setOpacity(0.7)
                drawing.paint_counter(painter, self._pointer, camp, held, self._needs(held) if held else "+")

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
