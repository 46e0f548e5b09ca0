"""The key, as the rest of a campaign knows it."""

from collections.abc import Iterator

from rules.core.declaration import GameSystem, Kind, Viewpoint
from rules.core.lines import LineKind
from rules.core.messages import Phrase, msg
from rules.core.records import Record
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.core.systems import plays
from rules.key import knowledge
from rules.key.calls import require_sound, tables_by_key
from rules.key.records import (
    MOST_REGIONS,
    MOST_SITES,
    MOST_TABLES,
    HexSite,
    NamedRegion,
    ReadAloud,
    RollTable,
)
from rules.key.ruleset import KeyRules


def _site_told(state: State, site: HexSite) -> Phrase:
    return msg("secret.at", what=site.title, hex=site.hex)


def _table_faults(state: State) -> Iterator[str]:
    if len(tables_by_key(state)) != len(state.all(RollTable)):
        yield "roll_table names"
    for table in state.all(RollTable):
        if table.region and not state.find(NamedRegion, table.region):
            yield f"roll_table {table.id} region"
    try:
        require_sound(state)
    except ImpossibleError:
        yield "roll_table calls"


class KeySystem(GameSystem):
    """It comes with the map."""

    rules = KeyRules
    kinds = (
        Kind(KeyRules, "all", required=True),
        Kind(HexSite, most=MOST_SITES, told=_site_told),
        Kind(RollTable, most=MOST_TABLES),
        Kind(NamedRegion, most=MOST_REGIONS),
        Kind(ReadAloud),
    )
    invariants = (_table_faults,)
    lines = {
        "site_found site_cleared": LineKind("map", "news", audience="all"),
        "site_written site_removed site_hidden site_uncleared": LineKind("map", audience="gm"),
        "sites_written stocked": LineKind("map", audience="gm"),
        "tables_added table_written table_removed region_named region_removed": LineKind(
            "map", audience="gm"
        ),
    }

    def is_on(self, state: State) -> bool:
        return plays(state, "map")

    def known(self, state: State, viewpoint: Viewpoint) -> Iterator[Record]:
        return knowledge.known(state, viewpoint)
