"""Narrowing the journal, and reading it with the GM's own entries in their places."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from heapq import merge
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from app.report.kinds import KINDS
from app.report.set_up import folded
from app.storage.campaign_file import CampaignFile
from app.storage.journal import BATCH, Line, Term, numbered_lines, terms_in, terms_of
from app.storage.journal_index import JournalIndex, Mask, former_names, months_written
from app.text.translator import PLACEHOLDER, catalogue
from app.text.words import say, translator
from rules.campaign.places import find_places
from rules.campaign.players import Knowledge
from rules.core.folding import fold
from rules.core.hexes import Hex
from rules.core.journal import Entry
from rules.core.messages import listing
from rules.core.people import Person
from rules.core.remarks import Remark
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.numbering import hexes_labelled

MOST_WORDS = 12
SCREENFUL = 24  # lines
_THOUSANDS = re.compile(r"\b[0-9]{1,3}(?:[,\u00a0\u202f][0-9]{3})+\b")
_RUNS = re.compile(r"[0-9]+|[^\W0-9_]+")
_MARKS = ("ruling", "secret")  # a line that has one begins with its words


class Filter(NamedTuple):
    """A line must meet all that is set."""

    text: str = ""
    realm: int = 0
    person: int = 0
    hexes: tuple[Hex, ...] | None = None
    kind: str = ""
    first: int | None = None  # month
    last: int | None = None
    secrets: bool = False
    before: int | None = None  # a line's number
    unfolded: frozenset[int] | None = None  # if given, set-up is folded away in all months but these


class FoundLines(NamedTuple):
    total: int
    lines: Iterator[Line]  # the newest first, read as they are asked for; a remark's number is minus its id


@cache
def _template_words(language: str, key: str) -> str:
    line = catalogue(language).get(key, "")
    return fold(PLACEHOLDER.sub(lambda match: match[3].replace("|", " ") + " ", line))


class _Words:
    """Which terms hold a word, in the window's language."""

    def __init__(self, state: State, known: Iterable[Term]) -> None:
        words = partial(_template_words, translator.language)
        self._grid = state.get(Grid)
        self._spelt = {term: words(term[1]) if term[0] == "key" else fold(term[1]) for term in known}
        self._spelt |= {("mark", mark): words(f"chronicle.{mark}") for mark in _MARKS}

    def _holding(self, word: str) -> set[Term]:
        """Letters may be any part of a word, but 3 is not part of 13."""
        found = {term for term, text in self._spelt.items() if word in text}
        if re.fullmatch("[0-9]+", word):
            whole = re.compile(f"(?<![0-9]){word}(?![0-9])")
            found = {term for term in found if whole.search(self._spelt[term])}
            found.add(("number", word.lstrip("0") or "0"))
        return found

    def _labelled(self, word: str) -> list[Hex]:
        """A plain number is a hex only if the map writes it just so."""
        hexes = hexes_labelled(self._grid, word)
        return [hex for hex in hexes if not word.isdecimal() or self._grid.label(hex) == word]

    def wanted(self, text: str) -> Iterator[set[Term]]:
        """For each word, the terms of which a line must have one."""
        text = _THOUSANDS.sub(lambda match: re.sub("[^0-9]", "", match[0]), text)
        for word in list(dict.fromkeys(fold(text).split()))[:MOST_WORDS]:
            runs, bare = _RUNS.findall(word), word.strip("\"'«»()[],.:;")
            if hexes := self._labelled(bare):
                yield self._holding(bare) | set(terms_in(listing(hexes)))
            elif runs:  # such as "d20" or "+3", which a line puts together from several terms
                yield from map(self._holding, runs[:MOST_WORDS])
            else:
                yield self._holding(word)


def hexes_meant(state: State, text: str) -> tuple[Hex, ...]:
    """The hex with that label, or else those of the places with such a name."""
    named = (place.hex for place in find_places(state, text) if fold(text) in fold(say(place.title)))
    return tuple(hexes_labelled(state.get(Grid), text) or named)


def _months(connection: Connection, state: State) -> list[int]:
    return sorted({*months_written(connection), *(remark.month for remark in state.all(Remark))})


