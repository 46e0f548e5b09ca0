"""Showing a roll before it is made, and asking the table for a die or a decision."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from app.text.words import percent, say, tr
from app.ui.game import Game
from app.ui.parts.breakdown import amount_button, signed_button
from app.ui.widgets.basics import button, label, note, styled
from app.ui.widgets.fields import Dialog
from app.ui.widgets.layouts import STRETCH, column, row
from app.ui.widgets.meters import OddsBar
from app.ui.widgets.reuse import reused
from rules.core.actions import Asked
from rules.core.messages import Message
from rules.core.questions import Choice, Roll


def needs(roll: Roll) -> str:
    """Such as "16 or more, 25%"."""
    if roll.passing is None:
        return tr("roll.any", sides=roll.sides, odds=percent(roll.face_odds))
    if not roll.passing:
        return tr("roll.never")
    if roll.sides in roll.passing:
        return tr("roll.at_least", face=roll.passing[0], odds=percent(roll.odds))
    return tr("roll.at_most", face=roll.passing[-1], odds=percent(roll.odds))


def _roller(roll: Roll) -> str:
    who = roll.roller
    if isinstance(who, Message) and who.key == "part.leader":
        return tr("roll.leader", **who.args)
    return tr("roll.roller", who=who)


def roll_prompt(game: Game, roll: Roll, titled: bool = True) -> QLayout:
    formula = row(
        label(f"d{roll.sides}", "strong"),
        signed_button(game, roll.bonus, name="roll_bonus") if roll.bonus else None,
        label(" " + tr("roll.against"), "muted") if roll.target else None,
        amount_button(game, roll.target, name="roll_target") if roll.target else None,
        STRETCH,
        label(needs(roll), "strong", name="odds"),
        spacing=2,
    )
    return column(
        label(say(roll.purpose), "strong", wrap=True) if titled else None,
        formula,
        None if roll.passing is None else reused(OddsBar, roll),
        note(_roller(roll)) if roll.roller else None,
        spacing=4,
    )


class DieField(QLineEdit):
    def __init__(self, sides: int) -> None:
        super().__init__()
        self.sides = sides
        styled(self, name="die")
        self.setPlaceholderText(f"1–{sides}")
        self.setAccessibleName(tr("roll.field", sides=sides))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(66)

    def event(self, event: QEvent) -> bool:
        """Letters, undo and redo are the window's: a GM who types dice has the focus here all month."""
        if isinstance(event, QKeyEvent):
            travels = any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))
            letter = 0 < event.key() < 0x500 and chr(event.key()).isalpha()
            editing = any(
                map(event.matches, (QKeySequence.StandardKey.SelectAll, QKeySequence.StandardKey.Paste))
            )
            if travels or (letter and not editing):
                event.ignore()
                return False
        return super().event(event)

    def face(self) -> int | None:
        """What was typed, if the die has such a face. Percentile dice show 100 as 00."""
        text = self.text().strip()
        if text == "00" and self.sides == 100:
            return 100
        return int(text) if re.fullmatch(r"[0-9]{1,6}", text) and 1 <= int(text) <= self.sides else None


def ask(game: Game, parent: QWidget, asked: Asked, answer: Callable[[int], None]) -> None:
    """Cancelling leaves the campaign as it was: nothing is stored until the last answer is in."""
    question = asked.question
    dialog = (
        _DieDialog(game, parent, question) if isinstance(question, Roll) else _ChoiceDialog(parent, question)
    )
    for entry in [entry for entry in asked.entries if not entry.secret][-4:]:
        dialog.fields.addRow(note(say(entry.message)))
    dialog.accepted.connect(lambda: answer(dialog.answer))
    dialog.open()


class _Question(Dialog):
    answer = 0

    def _give(self, answer: int) -> None:
        self.answer = answer
        self.accept()


class _DieDialog(_Question):
    def __init__(self, game: Game, parent: QWidget, roll: Roll) -> None:
        super().__init__(parent, say(roll.purpose))

        self._die, self._may_be_blank = DieField(roll.sides), roll.by_player
        self._roll_it = roll_it = button(
            tr("roll.for_me"), lambda: self._give(game.roll_for(roll)), "dice-d20", name="roll"
        )
        self.extra.addLayout(roll_prompt(game, roll, titled=False))
        self.extra.addLayout(row(label(tr("roll.shows")), self._die, STRETCH, roll_it, margins=(0, 8, 0, 0)))
        if roll.by_player:
            self.extra.addWidget(note(tr("roll.blank_rolls")))
        self._die.setFocus()

    def submit(self) -> None:
        if face := self._die.face():
            self._give(face)
        elif self._may_be_blank and not self._die.text().strip():
            self._roll_it.click()
        else:
            self.complain(tr("roll.retype", sides=self._die.sides))
            self._die.selectAll()


class _ChoiceDialog(_Question):
    def __init__(self, parent: QWidget, choice: Choice) -> None:
        super().__init__(parent, tr("roll.decision"), say(choice.prompt))
        self.ok.hide()
        for number, option in enumerate(choice.options, 1):
            self.extra.addWidget(button(say(option), partial(self._give, number), name=f"option_{number}"))
