"""A battle on its board. A fight is stored whole, and then played back one journal line at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from app.text.words import say, tr
from app.ui.game import Game, Notice
from app.ui.pages.war.battle_forms import pick_fight, write_battle
from app.ui.pages.war.battle_panel import BLOCK, SELECT, BattlePanel, chosen_battle
from app.ui.pages.war.board_view import BoardScene, BoardView, Grip
from app.ui.widgets.basics import button, label, narrow
from app.ui.widgets.layouts import column, frame, invitation, row, scrolling
from rules.core.actions import Asked
from rules.core.journal import Entry
from rules.core.lines import tells
from rules.core.messages import msg
from rules.core.questions import Choice
from rules.core.refusals import Objection
from rules.morale.board import BlockCell, MoveUnit, WriteUnit, standing, units_of
from rules.morale.fighting import replay
from rules.morale.records import CAMPS, Cell, MoraleAction, Unit

STEP_MILLISECONDS = 750
LONGEST_SHOW = 20_000  # a long cascade runs faster


class BattlesPage(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.board = BoardView(game)
        self.timer = QTimer(self)
        self._caption = label("", "strong", wrap=True, name="caption")
        self._caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._caption.setFixedHeight(40)
        self._before = game.state
        self._frames: deque[tuple[Entry, int, list[Unit]]] = deque()
        self._shown: Sequence[Entry] = ()  # lines already played while the action waited for an answer
        self._question: tuple[Choice, Callable[[int], None]] | None = None
        self._news: Sequence[Entry] = ()
        side = narrow(scrolling(BattlePanel(game)), 296)
        new = button(tr("battle.new"), partial(write_battle, game, self), "plus", "primary", "first_battle")
        self._stack = QStackedLayout(self)
        self._stack.addWidget(invitation("checkerboard", tr("battle.none"), tr("battle.intro"), new))
        self._stack.addWidget(
            frame(row(side, (column((self.board, 1), self._caption), 1), spacing=10, margins=(12, 10, 12, 2)))
        )
        self.timer.timeout.connect(self._next_frame)
        self.board.clicked.connect(self._click)
        self.board.dragged.connect(self._drag)
        game.reported.connect(self._hear)
        game.changed.connect(self._changed)
        game.moved.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self.game.board = self._take_question
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.game.board = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._show()
        else:
            event.ignore()

    def _hear(self, report: Notice) -> None:
        self._news = report.entries

    def _changed(self) -> None:
        news, self._news, shown = self._news, (), self._shown
        self._show()
        fought = (entry.topic == MoraleAction.topic and tells(entry.message, "unit") for entry in news)
        if self.isVisible() and any(fought):
            self._play(news, len(shown) if tuple(news[: len(shown)]) == tuple(shown) else 0)
        self._before = self.game.state

    def _show(self) -> None:
        """The board as the campaign has it. Any playback or open question is dropped."""
        self.timer.stop()
        self._frames.clear()
        self._question, self._shown, self.game.mid_action = None, (), False
        battle = chosen_battle(self.game)
        self._stack.setCurrentIndex(int(battle is not None))
        self.board.scene = (
            BoardScene(battle, units_of(self.game.state, battle.id), self.game.place("unit"))
            if battle
            else None
        )
        self._caption.setText("")
        self.board.update()

    def _play(self, entries: Sequence[Entry], skip: int) -> None:
        if self.board.scene:
            self._frames = deque(
                list(replay(units_of(self._before, self.board.scene.battle.id), entries))[skip:]
            )
            self.timer.start(min(STEP_MILLISECONDS, LONGEST_SHOW // (len(self._frames) + 1)))
            self._next_frame()

    def _next_frame(self) -> None:
        if (scene := self.board.scene) is None:
            return
        if self._frames:
            entry, unit, units = self._frames.popleft()
            self.board.scene = BoardScene(scene.battle, units, unit)
            self._caption.setText(say(entry.message))
        else:
            self.timer.stop()
            if self._question:
                self.board.scene = scene._replace(lit=self._question[0].places)
                self._caption.setText(tr("battle.click_cell", question=self._question[0].prompt))
        self.board.update()

    def _take_question(self, asked: Asked, answer: Callable[[int], None]) -> bool:
        """A choice of cell is asked on the board itself, after what led up to it has played."""
        if not (isinstance(asked.question, Choice) and asked.question.places):
            return False
        self._question, self._shown = (asked.question, answer), asked.entries
        self.game.mid_action = True
        self._play(asked.entries, 0)
        self.board.setFocus()
        return True

    def _skip(self) -> bool:
        """A click during the playback runs it to its end."""
        playing = self.timer.isActive()
        while self.timer.isActive():
            self._next_frame()
        return playing

    def _click(self, cell: Cell) -> None:
        game, scene = self.game, self.board.scene
        if self._skip() or scene is None:
            return
        if self._question:
            choice, answer = self._question
            if cell in choice.places:
                answer(choice.places.index(cell) + 1)
            else:
                game.warn(Objection(msg("refusal.bad_retreat", rule="M3")))
            return
        battle, mode, unit = (
            scene.battle,
            game.place("click"),
            standing(game.state, scene.battle.id).get(cell),
        )
        if unit or mode == SELECT:
            game.go(game.view.page, unit=unit.id if unit else 0)
        elif mode == BLOCK:
            game.do(BlockCell(battle.id, cell, cell not in battle.blocked))
        else:
            game.do(WriteUnit(battle.id, CAMPS[mode - 1], cell))

    def _drag(self, grip: Grip, cell: Cell) -> None:
        game, scene = self.game, self.board.scene
        self._skip()
        if scene is None or self._question:
            return
        field = standing(game.state, scene.battle.id)
        if not isinstance(grip, Cell):
            game.do(WriteUnit(scene.battle.id, grip, cell))
        elif unit := field.get(grip):
            game.view.places["unit"] = unit.id
            if cell in field and field[cell].side != unit.side:
                pick_fight(game, self, unit, field[cell])
            else:
                game.do(MoveUnit(unit.id, cell))
