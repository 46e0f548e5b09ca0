"""Why an action may not happen, and the checks on what a GM types."""

import re
import unicodedata
from collections.abc import Iterable

from rules.core.messages import Argument, Message, msg
from rules.core.records import AnyRow, Data, find_row

LONGEST_NAME = 80
LONGEST_NOTE = 20_000
LARGEST_NUMBER = 1_000_000_000


class Objection(Data, frozen=True):
    """A reason to refuse. One that names a game rule can be overridden by the GM."""

    reason: Message
    rule: str = ""
    for_now: bool = False  # it may pass with the months, so a plan can wait for that


class ImpossibleError(Exception):
    """The action makes no sense, so not even the GM can override the refusal."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(key, args)
        self.objection = Objection(msg(key, **args))


def against(rule: str, key: str, /, **args: Argument) -> Objection:
    return Objection(msg(key, **args), rule)


def not_yet(rule: str, key: str, /, **args: Argument) -> Objection:
    return Objection(msg(key, **args), rule, for_now=True)


def require_short(text: str, most: int) -> str:
    if len(text) > most:
        raise ImpossibleError("refusal.too_long", most=most)
    return text


def tidy_note(text: str) -> str:
    """The text with one spelling of line ends and accents, and without control characters."""
    text = re.sub(r"\r\n?", "\n", require_short(text, LONGEST_NOTE))
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufeff]", "", text)
    return unicodedata.normalize("NFC", text).strip()


def tidy_name(text: str, *, optional: bool = False) -> str:
    name = require_short(" ".join(tidy_note(text).split()), LONGEST_NAME)
    if not name and not optional:
        raise ImpossibleError("refusal.no_name")
    return name


def tidy_colour(colour: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise ImpossibleError("refusal.bad_colour")
    return colour


def require_between(value: int, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> int:
    if not least <= value <= most:
        raise ImpossibleError("refusal.out_of_range", value=value, least=least, most=most)
    return value


def require_row(rows: Iterable[AnyRow], row_id: str) -> AnyRow:
    row = find_row(rows, row_id)
    if row is None:
        raise ImpossibleError("refusal.unknown_row", id=row_id)
    return row
