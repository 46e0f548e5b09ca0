"""The GM's own entries in the chronicle."""

from rules.core.records import Numbered


class Remark(Numbered, frozen=True):
    kind = "remark"
    month: int
    text: str
    secret: bool = False
