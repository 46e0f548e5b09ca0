"""The GM's own counters, such as a realm's fame."""

from rules.core.records import Numbered


class Tally(Numbered, frozen=True):
    kind = "tally"
    name: str
    value: int = 0
    realm: int = 0
    person: int = 0
    secret: bool = False
