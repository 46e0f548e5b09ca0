"""Rolling on a table and filling in its entry's calls."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, count
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.questions import Roll
from rules.core.refusals import LONGEST_NAME, LONGEST_NOTE, ImpossibleError
from rules.core.state import State, derived
from rules.hexmap.records import terrain_at
from rules.key.calls import (
    BRACES,
    DiceCall,
    EitherCall,
    PointerCall,
    TableCall,
    as_path,
    called_by,
    depths,
    read_call,
    table_key,
    tables_by_key,
)
from rules.key.links import LINK, bound
from rules.key.pointers import Surroundings
from rules.key.records import NamedRegion, Purpose, RollTable, TableEntry

T = TypeVar("T")
Die: TypeAlias = Callable[[int], int]  # from its sides to a face
Rolls: TypeAlias = dict[tuple[str, int], TableEntry]  # an entry's calls so far, which give the same again
MOST_CALLS = 500  # for one result
_FREE_DEPTH = 6  # deeper than this, only an entry that is nearer to an end is taken
_DEEPEST = 40
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)
PENDING = re.compile(r"\x00([^\x00]*)\x00")  # a pointer, until all that it may point at is on the map


def seeded_die(seed: str) -> Die:
    """The same faces for the same seed, on any machine."""
    throws = count()
    return lambda sides: (
        1 + int.from_bytes(hashlib.blake2s(f"{next(throws)} {seed}".encode()).digest()) % sides
    )


def app_die(draft: Draft) -> Die:
    return lambda sides: draft.roll(Roll(msg("key.table_die"), sides, unattended=True)) if sides > 1 else 1


def one_of(die: Die, options: Sequence[T]) -> T:
    return options[die(len(options)) - 1]


def entry_at(entries: Sequence[TableEntry], die: Die) -> TableEntry:
    tops = list(accumulate(entry.weight for entry in entries))
    return entries[bisect_left(tops, die(tops[-1]))]


@derived(RollTable)
def _pool(
    state: State, use: Purpose, regions: tuple[int, ...], terrains: tuple[str, ...], water: bool
) -> list[RollTable]:
    def fits(table: RollTable) -> bool:
        return any(each in terrains for each in table.terrains) if table.terrains else not water

    tables = [table for table in state.all(RollTable) if table.use == use and fits(table)]
    pools = ([table for table in tables if table.region == region] for region in (*regions, 0))
    return next(filter(None, pools), [])


@derived(RollTable, NamedRegion)
def _regions_with_tables(state: State, use: Purpose) -> list[NamedRegion]:
    """The smallest first."""
    ids = {table.region for table in state.all(RollTable) if table.use == use}
    return sorted(
        (each for each in state.all(NamedRegion) if each.id in ids), key=lambda each: each.area.size
    )


def tables_for(state: State, use: Purpose, hex: Hex) -> list[RollTable]:
    """T11, T14: those of the hex's region, or else those of its terrain and of any land, rolled as one."""
    terrain = terrain_at(state, hex)
    regions = tuple(each.id for each in _regions_with_tables(state, use) if hex in each.area)
    ids = (terrain.id, terrain.counts_as) if terrain else ()
    return _pool(state, use, regions, ids, bool(terrain and terrain.water))


def as_title(text: str) -> str:
    """A rolled title that is too long for one ends in an ellipsis."""
    title = " ".join(LINK.sub(lambda match: match[2] or match[1], PENDING.sub("", text)).split()) or "?"
    title = title[0].upper() + title[1:]
    return title if len(title) <= LONGEST_NAME else title[: LONGEST_NAME - 1].rstrip() + "…"


