"""A campaign as tables of records, and the changes between two of them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from rules.core.records import Key, Record
from rules.core.refusals import ImpossibleError

R = TypeVar("R", bound=Record)
T = TypeVar("T")
P = ParamSpec("P")


class Change(NamedTuple):
    """One record before and after an action: the save, the undo step and the notice to the views."""

    kind: type[Record]
    key: Key
    before: Record | None
    after: Record | None

    def reversed(self) -> "Change":
        return Change(self.kind, self.key, self.after, self.before)


class Table:
    """The records of one kind, with the values derived from them."""

    def __init__(self, records: Mapping[Key, Record]) -> None:
        self.records = dict(records)
        self.stamp = object()
        self.memo: dict[Hashable, Any] = {}

    def store(self, key: Key, record: Record | None) -> None:
        if record is None:
            self.records.pop(key, None)
        else:
            self.records[key] = record
        self.stamp = object()
        self.memo = {}


class State:
    """Read access to a campaign, or to a draft of its next version."""

    def __init__(self, tables: Mapping[type[Record], Table]) -> None:
        self.tables = tables.copy() if isinstance(tables, dict) else dict(tables)

    def table(self, kind: type[Record]) -> Table:
        if kind not in self.tables:
            self.tables[kind] = Table({})
        return self.tables[kind]

    def find(self, kind: type[R], key: Key = 0) -> R | None:
        table = self.tables.get(kind)
        return table.records.get(key) if table else None  # type: ignore[return-value]  # a cast is a call

    def get(self, kind: type[R], key: Key = 0) -> R:
        record = self.find(kind, key)
        if record is None:
            raise ImpossibleError("refusal.missing", kind=kind.kind)
        return record

    def all(self, kind: type[R]) -> tuple[R, ...]:
        """Every record of a kind, in the order of their keys."""
        table = self.table(kind)
        if "all" not in table.memo:
            table.memo["all"] = tuple(table.records[key] for key in sorted(table.records))
        return cast("tuple[R, ...]", table.memo["all"])


class Campaign(State):
    """The GM's whole game at one moment. It never changes; `after` gives the next one."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Campaign":
        return cls({}).after(Change(type(record), record.key, None, record) for record in records)

    def after(self, changes: Iterable[Change]) -> "Campaign":
        changed: dict[type[Record], Table] = {}
        for change in changes:
            if change.kind not in changed:
                changed[change.kind] = Table(self.table(change.kind).records)
            changed[change.kind].store(change.key, change.after)
        following = Campaign(self.tables)
        following.tables.update(changed)
        return following

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Campaign) and all(
            self.table(kind).records == other.table(kind).records for kind in {*self.tables, *other.tables}
        )


def derived(
    first: type[Record], *others: type[Record]
) -> Callable[[Callable[Concatenate[State, P], T]], Callable[Concatenate[State, P], T]]:
    """Remember a function's result until a record of one of the kinds that it reads changes."""

    def decorate(function: Callable[Concatenate[State, P], T]) -> Callable[Concatenate[State, P], T]:
        @wraps(function)
        def remembered(state: State, /, *args: P.args, **kwargs: P.kwargs) -> T:
            memo = state.table(first).memo
            key = (function, args, *kwargs.items()) if kwargs else (function, args)
            stamps = [state.table(kind).stamp for kind in others] if others else None
            known: tuple[object, T] | None = memo.get(key)
            if known is None or known[0] != stamps:
                known = memo[key] = (stamps, function(state, *args, **kwargs))
            return known[1]

        return remembered

    return decorate
