"""Words that the rules emit and the app renders in the reader's language."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias

from rules.core.hexes import Hex
from rules.core.records import Data


class Text(Data, frozen=True, tag="text"):
    """A name from the rule set, in both languages."""

    en: str
    ru: str


class Message(Data, frozen=True, tag="message"):
    """A catalogue key and its arguments. Keys are part of the file format."""

    key: str
    args: "Mapping[str, Argument]" = {}


class Listing(Data, frozen=True, tag="listing"):
    """Several arguments, read as one list."""

    items: "tuple[Argument, ...]"


# A plain string is always a user's own text and is never translated.
Phrase: TypeAlias = str | Text | Message | Listing
Argument: TypeAlias = int | Hex | Phrase


def msg(key: str, /, **args: Argument) -> Message:
    return Message(key, args)


def exactly(number: Fraction, signed: bool = False) -> Message:
    """A number that need not be whole: as a decimal where that is exact, or else with its fraction."""
    whole, rest = divmod(abs(number), 1)
    sign = "−" if number < 0 else "+" * signed
    if not rest:
        return msg("exact.whole", sign=sign, whole=whole)
    if (rest * 1000).denominator == 1:
        return msg("exact.decimal", sign=sign, whole=whole, digits=f"{int(rest * 1000):03}".rstrip("0"))
    fraction = f"{rest.numerator}/{rest.denominator}"
    return msg("exact.fraction", sign=sign, number=f"{whole}\u00a0{fraction}" if whole else fraction)


def listing(items: Iterable[Argument]) -> Listing:
    return Listing(tuple(items))


def several(name: Phrase, count: int) -> Phrase:
    return name if count == 1 else msg("part.several", name=name, n=count)
