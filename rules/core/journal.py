"""A line of the journal."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from rules.core.amounts import Amount
from rules.core.hexes import Hex
from rules.core.messages import Argument, Listing, Message, Text
from rules.core.records import Data

Tone: TypeAlias = Literal["plain", "good", "bad"]


class Entry(Data, frozen=True):
    month: int
    realm: int  # 0 for the map and the calendar
    message: Message
    hex: Hex | None = None
    amount: Amount | None = None  # the breakdown of the number in the message
    tone: Tone = "plain"
    ruling: bool = False  # the GM's word rather than the rules'
    secret: bool = False  # for the GM's eyes
    unattended: bool = False  # played by a steward
    topic: str = ""  # the kingdom's phase, or the system, that wrote it
    people: tuple[int, ...] = ()  # the characters concerned, who know of it even if it is secret
    order: int = 0  # the court's order that it tells of; that order's secrecy then decides who sees it
    occurrence: int = 0  # the same, and it comes before the order
    setup: bool = False  # written in set-up mode

    @property
    def secrecy(self) -> "Secrecy":
        return Secrecy(self.secret, self.people, self.order, self.occurrence)


class Secrecy(Data, frozen=True):
    """Who may know of something."""

    secret: bool = False
    people: tuple[int, ...] = ()
    order: int = 0
    occurrence: int = 0

    def includes(self, characters: frozenset[int]) -> bool:
        return not self.secret or not characters.isdisjoint(self.people)


def message_parts(what: Argument) -> Iterator[int | Hex | str | Text | Message]:
    """A message and all that is in it, however deep."""
    if isinstance(what, Listing):
        for item in what.items:
            yield from message_parts(item)
        return
    yield what
    if isinstance(what, Message):
        for argument in what.args.values():
            yield from message_parts(argument)


pieces = message_parts  # its name in the first release
