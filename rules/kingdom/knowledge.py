"""What a reader knows of the kingdoms."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from rules.core.declaration import Viewpoint
from rules.core.journal import Entry
from rules.core.people import hidden_people, stand_in
from rules.core.records import Record
from rules.core.state import State, derived
from rules.hexmap.fog import Fog, codes_in_sight, fog_at
from rules.hexmap.records import STANDARD_TERRAINS, MapRules, TerrainLayer, owner_of
from rules.kingdom.holdings import feature_kind
from rules.kingdom.offices import bonus, leaders
from rules.kingdom.records import City, District, Feature, Government, Omen, Premises, SlotItem
from rules.kingdom.ruleset import KingdomRules, figures
from rules.kingdom.sheet import built_blocks

T = TypeVar("T")


@derived(KingdomRules)
def _rules(state: State, features: frozenset[str], terrains: frozenset[str]) -> KingdomRules:
    """The GM's events would give a plot away, and so would a feature or a terrain that nobody has seen."""
    rules = figures(state)

    def seen(by_terrain: Mapping[str, T]) -> dict[str, T]:
        return {terrain: value for terrain, value in by_terrain.items() if terrain in terrains}

    land = replace(
        rules.land,
        road_prices=seen(rules.land.road_prices),
        farm_prices=seen(rules.land.farm_prices),
        improvements=tuple(replace(row, prices=seen(row.prices)) for row in rules.land.improvements),
    )
    return replace(
        rules,
        land=land,
        cities=replace(rules.cities, sites=seen(rules.cities.sites)),
        features=tuple(row for row in rules.features if row.id in features),
        events=replace(rules.events, table=()),
    )


def _city(state: State, viewpoint: Viewpoint, city: City, fog: Fog) -> City:
    if owner_of(state, city.hex) in viewpoint.realms:
        return city
    if fog is Fog.SEEN:
        return replace(city, districts=(District(),))
    districts = tuple(District(each.x, each.y, min(each.months_left, 1)) for each in city.districts)
    return replace(city, districts=districts, blocks=built_blocks(state, city))


def _premises(state: State, viewpoint: Viewpoint) -> Iterator[Premises]:
    """Those of the reader's own cities. A secret NPC's building seems to have no owner."""
    hidden = hidden_people(state, viewpoint.characters)
    for each in state.all(Premises):
        if owner_of(state, state.get(City, each.city).hex) in viewpoint.realms:
            person = 0 if each.of_person in hidden else each.of_person
            notes = each.notes if viewpoint.knows(each) else ""
            if each.name or each.owner or person or notes:
                yield replace(viewpoint.own_copy(each), of_person=person, notes=notes)


def known(state: State, viewpoint: Viewpoint) -> Iterator[Record]:
    ours, codes = viewpoint.realms, codes_in_sight(state, TerrainLayer)
    features = [
        each for each in viewpoint.among(state.all(Feature)) if fog_at(state, each.hex) is Fog.EXPLORED
    ]
    met = (
        name for row in state.get(MapRules).terrains if row.code in codes for name in (row.id, row.counts_as)
    )
    yield _rules(state, frozenset(each.feature for each in features), frozenset((*STANDARD_TERRAINS, *met)))
    yield from features
    yield from (omen for omen in viewpoint.among(state.all(Omen)) if omen.realm in ours)
    yield from (
        _city(state, viewpoint, city, fog) for city in state.all(City) if (fog := fog_at(state, city.hex))
    )
    yield from (
        each for each in state.all(SlotItem) if owner_of(state, state.get(City, each.city).hex) in ours
    )
    yield from _premises(state, viewpoint)
    hidden = hidden_people(state, viewpoint.characters)
    for government in state.all(Government) if hidden else ():
        for office, person in leaders(state, government.realm) if government.realm in ours else ():
            if person.id in hidden:  # what the office gives is on the kingdom's sheet
                yield replace(stand_in(person), abilities={office.abilities[0]: bonus(office, person)})


def names_hidden_feature(state: State, viewpoint: Viewpoint, entry: Entry) -> bool:
    """One that was placed in the open, and has been made secret since."""
    if entry.message.key != "journal.feature" or not entry.hex or entry.secret:
        return False
    name, number = map(entry.message.args.get, ("name", "feature"))
    hidden = (each for each in state.all(Feature) if each.secret and not viewpoint.knows(each))
    if number:
        return any(each.id == number for each in hidden)
    return any(  # a line of format 1 does not say which feature it means
        name == each.name or (name, entry.hex) == (feature_kind(state, each).name, each.hex)
        for each in hidden
    )
