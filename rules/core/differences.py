"""The records in which two states differ."""

from collections.abc import Iterator

from rules.core.state import Change, State


def differences(old: State, new: State) -> Iterator[Change]:
    for kind in old.tables | new.tables:
        before, after = old.table(kind).records, new.table(kind).records
        for key in () if before is after else before | after:
            if before.get(key) != after.get(key):
                yield Change(kind, key, before.get(key), after.get(key))
