"""Words that the rules emit and the app renders in the reader's language."""

from collections.abc import Iterable, Mapping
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


def listing(items: Iterable[Argument]) -> Listing:
    return Listing(tuple(items))
