"""What must hold of any kingdom."""

from collections.abc import Iterator

from rules.core.modifiers import Modifier
from rules.core.people import Person
from rules.core.realms import RealmRecord
from rules.core.records import find_row
from rules.core.state import State
from rules.hexmap.fog import codes_in
from rules.hexmap.grid import Grid
from rules.hexmap.invariants import layer_faults
from rules.hexmap.records import owner_of
from rules.kingdom.districts import blocks
from rules.kingdom.effects import require_sound
from rules.kingdom.holdings import building, cities_of, feature_kind
from rules.kingdom.improvements import OWNED_LAYERS, improvements, stored_in
from rules.kingdom.items import items_in, slot_count
from rules.kingdom.records import (
    City,
    Feature,
    Government,
    Kingdom,
    Omen,
    Orders,
    SlotItem,
    Trouble,
    Turn,
    Valuable,
)
from rules.kingdom.ruleset import figures
from rules.kingdom.rulings import CITY_TARGETS, REALM_TARGETS


def _city_is_sound(state: State, city: City) -> bool:
    side = figures(state).cities.district_side
    places = {(district.x, district.y) for district in city.districts}
    for district in city.districts:
        covered = [block for lot in (*district.lots, *district.rubble) for block in blocks(state, lot)]
        if len(set(covered)) != len(covered) or any(max(block) >= side for block in covered):
            return False
        if any(building(state, lot.building).is_wall for lot in (*district.lots, *district.rubble)):
            return False
        if not all(building(state, wall).is_wall for wall in district.walls.values()):
            return False
    overfull = any(
        len(items_in(state, city.id, tier.id)) > slot_count(state, city, tier)
        for tier in figures(state).items
    )
    return city.hex in state.get(Grid) and len(places) == len(city.districts) > 0 and not overfull


def _kingdom_faults(state: State, realm: int) -> Iterator[str]:
    rules = figures(state)
    kingdom, government = state.get(Kingdom, realm), state.get(Government, realm)
    state.get(Turn, realm)
    orders = state.get(Orders, realm)
    if kingdom.capital not in ([city.id for city in cities_of(state, realm)] or [0]):
        yield f"kingdom {realm} capital"
    for edict_id, level in (*kingdom.edicts.items(), *orders.edicts.items()):
        edict = find_row(rules.edicts, edict_id)
        if edict is None or find_row(edict.levels, level) is None:
            yield f"kingdom {realm} edict {edict_id}"
    seated = list(government.seats.values())
    for office, person in government.seats.items():
        known = find_row(rules.government.offices, office) is not None
        if not known or seated.count(person) > 1 or state.get(Person, person).realm != realm:
            yield f"government {realm} {office}"


def faults(state: State) -> Iterator[str]:
    """A reference to something that is not there raises `ImpossibleError` instead."""
    rules = figures(state)
    coming: list[Omen | Trouble] = [*state.all(Omen), *state.all(Trouble)]
    for record in coming:
        require_sound(record.event)
    sheets: list[RealmRecord] = [
        *state.all(Kingdom),
        *state.all(Turn),
        *state.all(Government),
        *state.all(Orders),
    ]
    for realm in sorted({sheet.realm for sheet in sheets}):
        yield from _kingdom_faults(state, realm)
    for layer in OWNED_LAYERS:
        known = sum(bits for where, bits in map(stored_in, improvements(state)) if where is layer)
        unsound = list(
            layer_faults(state, layer, [code for code in codes_in(state, layer) if not code & ~known])
        )
        yield from unsound
        hexes = (hex for chunk in state.all(layer) for hex in chunk.hexes(chunk.array()) if not unsound)
        yield from (f"{layer.kind} {tuple(hex)}" for hex in hexes if not owner_of(state, hex))
    cities = state.all(City)
    yield from (f"city {city.id}" for city in cities if not _city_is_sound(state, city))
    if len({city.hex for city in cities}) != len(cities):
        yield "city hexes"
    for feature in state.all(Feature):
        has_building = feature_kind(state, feature).building_percent is not None or feature.building
        if feature.hex not in state.get(Grid) or (has_building and not building(state, feature.building)):
            yield f"feature {feature.id}"
    items: list[SlotItem | Valuable] = [*state.all(SlotItem), *state.all(Valuable)]
    for item in items:
        if not find_row(rules.items, item.tier) or (
            isinstance(item, SlotItem) and not state.find(City, item.city)
        ):
            yield f"{item.kind} {item.id}"
    for modifier in state.all(Modifier):
        if modifier.target not in (CITY_TARGETS if modifier.subject else REALM_TARGETS):
            yield f"modifier {modifier.id}"
