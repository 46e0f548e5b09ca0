"""What land and buildings cost, line by line."""

from collections.abc import Iterable

from rules.core.amounts import Amount, percent_up
from rules.core.hexes import Hex
from rules.core.messages import Phrase, msg
from rules.core.modifiers import modifiable
from rules.core.state import State, derived
from rules.hexmap.records import OwnerLayer, has_line, owner_of, rules_terrain, terrain_at, terrain_name
from rules.kingdom.holdings import buildings_in, feature_kind, found_features
from rules.kingdom.improvements import FARM, ROAD, improvement, rule_of
from rules.kingdom.records import City, Feature
from rules.kingdom.ruleset import Building, Improvement, KingdomRules, Site, figures


def _price(
    state: State,
    realm: int,
    what: str,
    rule: str,
    base: Amount,
    factors: Iterable[tuple[Phrase, int]] = (),
    least: int = 0,
) -> Amount:
    amount = modifiable(state, realm, f"price.{what}", [base], rule)
    for label, percent in factors:
        line = msg("part.percent", label=label, percent=percent)
        amount = amount.brought_to(percent_up(amount.value, percent), line)
    return amount if amount.value >= least else amount.brought_to(least, msg("part.at_least", least=least))


def _ground(state: State, hex: Hex, price: int) -> Amount:
    return Amount(terrain_name(terrain_at(state, hex)), price)


def claim_price(state: State, realm: int) -> Amount:
    """K16."""
    return _price(state, realm, "claim", "K16", Amount(msg("part.base"), figures(state).land.claim_price))


def needs_bridge(state: State, hex: Hex) -> bool:
    return has_line(state, hex, "river") and not any(
        feature_kind(state, feature).bridge for feature in found_features(state, hex)
    )


def improvement_price(
    state: State, realm: int, row: Improvement, hex: Hex, crosses_river: bool = True
) -> Amount:
    """K19, K20. Ground where it cannot stand costs as the dearest where it can."""
    factors = []
    if crosses_river and row.river_percent != 100 and needs_bridge(state, hex):
        factors.append((msg("part.bridge"), row.river_percent))
    if row.trail_percent != 100 and has_line(state, hex, "trail"):
        factors.append((msg("part.trails"), row.trail_percent))
    other = max(row.prices.values(), default=0) if row.price is None else row.price
    base = _ground(state, hex, row.prices.get(rules_terrain(state, hex), other))
    what = row.id if row.id in (ROAD, FARM) else "improvement"
    return _price(state, realm, what, rule_of(row), base, factors, row.least_price)


def road_price(state: State, realm: int, hex: Hex, crosses_river: bool = True) -> Amount:
    return improvement_price(state, realm, improvement(state, ROAD), hex, crosses_river)


def farm_price(state: State, realm: int, hex: Hex) -> Amount:
    return improvement_price(state, realm, improvement(state, FARM), hex)


def site(state: State, hex: Hex) -> Site:
    """Ground that the table leaves out is as hard as its hardest."""
    sites = figures(state).cities.sites
    hardest = max(sites.values(), key=lambda row: (row.price, row.months), default=Site(0, 0))
    return sites.get(rules_terrain(state, hex), hardest)


def site_price(state: State, realm: int, hex: Hex) -> Amount:
    """K18."""
    return _price(state, realm, "site", "K18", _ground(state, hex, site(state, hex).price))


def remains(state: State, city: City, building: Building) -> Feature | None:
    """The standing building or the ruins that this one would be built from."""
    found = [feature for feature in found_features(state, city.hex) if feature.building == building.id]
    return min(found, key=lambda each: feature_kind(state, each).building_percent or 0) if found else None


@derived(City, OwnerLayer, KingdomRules)
def _market(state: State, city_id: int) -> tuple[int, dict[str, Phrase]]:
    """The city's owner, and for each building that is cheaper there, the first one that makes it so."""
    city = state.get(City, city_id)
    rows = reversed(buildings_in(state, city))
    return owner_of(state, city.hex), {cheaper: row.name for row, _ in rows for cheaper in row.halves}


def building_price(state: State, city: City, building: Building, on_rubble: bool = False) -> Amount:
    """K18. Each kind of discount applies once, rounded up."""
    rules = figures(state).cities
    realm, halving = _market(state, city.id)
    factors = [(halving[building.id], rules.discount_percent)] if building.id in halving else []
    if on_rubble:
        factors.append((msg("part.rubble"), rules.rebuild_percent))
    elif feature := remains(state, city, building):
        kind = feature_kind(state, feature)
        factors.append((kind.name, kind.building_percent or 0))
    base = Amount(building.name, building.price)
    return _price(state, realm, "building", "K18", base, factors)


def upgrade_price(state: State, realm: int, building: Building) -> Amount:
    return _price(state, realm, "upgrade", "K18", Amount(building.name, building.upgrade_price))
