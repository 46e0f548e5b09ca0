"""The default rule set, read from TOML."""

import tomllib
from functools import cache
from typing import Any

import msgspec

from resources import ROOT
from rules.campaign.kinds import RULE_KINDS
from rules.core.records import Record


def _merge(into: dict[str, Any], table: dict[str, Any]) -> None:
    for name, value in table.items():
        if isinstance(value, dict) and name in into:
            _merge(into[name], value)
        else:
            into[name] = value


@cache
def default_rule_set() -> tuple[Record, ...]:
    """One record a system. `kingdom_rules` is every `kingdom*.toml` put together, and so on."""
    records = []
    for kind in RULE_KINDS:
        table: dict[str, Any] = {}
        for path in sorted((ROOT / "rulesets").glob(f"{kind.kind.removesuffix('_rules')}*.toml")):
            _merge(table, tomllib.loads(path.read_text("utf-8")))
        records.append(msgspec.convert(table, kind))
    return tuple(records)
