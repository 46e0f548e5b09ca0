"""A sheet's cells as values. A wrong cell is noted and reads as empty, so that all are found at once."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from app.formats.sheets.cells import letters
from app.formats.sheets.columns import Headed, plain, spellings
from rules.core.messages import Message, Phrase, msg
from rules.core.refusals import (
    LARGEST_NUMBER,
    LONGEST_NOTE,
    ImpossibleError,
    require_between,
    tidy_name,
    tidy_note,
)

H = TypeVar("H", bound=Hashable)
Matches: TypeAlias = Mapping[tuple[str, str], Hashable]  # the GM's word, by column and plain spelling

_YES = {"yes", "y", "true", "t", "on", "1", "1.0", "+", "x", "v", "✓", "✔", "да", "д", "истина", "х"}
_NO = {"no", "n", "false", "f", "off", "0", "0.0", "нет", "н", "ложь"}
_NOTHING = ("", "-")


class Fault(NamedTuple):
    """With no row it is about the whole sheet."""

    reason: Phrase
    row: int = 0
    place: int | None = None  # of the column
    heading: str = ""

    @property
    def message(self) -> Phrase:
        if not self.row:
            return self.reason
        if self.place is None:
            return msg("intake.at_row", row=self.row, reason=self.reason)
        column: Phrase = letters(self.place)
        if self.heading:
            column = msg("intake.headed", column=column, heading=self.heading)
        return msg("intake.at_cell", row=self.row, column=column, reason=self.reason)


class Vocabulary(Generic[H]):
    """What a column's cells may name: each value with its words, of which the first is shown.

    `unknown` is the key of the complaint, which is given `text`.
    """

    def __init__(self, words: Mapping[H, Iterable[Phrase]], unknown: str = "intake.unknown_word") -> None:
        listed = {value: tuple(phrases) for value, phrases in words.items()}
        self.shown: dict[H, Phrase] = {value: phrases[0] for value, phrases in listed.items()}
        self.unknown = unknown
        self._values: dict[str, list[H]] = {}
        for value, phrases in listed.items():
            for word in spellings(*phrases):
                self._values.setdefault(word, []).append(value)

    def named(self, text: str) -> list[H]:
        """The spelling is free, unless it is all that tells two values apart."""
        found = self._values.get(plain(text), [])
        return [each for each in found if self.shown[each] == text] or found


class Unmatched(NamedTuple):
    """A word that names nothing, or several things. The GM may say what it means."""

    text: str
    options: Mapping[Any, Phrase]


def quoted(text: str) -> str:
    """Enough of a cell to know it by."""
    words = " ".join(text[:200].split())
    return words if len(words) <= 60 else f"{words[:59]}…"


def whole_number(text: str, thousands: str = "") -> int:
    """`thousands` is a mark that cannot be a decimal one here. 1.500 could be either, and is refused."""
    spelt = re.sub(r"(?<=[0-9])[ '_](?=[0-9]{3}(?![0-9]))|(?<=[-+]) ", "", plain(text[:60]))
    if parts := re.fullmatch(r"([-+]?[1-9][0-9]{0,2})(([.,])[0-9]{3}(?:\3[0-9]{3})*)([.,]0{1,2})?", spelt):
        head, groups, mark, fraction = parts.groups()
        if len(groups) == 4 and mark != thousands and not fraction:
            raise ImpossibleError("intake.ambiguous_number", text=quoted(text))
        return int(head + groups.replace(mark, ""))
    if parts := re.fullmatch(r"([-+]?[0-9]{1,18})(?:[.,]0*)?", spelt):
        return int(parts[1])
    is_scientific = re.fullmatch(r"[-+]?[0-9](?:[.,][0-9]+)?e\+?[0-9]{1,2}", spelt)
    if is_scientific and (number := Fraction(spelt.replace(",", "."))).denominator == 1:
        return int(number)
    raise ImpossibleError("intake.not_whole", text=quoted(text))


class SheetNotes:
    """What the rows of one reading have noted."""

    def __init__(self, headed: Headed, matches: Matches) -> None:
        self.headed, self.matches = headed, matches
        self.places = {key: place for place, key in reversed(list(headed.keys.items()))}
        self.faults: list[Fault] = []
        self.unmatched: dict[tuple[str, str], Unmatched] = {}

    def note(self, reason: Phrase, row: int, place: int | None) -> None:
        heading = dict(enumerate(self.headed.headings)).get(-1 if place is None else place, "")
        self.faults.append(Fault(reason, row, place, quoted(heading)))


class SheetRow:
    """An empty cell, or a column that the sheet lacks, reads as "" or None. With `needed` it is a fault."""

    def __init__(self, notes: SheetNotes, number: int, cells: list[str]) -> None:
        self.number, self.cells = number, cells
        self.sound = True  # no fault has been noted in it
        self._notes = notes

    @property
    def is_from_workbook(self) -> bool:
        return not self._notes.headed.sheet.separator

    def has(self, key: str) -> bool:
        """Whether the sheet has this column."""
        return key in self._notes.places

    def fault(self, key: str, reason: Phrase) -> None:
        """With a key that is no column's, it is the whole row's."""
        self.sound = False
        self._notes.note(reason, self.number, self._notes.places.get(key))

    @contextmanager
    def checking(self, key: str) -> Iterator[None]:
        """What the rules find impossible inside is that cell's fault."""
        try:
            yield
        except ImpossibleError as error:
            self.fault(key, error.objection.reason)

    def cell(self, key: str, needed: bool = False) -> str:
        """As it was typed, less the spaces round it."""
        place = self._notes.places.get(key, len(self.cells))
        text = self.cells[place].strip() if place < len(self.cells) else ""
        if needed and not text:
            self.fault(key, msg("intake.empty_cell") if self.has(key) else msg("intake.needs", column=key))
        return text

    def _word(self, key: str, needed: bool) -> str:
        """A lone dash is how people leave a number or a choice out."""
        text = self.cell(key, needed)
        return "" if not needed and plain(text[:9]) in _NOTHING else text

    def text(self, key: str, longest: int = LONGEST_NOTE, needed: bool = False) -> str:
        text = re.sub(r"\r\n?", "\n", self.cell(key, needed))
        if len(text) > longest:
            self.fault(key, msg("intake.too_long", n=len(text), most=longest))
            return ""
        return tidy_note(text)

    def name(self, key: str, needed: bool = False) -> str:
        with self.checking(key):
            text = self.cell(key, needed).replace("\u200b", "")
            return tidy_name(text, optional=not (needed and text))
        return ""

    def whole(
        self, key: str, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER, needed: bool = False
    ) -> int | None:
        with self.checking(key):
            if text := self._word(key, needed):
                return require_between(whole_number(text, self._notes.headed.sheet.separator), least, most)
        return None

    def flag(self, key: str) -> bool | None:
        word = plain(text := self._word(key, False)).rstrip(".")
        if word and word not in _YES | _NO:
            self.fault(key, msg("intake.not_flag", text=quoted(text)))
            return None
        return word in _YES if word else None

    def choice(self, key: str, vocabulary: Vocabulary[H], needed: bool = False) -> H | None:
        return self.meaning(key, text, vocabulary) if (text := self._word(key, needed)) else None

    def meaning(self, key: str, text: str, vocabulary: Vocabulary[H]) -> H | None:
        """Of a word in that cell. The preview offers to match one that the vocabulary does not settle."""
        if len(found := vocabulary.named(text)) == 1:
            return found[0]
        options = {each: vocabulary.shown[each] for each in found or vocabulary.shown}
        self._notes.unmatched.setdefault((key, plain(text)), Unmatched(quoted(text), options))
        meant = self._notes.matches.get((key, plain(text)))
        if matched := [each for each in options if each == meant]:
            return matched[0]
        self.fault(key, Message("intake.several" if found else vocabulary.unknown, {"text": quoted(text)}))
        return None
