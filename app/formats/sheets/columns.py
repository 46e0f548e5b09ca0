"""Finding a sheet's header, and which of its columns is which."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from app.formats.sheets.cells import Worksheet
from app.text.translator import LANGUAGES, Translator
from rules.core.folding import fold
from rules.core.messages import Phrase

HEADER_WITHIN = 30  # rows that are not empty


class Column(NamedTuple):
    """`key` is always a heading for it. So are `title` and the phrases of `also`, in either language."""

    key: str
    title: Phrase
    needed: bool = False
    also: tuple[Phrase, ...] = ()
    hint: Phrase = ""  # for the template
    width: int = 14  # letters, in the template


class Headed(NamedTuple):
    """A sheet whose columns are known."""

    sheet: Worksheet
    header: int  # the number of its row, or 0 if there is none
    keys: Mapping[int, str]  # by the place of a column, from 0

    @property
    def headings(self) -> list[str]:
        return self.sheet.rows[self.header - 1] if self.header else []

    def lacks(self, columns: Iterable[Column]) -> list[Column]:
        return [each for each in columns if each.needed and each.key not in self.keys.values()]


def plain(text: str) -> str:
    """One spelling of a word or a name, whatever its letter case, spaces, dashes and quotation marks."""
    text = re.sub(r"[\u00ad\u200b-\u200f\u2060\ufeff]", "", fold(text))
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", re.sub(r"[«»„“”]", '"', re.sub(r"[‘`ʼ]", "'", text)))
    return " ".join(text.split())


def spellings(*phrases: Phrase) -> set[str]:
    return {plain(Translator(language).say(phrase)) for phrase in phrases for language in LANGUAGES}


def _heading(text: str) -> str:
    """`Gm_Text`, `GM text:` and `GM text (optional)` are one."""
    return re.sub(r"\([^()]*\)|[\W_]", "", plain(text[:200]))


def _known(columns: Sequence[Column]) -> dict[str, str]:
    """A column's key or title counts for more than another column's other word."""
    known = {_heading(word): each.key for each in columns for word in spellings(*each.also)}
    return known | {_heading(word): each.key for each in columns for word in spellings(each.key, each.title)}


def _keys(cells: Iterable[str], known: Mapping[str, str]) -> dict[int, str]:
    return {place: key for place, cell in enumerate(cells) if cell and (key := known.get(_heading(cell)))}


def headed_at(sheet: Worksheet, header: int, columns: Sequence[Column]) -> Headed:
    return Headed(sheet, header, _keys(sheet.rows[header - 1], _known(columns)) if header else {})


def _fit(found: Headed) -> int:
    return len(set(found.keys.values()))


def _headed(sheet: Worksheet, known: Mapping[str, str]) -> Headed:
    """The header is the first of the rows that name the most columns. What is above it is a title."""
    filled = ((number, row) for number, row in enumerate(sheet.rows, 1) if any(map(str.strip, row)))
    rows = (Headed(sheet, number, _keys(row, known)) for number, row in islice(filled, HEADER_WITHIN))
    return max((Headed(sheet, 0, {}), *rows), key=_fit)


def _evenness(sheet: Worksheet) -> int:
    return sum(len(row) > 1 for row in sheet.rows[:HEADER_WITHIN])


def find_headers(sheets: Sequence[Worksheet], columns: Sequence[Column]) -> list[Headed]:
    """One for each tab that is not empty. Of a text's readings, only the best."""
    known = _known(columns)
    found = [_headed(each, known) for each in sheets if each.broken or any(map(any, each.rows))]
    if found and found[0].sheet.separator:
        return [max(found, key=lambda each: (_fit(each), len(each.headings) or _evenness(each.sheet)))]
    return found
