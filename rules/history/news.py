"""What an account of changes is made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from rules.core.hexes import Hex
from rules.core.messages import Argument, Message, Phrase, listing, msg
from rules.core.records import Key, Record
from rules.core.state import State
from rules.hexmap.layers import CHUNK, Layer, window

R = TypeVar("R", bound=Record)
MOST_NAMED = 12  # in one list; the rest are counted


class MovedFigure(NamedTuple):
    name: Phrase
    before: int
    after: int

    @property
    def change(self) -> int:
        return self.after - self.before


class Topic(NamedTuple):
    title: Message
    lines: list[Message]


class Account(NamedTuple):
    """What changed for one realm, or for the world."""

    title: Phrase
    colour: str
    figures: list[MovedFigure]
    topics: list[Topic]


class SomeHexes(NamedTuple):
    """Some hexes: how many, and the first few."""

    size: int
    first: list[Hex]


Figure = MovedFigure  # as it was released
Patch = SomeHexes  # as it was released


def topics(**lines: Iterable[Message]) -> list[Topic]:
    every = (Topic(msg(f"compare.topic.{name}"), list(each)) for name, each in lines.items())
    return [topic for topic in every if topic.lines]


def some(items: Sequence[Argument], count: int | None = None) -> Phrase:
    """The first few of `count` things."""
    rest = (count or len(items)) - MOST_NAMED
    return msg("compare.and_more", items=listing(items[:MOST_NAMED]), n=rest) if rest > 0 else listing(items)


def became(what: Phrase, before: Argument, after: Argument) -> Iterator[Message]:
    if before != after:
        yield msg("compare.became", what=what, before=before, after=after)


def pairs(old: Iterable[R], new: Iterable[R]) -> Iterator[tuple[R | None, R | None]]:
    """Each record that differs, as it was and as it is."""
    before, after = ({record.key: record for record in each} for each in (old, new))
    keys: Iterable[Key] = before | after
    return ((before.get(key), after.get(key)) for key in keys if before.get(key) != after.get(key))


def came_and_went(
    what: Message, old: Iterable[R], new: Iterable[R], name: Callable[[R], Phrase]
) -> Iterator[Message]:
    changed = list(pairs(old, new))
    if came := [name(after) for before, after in changed if after and not before]:
        yield msg("compare.came", what=what, names=some(came))
    if went := [name(before) for before, after in changed if before and not after]:
        yield msg("compare.went", what=what, names=some(went))


def moved_cells(old: State, new: State, layer: Layer, mask: int = -1) -> Mapping[tuple[int, int], SomeHexes]:
    """The hexes where a layer has changed, by the old value and the new. Only the bits of `mask` count."""
    found: dict[tuple[int, int], SomeHexes] = {}
    for chunk in (before or after for before, after in pairs(old.all(layer), new.all(layer))):
        assert chunk is not None
        low = Hex(chunk.q * CHUNK, chunk.r * CHUNK)
        high = Hex(low.q + CHUNK - 1, low.r + CHUNK - 1)
        before, after = (window(state, layer, low, high).astype(np.int64) & mask for state in (old, new))
        moves = before << 32 | after
        for move in np.unique(moves[before != after]).tolist():
            values, where = divmod(move, 1 << 32), moves == move
            size, first = found.get(values, SomeHexes(0, []))
            more = chunk.hexes(where) if len(first) < MOST_NAMED else []
            found[values] = SomeHexes(size + int(where.sum()), (first + more)[:MOST_NAMED])
    return dict(sorted(found.items()))
