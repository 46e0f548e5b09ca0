"""What a rule may ask for in mid-action: a die or a decision."""

from fractions import Fraction
from typing import Protocol, TypeAlias

from rules.core.amounts import Amount
from rules.core.messages import Message, Phrase
from rules.core.records import Data


class Roll(Data, frozen=True):
    """One die. The rule reads its outcome from `passing`, so the odds shown are the odds played."""

    purpose: Phrase
    sides: int
    passing: tuple[int, ...] | None = None  # the faces that succeed; None for a die that only counts
    bonus: Amount | None = None
    target: Amount | None = None
    roller: Phrase = ""
    unattended: bool = False  # rolled by the app even when the table rolls its own dice
    by_player: bool = False  # a player's own, which may be typed while the app rolls the rest

    @property
    def odds(self) -> Fraction:
        return Fraction(len(self.passing or ()), self.sides)

    @property
    def face_odds(self) -> Fraction:
        return Fraction(1, self.sides)


def passing_faces(sides: int, needed: int, natural_failure: int, natural_success: int) -> tuple[int, ...]:
    """Those from `needed` up, but the naturals decide whatever is needed."""
    return tuple(range(max(min(max(needed, natural_failure + 1), natural_success), 1), sides + 1))


class Choice(Data, frozen=True):
    """A decision for the GM. The answer is the option's number, from 1."""

    prompt: Message
    options: tuple[Message, ...]
    places: tuple[tuple[int, int], ...] = ()  # the cell that each option stands for, if it is on a board


Question: TypeAlias = Roll | Choice


class Source(Protocol):
    """Where answers come from: the app's dice, the table or a test's script."""

    def answer(self, question: Question) -> int | None:
        """The answer, or None if the GM must be asked."""


class UnansweredError(Exception):
    """Stops an action until the GM has answered; it then runs again from the top."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question
