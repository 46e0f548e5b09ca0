"""A line of the journal."""

from typing import Literal, TypeAlias

from rules.core.amounts import Amount
from rules.core.hexes import Hex
from rules.core.messages import Message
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
    topic: str = ""  # the phase whose step wrote it
