"""The steward's claims, roads and farms."""

from functools import partial

from rules.core.actions import Action, attempt
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.edits import MarkHexes
from rules.hexmap.grid import Grid
from rules.hexmap.records import (
    MARK_BITS,
    TerrainLayer,
    has_line,
    hexes_of,
    marked,
    owner_of,
    rules_terrain,
    terrain_at,
)
from rules.kingdom.checks import check_roll
from rules.kingdom.guards import within_limit
from rules.kingdom.holdings import capital_of, city_at, feature_kind, features_at, has_farm, size
from rules.kingdom.prices import claim_price, farm_price, road_price
from rules.kingdom.records import Direction, Kingdom, Orders
from rules.kingdom.ruleset import Limited, figures
from rules.kingdom.sheet import consumption
from rules.kingdom.steward.outlook import is_calm, spare
from rules.kingdom.territory import ClaimHex, claim_candidates, loss, marks_needed
from rules.kingdom.works import BuildFarm, BuildRoad

MOST_CLAIMS = 40  # in a month, where the rules set no limit
_COMPASS: dict[Direction, tuple[int, int]] = {
    "any": (0, 0),
    "n": (0, -7),
    "ne": (5, -5),
    "e": (7, 0),
    "se": (5, 5),
    "s": (0, 7),
    "sw": (-5, 5),
    "w": (-7, 0),
    "nw": (-5, -5),
}


def may(state: State, realm: int, what: Limited) -> bool:
    return not any(within_limit(state, realm, what, what))


def buy(draft: Draft, realm: int, action: Action, purse: int) -> bool:
    price = action.price(draft)
    return (price is None or price.value <= max(purse, 0)) and attempt(draft, action)


def _arable(state: State, hex: Hex) -> bool:
    return rules_terrain(state, hex) in figures(state).land.farm_prices and not city_at(state, hex)


def _open_land(state: State, hex: Hex) -> bool:
    terrain = terrain_at(state, hex)
    return terrain is not None and not terrain.water and not owner_of(state, hex)


def _appeal(state: State, realm: int, ours: set[Hex], hex: Hex) -> int:
    """Farmland, features and a compact shape appeal, and so does the ordered direction."""
    capital = capital_of(state, realm)
    east, south = _COMPASS[state.get(Orders, realm).direction]
    x, y = state.get(Grid).bearing(hex)
    gifts = sum(sum(feature_kind(state, feature).stats.values()) for feature in features_at(state, hex))
    return (
        200 * _arable(state, hex)
        + 150 * gifts
        + 30 * len(ours.intersection(hex.neighbours()))
        - 20 * road_price(state, realm, hex).value
        - 25 * (hex.distance(capital.hex) if capital else 0)
        + east * x
        + south * y
    )


def _wilderness(state: State) -> list[Hex]:
    """Where an NPC realm with no land might start: the open hexes of the first chunk that has any."""
    chunks = (chunk.hexes(chunk.array()) for chunk in state.all(TerrainLayer))
    return next(filter(None, ([hex for hex in hexes if _open_land(state, hex)] for hexes in chunks)), [])


def _secure(state: State, realm: int) -> bool:
    wanted = figures(state).steward.safe_odds.get(state.get(Orders, realm).policy, 100)
    odds = min(check_roll(state, realm, stat).odds for stat in ("economy", "stability"))
    return is_calm(state, realm) and odds * 100 >= wanted


def _wants_land(state: State, realm: int) -> bool:
    if not size(state, realm):
        return True
    if state.get(Orders, realm).policy == "save" or claim_price(state, realm).value > spare(state, realm):
        return False
    if _secure(state, realm):
        return True
    # A hex to farm pays for itself, so a kingdom that owes Consumption and has none left takes one.
    idle = any(_arable(state, hex) and not has_farm(state, hex) for hex in hexes_of(state, realm))
    return consumption(state, realm).value > 0 and not idle and is_calm(state, realm)


def claim(draft: Draft, realm: int) -> None:
    """An NPC realm clears the hex that it wants; the players must explore and clear theirs themselves."""
    explores = draft.get(Realm, realm).npc
    for _ in range(MOST_CLAIMS):
        if not (may(draft, realm, "claims") and _wants_land(draft, realm)):
            return
        near = _wilderness(draft) if explores and not size(draft, realm) else claim_candidates(draft, realm)
        if not explores:
            near = [hex for hex in near if all(marked(draft, hex, mark) for mark in MARK_BITS)]
        free = [hex for hex in near if _open_land(draft, hex)]
        if size(draft, realm) and not _secure(draft, realm):
            free = [hex for hex in free if _arable(draft, hex)]
        if not free or claim_price(draft, realm).value > max(draft.get(Kingdom, realm).treasury, 0):
            return
        best = max(free, key=partial(_appeal, draft, realm, set(hexes_of(draft, realm))))
        for mark in marks_needed(draft, realm):
            if not marked(draft, best, mark):
                attempt(draft, MarkHexes((best,), mark))
        if not attempt(draft, ClaimHex(realm, best)):
            return


def cultivate(draft: Draft, realm: int) -> None:
    """Farms are what keeps a kingdom solvent, so while it owes Consumption they may use the reserve."""

    def purse() -> int:
        due = consumption(draft, realm).value
        return draft.get(Kingdom, realm).treasury - due if due > 0 else spare(draft, realm)

    def outlay(hex: Hex) -> int:
        road = 0 if has_line(draft, hex, "road") else road_price(draft, realm, hex).value
        return road + farm_price(draft, realm, hex).value

    if draft.get(Orders, realm).policy == "save" and consumption(draft, realm).value <= 0:
        return
    fields = [hex for hex in hexes_of(draft, realm) if _arable(draft, hex) and not has_farm(draft, hex)]
    for hex in sorted(fields, key=outlay):
        if not may(draft, realm, "farms") or outlay(hex) > purse():
            break
        if has_line(draft, hex, "road") or attempt(draft, BuildRoad(realm, hex)):
            attempt(draft, BuildFarm(realm, hex))


def pave(draft: Draft, realm: int) -> None:
    """Spend what is left of the month's roads, the cheapest first and next to a road where possible."""

    def order(hex: Hex) -> tuple[bool, bool, int]:
        joined = any(has_line(draft, other, "road") for other in hex.neighbours())
        return not city_at(draft, hex), not joined, road_price(draft, realm, hex).value

    if may(draft, realm, "roads") and spare(draft, realm) > 0:
        for hex in sorted(
            (hex for hex in hexes_of(draft, realm) if not has_line(draft, hex, "road")), key=order
        ):
            purse = spare(draft, realm) // figures(draft).steward.road_divisor
            if not buy(draft, realm, BuildRoad(realm, hex), purse):
                return


def least_missed(state: State, realm: int) -> Hex:
    """K14: the hex whose loss hurts least."""

    def harm(hex: Hex) -> tuple[bool, int, int]:
        destroyed, cut_off = loss(state, realm, hex)
        return city_at(state, hex) is not None, len(cut_off), len(destroyed)

    return min(hexes_of(state, realm), key=harm)
