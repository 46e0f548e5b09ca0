"""What may stand in braces in a table's entry, and which tables come to an end."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.core.dice import parse_dice
from rules.core.folding import fold
from rules.core.refusals import ImpossibleError
from rules.core.state import State, derived
from rules.key.records import RollTable, TableEntry

BRACES = re.compile(r"\{([^{}\n]+)\}")
RESERVED = "{}|/:#"  # no table's name has these
_THROW = re.compile(r"([0-9]*[dкд][0-9]+)(?:([-−–+])([0-9]{1,6}))?(?:[*x×х]([0-9]{1,6}))?")
_CALL = re.compile(r"(\+?)\s*(.*?)\s*(?:#\s*([0-9]{1,3}))?\s*(?::\s*([1-3]))?")


class DiceCall(NamedTuple):
    """`{2d6+1*10}`: the sum is multiplied last."""

    number: int
    sides: int
    plus: int
    times: int


class EitherCall(NamedTuple):
    """`{red/grey}`."""

    options: tuple[str, ...]


class PointerCall(NamedTuple):
    """`{@forest}`."""

    sought: str


class TableCall(NamedTuple):
    """`{Name#2:3}`, or `{+Name}` to place a site."""

    name: str  # as typed
    roll: int
    part: int
    places: bool


Call: TypeAlias = DiceCall | EitherCall | PointerCall | TableCall


@lru_cache(maxsize=4096)
def table_key(name: str) -> str:
    return " ".join(fold(name).split())


@lru_cache(maxsize=4096)
def read_call(inside: str) -> Call:
    if "/" in inside:
        return EitherCall(tuple(option.strip() for option in inside.split("/")))
    inside = inside.strip()
    if inside.startswith("@"):
        return PointerCall(table_key(inside[1:]))
    if match := _THROW.fullmatch("".join(inside.lower().split())):
        dice, plus = parse_dice(match[1]), int(match[3] or 0)
        return DiceCall(dice.number, dice.sides, plus if match[2] == "+" else -plus, int(match[4] or 1))
    match = _CALL.fullmatch(" ".join(inside.split()))
    assert match, "every part of it is optional"
    return TableCall(match[2], int(match[3] or 1), int(match[4] or 1), bool(match[1]))


def calls_in(entry: TableEntry) -> Iterator[Call]:
    return (read_call(inside) for text in entry.texts for inside in BRACES.findall(text))


def called_by(entry: TableEntry) -> list[str]:
    """The keys of the tables that it calls."""
    return [table_key(call.name) for call in calls_in(entry) if isinstance(call, TableCall)]


@derived(RollTable)
def tables_by_key(state: State) -> dict[str, RollTable]:
    return {table_key(table.name): table for table in state.all(RollTable)}


@derived(RollTable)
def depths(state: State) -> dict[str, int]:
    """For each table that can come to an end, the fewest calls within calls that it needs."""
    needs = {
        key: {frozenset(called_by(each)) for each in table.entries}
        for key, table in tables_by_key(state).items()
    }
    found: dict[str, int] = {}
    for depth in range(len(needs)):
        ended = [key for key, options in needs.items() if any(found.keys() >= each for each in options)]
        if not ended:
            break
        for key in ended:
            found[key] = depth
            del needs[key]
    return found


def as_path(names: list[str]) -> str:
    return " → ".join(names)


def _circle(tables: Mapping[str, RollTable], ending: Mapping[str, int], key: str) -> list[str]:
    """From an endless table to the first that comes round again. Each of its entries calls another such."""
    path = [key]
    while path[-1] not in path[:-1]:
        path.append(next(each for each in called_by(tables[path[-1]].entries[0]) if each not in ending))
    return [tables[each].name for each in path]


def require_sound(state: State, first: str = "") -> None:
    """Every call has its table, and every table an end. A path is traced from `first` if that has none."""
    tables = tables_by_key(state)
    for table in tables.values():
        for call in (call for entry in table.entries for call in calls_in(entry)):
            if isinstance(call, TableCall) and table_key(call.name) not in tables:
                raise ImpossibleError("refusal.no_such_table", table=table.name, name=call.name[:80])
    ending = depths(state)
    for key in (table_key(first), *tables):
        if key in tables and key not in ending:
            raise ImpossibleError("refusal.endless_table", path=as_path(_circle(tables, ending, key)))
