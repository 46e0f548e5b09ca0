"""Numbers that explain themselves: a rule takes its value from the tree that the GM is shown."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.messages import Phrase
from rules.core.records import Data


class Amount(Data, frozen=True):
    """A labelled number. Where it has parts, it is their sum."""

    label: Phrase
    value: int
    rule: str = ""
    parts: "tuple[Amount, ...]" = ()
    target: str = ""  # what a GM's modifier must name to change this number
    subject: int = 0  # the city or other record that the target belongs to, if not the realm itself

    def plus(self, parts: Iterable["Amount"]) -> "Amount":
        """This sum with more lines. Lines that add nothing are left out."""
        added = tuple(part for part in parts if part.value or part.parts)
        return replace(self, value=self.value + sum(part.value for part in added), parts=self.parts + added)

    def brought_to(self, value: int, label: Phrase, rule: str = "") -> "Amount":
        """This sum after a limit, a factor or a rounding, which shows as a line of its own."""
        return self.plus([Amount(label, value - self.value, rule)])


def total(label: Phrase, parts: Iterable[Amount], rule: str = "") -> Amount:
    return Amount(label, 0, rule).plus(parts)


def percent_up(value: int, percent: int) -> int:
    return -(-value * percent // 100)


def percent_down(value: int, percent: int) -> int:
    return value * percent // 100


def percent_towards_zero(value: int, percent: int) -> int:
    return percent_up(value, percent) if value < 0 else percent_down(value, percent)
