"""What land and buildings cost, line by line."""

from collections.abc import Iterable

from rules.core.amounts import Amount, percent_up
from rules.core.hexes import Hex
from rules.core.messages import Phrase, msg
from rules.core.modifiers import modifiable
from rules.core.state import State, derived
from rules.hexmap.records import OwnerLayer, has_line, owner_of, rules_terrain, terrain_at, terrain_name
from rules.kingdom.holdings import buildings_in, feature_kind, features_at
from rules.kingdom.records import City, Feature
from rules.kingdom.ruleset import Building, KingdomRules, Site, figures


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
        feature_kind(state, feature).bridge for feature in features_at(state, hex)
    )


def road_price(state: State, realm: int, hex: Hex, crosses_river: bool = True) -> Amount:
    """K19."""
    rules = figures(state).land
    factors = []
    if crosses_river and needs_bridge(state, hex):
        factors.append((msg("part.bridge"), rules.river_percent))
    if has_line(state, hex, "trail"):
        factors.append((msg("part.trails"), rules.trail_percent))
    base = _ground(state, hex, rules.road_prices.get(rules_terrain(state, hex), rules.road_price))
    return _price(state, realm, "road", "K19", base, factors, rules.least_road_price)


def farm_price(state: State, realm: int, hex: Hex) -> Amount:
    """K20. Ground that the rules do not farm costs as the dearest that they do."""
    prices = figures(state).land.farm_prices
    price = prices.get(rules_terrain(state, hex), max(prices.values(), default=0))
    return _price(state, realm, "farm", "K20", _ground(state, hex, price))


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
    found = [feature for feature in features_at(state, city.hex) if feature.building == building.id]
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
