"""K19 and K20: roads and farms."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.actions import RealmAction, attempt, first_objection
from rules.core.amounts import Amount, total
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, Objection, against
from rules.core.state import State
from rules.hexmap import graphs
from rules.hexmap.grid import require_on_map
from rules.hexmap.layers import write
from rules.hexmap.lines import join_road, lay
from rules.hexmap.records import (
    RoadLayer,
    has_line,
    hexes_of,
    owner_of,
    rules_terrain,
    terrain_at,
    terrain_name,
)
from rules.kingdom.guards import affordable, in_phase, require_owned, within_limit
from rules.kingdom.holdings import city_at, has_farm
from rules.kingdom.ledger import pay
from rules.kingdom.limits import use
from rules.kingdom.prices import farm_price, road_price
from rules.kingdom.records import FarmLayer, Kingdom
from rules.kingdom.ruleset import figures


class BuildRoad(RealmAction, frozen=True):
    """K19."""

    hex: Hex
    crosses_river: bool = True
    leaves: Hex | None = None  # the neighbour that it is drawn from

    def price(self, state: State) -> Amount:
        return road_price(state, self.realm, self.hex, self.crosses_river)

    def objections(self, state: State) -> Iterator[Objection]:
        require_on_map(state, self.hex)
        if has_line(state, self.hex, "road"):
            raise ImpossibleError("refusal.has_road")
        yield from in_phase(state, self.realm, "improvement", "K19")
        if owner_of(state, self.hex) != self.realm:
            yield against("K19", "refusal.road_abroad")
        yield from within_limit(state, self.realm, "roads", "K19")
        yield from affordable(state, self.realm, self.price(state), "K19")

    def apply(self, draft: Draft) -> None:
        pay(draft, self.realm, self.price(draft), msg("deed.road", hex=self.hex), self.hex)
        use(draft, self.realm, "roads")
        if self.leaves and has_line(draft, self.leaves, "road"):
            lay(draft, RoadLayer, [self.leaves, self.hex])
        join_road(draft, self.hex)


class Route(NamedTuple):
    path: list[Hex]
    roads: list[BuildRoad]  # those that are missing, from the start on
    price: Amount


def cheapest_route(state: State, realm: int, start: Hex, end: Hex) -> Route:
    state.get(Kingdom, realm)
    require_owned(state, realm, start, "K19")
    require_owned(state, realm, end, "K19")

    def price(hex: Hex) -> int:
        return 0 if has_line(state, hex, "road") else road_price(state, realm, hex).value

    path = graphs.cheapest_path(hexes_of(state, realm), start, end, price)
    if not path:
        raise ImpossibleError("refusal.no_route")
    roads = [
        BuildRoad(realm, hex, leaves=before)
        for before, hex in zip([None, *path], path, strict=False)
        if not has_line(state, hex, "road")
    ]
    if not roads:
        raise ImpossibleError("refusal.already_joined")
    prices = [(road.hex, road.price(state)) for road in roads]
    lines = (Amount(msg("part.hex", hex=hex), each.value, parts=each.parts) for hex, each in prices)
    return Route(path, roads, total(msg("number.price.route"), lines, "K19"))


class BuildRoute(RealmAction, frozen=True):
    """The cheapest road between two owned hexes, as far as the month's limit and the treasury allow."""

    start: Hex
    end: Hex

    def price(self, state: State) -> Amount:
        return cheapest_route(state, self.realm, self.start, self.end).price

    def objections(self, state: State) -> Iterator[Objection]:
        yield from cheapest_route(state, self.realm, self.start, self.end).roads[0].objections(state)

    def build(self, draft: Draft) -> list[Hex]:
        """Build what can be built, and give the hexes. Set-up or an override builds the whole road."""
        roads = cheapest_route(draft, self.realm, self.start, self.end).roads
        whole = draft.setup or first_objection(draft, roads[0]) is not None
        built: list[Hex] = []
        for road in roads:
            if whole:
                road.apply(draft)
            elif not attempt(draft, road):
                draft.log(self.realm, msg("journal.route_unfinished", n=len(roads) - len(built)), road.hex)
                break
            built.append(road.hex)
        return built

    def reach(self, state: State, setup: bool = False) -> list[Hex]:
        """The hexes that would get their road now."""
        draft = Draft(state)
        draft.setup = setup
        return self.build(draft) if setup or first_objection(state, self) is None else []

    def apply(self, draft: Draft) -> None:
        self.build(draft)


class BuildFarm(RealmAction, frozen=True):
    """K20."""

    hex: Hex

    def price(self, state: State) -> Amount:
        return farm_price(state, self.realm, self.hex)

    def objections(self, state: State) -> Iterator[Objection]:
        require_owned(state, self.realm, self.hex, "K20")
        if has_farm(state, self.hex):
            raise ImpossibleError("refusal.has_farm")
        yield from in_phase(state, self.realm, "improvement", "K20")
        if rules_terrain(state, self.hex) not in figures(state).land.farm_prices:
            yield against("K20", "refusal.barren", terrain=terrain_name(terrain_at(state, self.hex)))
        if city_at(state, self.hex):
            yield against("K20", "refusal.farm_in_city")
        if not has_line(state, self.hex, "road"):
            yield against("K20", "refusal.no_road")
        yield from within_limit(state, self.realm, "farms", "K20")
        yield from affordable(state, self.realm, self.price(state), "K20")

    def apply(self, draft: Draft) -> None:
        pay(draft, self.realm, self.price(draft), msg("deed.farm", hex=self.hex), self.hex)
        use(draft, self.realm, "farms")
        write(draft, FarmLayer, {self.hex: 1})
