"""The tables that ship with Hexcrown. A campaign takes a copy, in one language, when it needs them."""

import tomllib
from functools import cache
from typing import Any

import msgspec

from resources import ROOT
from rules.core.state import State
from rules.key.records import Purpose, RollTable, TableEntry
from rules.key.stocking import has_stocking_tables
from rules.key.tables import entry_of


def _entry(written: str | dict[str, Any], use: Purpose) -> TableEntry:
    fields = {"text": written} if isinstance(written, str) else dict(written)
    usual = msgspec.to_builtins(entry_of(fields.pop("text"), use))
    return msgspec.convert(usual | fields, TableEntry)


@cache
def shipped_tables(language: str) -> tuple[RollTable, ...]:
    """Their ids are their places in the file."""
    written = tomllib.loads((ROOT / "tables" / f"{language}.toml").read_text("utf-8"))["tables"]
    return tuple(
        msgspec.convert(
            table
            | {"id": number, "entries": [_entry(each, table.get("use", "")) for each in table["entries"]]},
            RollTable,
        )
        for number, table in enumerate(written, 1)
    )


def tables_to_stock(state: State, language: str) -> tuple[RollTable, ...]:
    """None for a campaign that has tables to stock from."""
    return () if has_stocking_tables(state) else shipped_tables(language)
