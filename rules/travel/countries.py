"""Which row of the table of countries a hex goes by."""

from rules.core.folding import fold
from rules.core.hexes import Hex
from rules.core.records import find_row
from rules.core.state import State, derived
from rules.hexmap.layers import cell
from rules.hexmap.records import MapRules, Terrain, TerrainLayer
from rules.travel.ruleset import Country, TravelRules, figures


def _names(row: Terrain | Country) -> set[str]:
    return {row.id, fold(row.name.en), fold(row.name.ru)}


@derived(TravelRules, MapRules)
def countries_by_code(state: State) -> dict[int, Country]:
    """The row that lists a terrain, or else its namesake, or that of what it counts as, or the first."""
    rows, terrains = figures(state).countries, state.get(MapRules).terrains

    def own(terrain: Terrain | None) -> Country | None:
        listed = [row for row in rows if terrain and terrain.id in row.terrains]
        return next(iter(listed or [row for row in rows if terrain and _names(row) & _names(terrain)]), None)

    return {each.code: own(each) or own(find_row(terrains, each.counts_as)) or rows[0] for each in terrains}


def country_at(state: State, hex: Hex) -> Country:
    return countries_by_code(state).get(cell(state, TerrainLayer, hex)) or figures(state).countries[0]
