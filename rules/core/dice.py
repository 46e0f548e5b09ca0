"""Dice notation for rule tables: `4`, `-2`, `2d4`, `-1d6`, `1d6!`."""

import re
from typing import NamedTuple

from rules.core.draft import Draft
from rules.core.messages import Message, Phrase, listing, msg
from rules.core.questions import Roll
from rules.core.refusals import ImpossibleError

MOST_DICE = 100  # in one throw, the extra dice of `!` included

# Russian tables write the die as "к" or "д", and word processors turn a hyphen into a dash.
_NOTATION = re.compile(r"([-−–—+]?)(?:([0-9]{1,6})|([0-9]{0,2})[dкд]([0-9]{1,3})(!?))")


class Dice(NamedTuple):
    """`number` dice, or just that number when `sides` is 0."""

    sign: int
    number: int
    sides: int
    exploding: bool

    def __str__(self) -> str:
        dice = f"d{self.sides}{'!' * self.exploding}" if self.sides else ""
        return f"{'-' * (self.sign < 0)}{self.number}{dice}"

    def phrase(self) -> Message:
        """The notation with its sign, as a rule's description shows it."""
        sign = "−" if self.sign < 0 else "+"
        return msg("dice.signed", sign=sign, dice=str(self._replace(sign=1)))


def parse_dice(notation: str) -> Dice:
    match = _NOTATION.fullmatch(re.sub(r"(?<![0-9])\s+|\s+(?![0-9])", "", notation.lower()))
    if match:
        sign, flat, count, sides, bang = match.groups()
        direction = 1 if sign in ("", "+") else -1
        if flat:
            return Dice(direction, int(flat), 0, exploding=False)
        if int(sides) >= 2 and int(count or 1) >= 1:
            return Dice(direction, int(count or 1), int(sides), exploding=bool(bang))
    raise ImpossibleError("refusal.bad_dice", text=notation[:20])


def throw(draft: Draft, realm: int, notation: str, purpose: Phrase) -> int:
    """Roll the dice, journal their faces and give their signed sum."""
    dice = parse_dice(notation)
    if not dice.sides:
        return dice.sign * dice.number
    faces: list[int] = []
    left = dice.number
    while left and len(faces) < MOST_DICE:
        faces.append(draft.roll(Roll(purpose, dice.sides)))
        if not (dice.exploding and faces[-1] == dice.sides):
            left -= 1
    thrown = str(dice._replace(sign=1))
    draft.log(realm, msg("journal.dice", what=purpose, dice=thrown, faces=listing(faces), total=sum(faces)))
    return dice.sign * sum(faces)
