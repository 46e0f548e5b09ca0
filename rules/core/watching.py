"""Learning which kinds of record a piece of code reads."""

from typing import Any

from rules.core.records import Record
from rules.core.state import Campaign, Table


class _Watched(dict[type[Record], Table]):
    """Its copies are watched too, so a preview's reads are counted with the rest."""

    def __init__(self, tables: dict[type[Record], Table], read: set[type[Record]]) -> None:
        super().__init__(tables)
        self._read = read

    def __contains__(self, kind: Any) -> bool:
        self._read.add(kind)
        return dict.__contains__(self, kind)

    def get(self, kind: Any, default: Any = None, /) -> Any:
        self._read.add(kind)
        return dict.get(self, kind, default)

    def copy(self) -> "_Watched":
        return _Watched(self, self._read)


def watched(campaign: Campaign, read: set[type[Record]]) -> Campaign:
    """The same campaign, which adds to `read` each kind that is asked for."""
    return Campaign(_Watched(campaign.tables, read))