class Filling:
    """One result. `place` is given the table and the rolls of each `{+…}`, and gives the words for it."""

    def __init__(
        self, state: State, die: Die, place: Callable[[RollTable, Rolls], str] | None = None
    ) -> None:
        self._state, self._die, self._place = state, die, place
        self._path: list[str] = []
        self._calls = 0

    def roll(self, table: RollTable, rolls: Rolls | None = None) -> TableEntry:
        entries: Sequence[TableEntry] = table.entries
        if len(self._path) >= _FREE_DEPTH:
            needed = depths(self._state)
            own = needed[table_key(table.name)]
            entries = [each for each in entries if all(needed.get(key, own) < own for key in called_by(each))]
        return self.fill(table, entry_at(entries, self._die), rolls)

    def fill(self, table: RollTable, entry: TableEntry, rolls: Rolls | None = None) -> TableEntry:
        self._path.append(table.name)
        self._calls += 1
        if self._calls > MOST_CALLS or len(self._path) > _DEEPEST:
            raise ImpossibleError("refusal.many_calls", most=MOST_CALLS, path=as_path(self._path[:12]))
        made = {} if rolls is None else rolls
        call = read_call(match[1]) if (match := BRACES.fullmatch(entry.title)) else None
        if isinstance(call, TableCall) and call[1:] == (1, 1, False) and not any(entry.texts[1:]):
            entry = self._called(call, made)  # an entry that is only a call stands for the whole result
        else:
            title, read_aloud, gm_text = (self._text(text, made) for text in entry.texts)
            entry = replace(entry, title=title, read_aloud=read_aloud, gm_text=gm_text)
        self._path.pop()
        return entry

    def _text(self, text: str, rolls: Rolls) -> str:
        room = LONGEST_NOTE // 2  # its pointers are yet to become links

        def words(match: re.Match[str]) -> str:
            nonlocal room
            given = self._words(match[1], rolls)
            room -= len(given)
            if room < 0:
                raise ImpossibleError("refusal.long_result", path=as_path(self._path[:12]))
            return given

        return BRACES.sub(words, text)

    def _called(self, call: TableCall, rolls: Rolls) -> TableEntry:
        key = table_key(call.name), call.roll
        if key not in rolls:
            rolls[key] = self.roll(tables_by_key(self._state)[key[0]])
        return rolls[key]

    def _words(self, inside: str, rolls: Rolls) -> str:
        match call := read_call(inside):
            case DiceCall(number, sides, plus, times):
                return str((sum(self._die(sides) for _ in range(number)) + plus) * times)
            case EitherCall(options):
                return one_of(self._die, options)
            case PointerCall(sought):
                return f"\x00{sought}\x00"
        if not call.places:
            return self._called(call, rolls).texts[call.part - 1]
        table = tables_by_key(self._state)[table_key(call.name)]
        return self._place(table, rolls) if self._place else self.roll(table, dict(rolls)).title


def pointed(text: str, around: Surroundings, hex: Hex, die: Die, chosen: dict[str, str]) -> str:
    """With a link for each pointer. One that is in `chosen` points at the same again."""

    def link(match: re.Match[str]) -> str:
        if match[1] not in chosen:
            chosen[match[1]] = one_of(die, around.choices(match[1], hex))
        return chosen[match[1]]

    return PENDING.sub(link, text)


class TableResult(NamedTuple):
    """The texts are Markdown with links, as a site's are. The title is plain."""

    title: str
    read_aloud: str
    gm_text: str


def result_of(state: State, entry: TableEntry, hex: Hex, die: Die) -> TableResult:
    around, chosen = Surroundings(state), dict[str, str]()
    texts = (bound(state, pointed(text, around, hex, die, chosen), hex) for text in entry.texts[1:])
    return TableResult(as_title(entry.title), *texts)


def try_table(state: State, table: RollTable, hex: Hex, seed: str) -> TableResult:
    """A roll that changes nothing."""
    die = seeded_die(seed)
    return result_of(state, Filling(state, die).roll(table), hex, die)


def draw_encounter(draft: Draft, hex: Hex) -> TableResult | None:
    """T11. None if no table covers the hex. The table may throw the first die itself, if it is a real one."""
    options = [(table, entry) for table in tables_for(draft, "encounter", hex) for entry in table.entries]
    if not options:
        return None
    tops, die = list(accumulate(entry.weight for _, entry in options)), app_die(draft)
    face = draft.roll(Roll(msg("key.encounter_die"), tops[-1])) if tops[-1] in _REAL_DICE else die(tops[-1])
    return result_of(draft, Filling(draft, die).fill(*options[bisect_left(tops, face)]), hex, die)