def _conditions(
    connection: Connection, index: JournalIndex, state: State, wanted: Filter, remarks: Sequence[Remark]
) -> Iterator[set[Term]]:
    if wanted.realm:
        yield {("realm", str(wanted.realm))}
    if wanted.hexes is not None:
        yield set(terms_in(listing(wanted.hexes)))
    if wanted.kind:
        yield KINDS[wanted.kind]
    if wanted.first is not None or wanted.last is not None:
        yield {
            ("month", str(month))
            for month in _months(connection, state)
            if month >= (wanted.first or 0) and (wanted.last is None or month <= wanted.last)
        }
    if wanted.text.strip():
        known = index.vocabulary("key", "text", translator.language)
        yield from _Words(state, [*known, *(("text", each.text) for each in remarks)]).wanted(wanted.text)


def _meeting(
    connection: Connection, index: JournalIndex, state: State, wanted: Filter, conditions: Iterable[set[Term]]
) -> Mask:
    mask = index.every() if wanted.secrets else ~index.having([("mark", "secret")])
    if wanted.before is not None:
        mask &= index.before(wanted.before)
    for condition in conditions:
        if mask.any():
            mask &= index.having(condition)
    if person := state.find(Person, wanted.person):
        names = {person.name, *former_names(connection, person.id)}
        named = index.having(term for name in names for term in terms_in(name))
        if any(other.name in names and other.realm != person.realm for other in state.all(Person)):
            named &= index.having([("realm", str(person.realm))])
        mask &= named | index.having([("person", str(person.id))])
    return mask


def _concerns(state: State, remark: Remark, person_id: int) -> bool:
    person = state.find(Person, person_id)
    return not person or remark.of_person == person.id or fold(say(person.name)) in fold(remark.text)


def _unpacked(read: Callable[[Sequence[int]], list[Line]], numbers: Sequence[int]) -> Iterator[Line]:
    """A screenful at first, and more at a time the further the reader goes."""
    start = 0
    while batch := numbers[start : start + min(max(start // 4, SCREENFUL), BATCH)]:
        yield from read(batch)
        start += len(batch)


def _without_later_secrets(state: State, lines: Iterable[Line]) -> Iterator[Line]:
    """The index knows only what was secret when it was written."""
    table = Knowledge(state)
    for number, entry in lines:
        if words := table.words_of(entry):
            yield number, entry if words is entry.message else replace(entry, message=words)


def with_remarks(lines: Iterable[Line], remarks: Iterable[Remark]) -> Iterator[Line]:
    """The newest first. A remark comes after all else that happened in its month."""
    waiting = [(-each.id, each.entry()) for each in sorted(remarks, key=lambda each: (each.month, each.id))]
    for line in lines:
        while waiting and waiting[-1][1].month >= line[1].month:
            yield waiting.pop()
        yield line
    yield from reversed(waiting)


def months_told(file: CampaignFile, state: State) -> list[int]:
    """The months that have a line or an entry of the GM's."""
    with file.transaction() as connection:
        return _months(connection, state)


def search(
    file: CampaignFile, state: State, wanted: Filter, explained: Callable[[Entry], bool] | None = None
) -> FoundLines:
    """`explained` picks the lines that need their breakdowns; by default all do."""

    def read(batch: Sequence[int]) -> list[Line]:
        with file.transaction() as connection:
            return numbered_lines(connection, batch, explained)

    remarks = [each for each in state.all(Remark) if wanted.secrets or not each.secret]
    with file.transaction() as connection:
        index = JournalIndex(connection)
        conditions = list(_conditions(connection, index, state, wanted, remarks))
        found = _meeting(connection, index, state, wanted, conditions)
        shown, folds = (found, []) if wanted.unfolded is None else folded(index, found, wanted.unfolded)
    remarks = [
        each
        for each in remarks
        if not any(map(terms_of(each.entry()).isdisjoint, conditions))
        and _concerns(state, each, wanted.person)
    ]
    lines = _unpacked(read, index.numbers(shown))
    lines = lines if wanted.secrets else _without_later_secrets(state, lines)
    if folds:
        lines = merge(folds, lines, key=lambda line: -line[0])
    return FoundLines(int(found.sum()) + len(remarks), with_remarks(lines, remarks))
