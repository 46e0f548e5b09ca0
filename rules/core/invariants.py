"""What must always hold, and checking it again only where something that it reads has changed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from rules.core.records import Key, Record
from rules.core.state import Campaign, State
from rules.core.watching import watched

# It reads nothing but the state, and yields its faults, or raises `ImpossibleError` for a lost record.
Invariant: TypeAlias = Callable[[State], Iterable[str]]


@dataclass(frozen=True, eq=False)
class OfEach:
    """An invariant of a kind's records, one by one: those that have not changed need no second look."""

    kind: type[Record]
    check: Callable[[State, Sequence[Any]], Iterable[str]]
    neighbours: bool = False  # it looks round each record that it is given, and is given removed ones too

    def __call__(self, state: State) -> Iterable[str]:
        return self.check(state, state.all(self.kind))


class _Held(NamedTuple):
    stamps: Mapping[type[Record], object]  # of the kinds that it read
    records: Mapping[Key, Record]  # of its own kind, if it has one


def _stamp(state: State, kind: type[Record]) -> object:
    table = state.tables.get(kind)
    return table.stamp if table and table.records else None


class Findings:
    """For each invariant, what it read when it last held, in whichever version of the campaign."""

    def __init__(self) -> None:
        self._held: dict[Invariant, _Held] = {}

    def faults(self, invariant: Invariant, campaign: Campaign) -> list[str]:
        held = self._held.get(invariant)
        if held and any(_stamp(campaign, kind) is not stamp for kind, stamp in held.stamps.items()):
            held = None
        read: set[type[Record]] = set()
        records: Mapping[Key, Record] = {}
        if isinstance(invariant, OfEach):
            records, old = campaign.table(invariant.kind).records, held.records if held else {}
            if records is old or not (records or old):
                return []
            changed = [record for key, record in records.items() if old.get(key) is not record]
            if invariant.neighbours:
                changed += (old[key] for key in old.keys() - records.keys())
            found = list(invariant.check(watched(campaign, read), changed))
            read.update(held.stamps if held else ())
            read.difference_update([invariant.kind] * invariant.neighbours)
        elif held:
            return []
        else:
            found = list(invariant(watched(campaign, read)))
        if not found:
            self._held[invariant] = _Held({kind: _stamp(campaign, kind) for kind in read}, records)
        return found
