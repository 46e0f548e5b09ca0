from typing import get_args

from rules.campaign.month import NextStep
from rules.core.records import find_row
from rules.hexmap.records import hexes_of, owner_of
from rules.kingdom import (
    cities,
    construction,
    government,
    grants,
    income,
    items,
    omens,
    rulings,
    sheet,
)
from rules.kingdom.events import event_chance
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.limits import limit, sales_limit
from rules.kingdom.records import (
    BORDERS,
    DIRECTIONS,
    POLICIES,
    City,
    Kingdom,
    Lot,
    SlotItem,
    Valuable,
)
from rules.kingdom.ruleset import LIMITED, STATS, Effect, EffectKind, Event, Target, When, figures
from rules.kingdom.steward.month import GiveOrders
from rules.kingdom.territory import ClaimHex, claim_candidates
from rules.kingdom.turn import SetPhase
from tests.random_actions.picker import makes
from tests.support.kingdom import Crown, land


def prepare(table):
    """A troubled kingdom that must give up a hex, and a quiet one with a little of everything."""
    outskirts = land(table, 40)[-1]
    rival = Crown(table, hexes=land(table, 4, outskirts), districts=1, unrest=12, phase="upkeep")
    table.do(NextStep(rival.id), 1)
    hexes = [hex for hex in land(table, 7) if hex not in rival.land]
    crown = Crown(table, hexes=hexes, districts=2, farms=1, armies=1, treasury=300)
    crown.survey(*land(table, 30))
    crown.appoint("warden", npc=False)
    for building, x in (("tenement", 0), ("caster_tower", 1), ("house", 2), ("temple", 3)):
        crown.put(building, x, 0)
    events = figures(table.state).events.table
    for action in (
        construction.BuildWall(crown.id, crown.city, 0, "city_wall", "north"),
        grants.PlaceFeature(hexes[0], "ruins", "", "smith"),
        grants.WriteAsset(crown.id, "Alliance", {"economy": 1}),
        items.AddValuable(crown.id, "Cup", "white", 3000),
        items.AddValuable(crown.id, "Crown", "green", 9000),
        rulings.AddModifier(crown.id, "defence", 2, "Moat", 3, crown.city),
        omens.ChooseEvent(rival.id, find_row(events, "crime")),
    ):
        table.set_up(action)
    table.do(omens.PlayEvent(rival.id), 1)
    table.do(omens.ChooseEvent(crown.id, find_row(events, "disaster")))
    table.do(cities.AddDistrict(crown.id, crown.city, 0, "south"))


def _in_city(kind, arguments=lambda pick, city: ()):
    def make(pick):
        number = pick.id(pick.state.all(City))
        city = pick.state.find(City, number)
        realm = owner_of(pick.state, city.hex) if city and not pick.odd() else pick.realm()
        return kind(realm, number, *arguments(pick, city))

    return make


def _district(pick, city):
    return pick.number(0, len(city.districts) - 1 if city else 0)


def _building(pick):
    return pick.row(figures(pick.state).cities.buildings)


@makes(Lot)
def _new_lot(pick):
    return Lot(_building(pick), pick.number(0, 5), pick.number(0, 5), pick.flag())


def _standing(pick, city, part="lots"):
    """A district's index and something that stands in it."""
    districts = enumerate(city.districts if city else ())
    found = [(index, lot) for index, district in districts for lot in getattr(district, part)]
    return pick.one(found) if found and not pick.odd() else (_district(pick, city), _new_lot(pick))


def _own(kind, record):
    """An action on one of a realm's records."""

    def make(pick):
        number = pick.id(pick.state.all(record))
        found = pick.state.find(record, number)
        return kind(found.realm if found and not pick.odd() else pick.realm(), number)

    return make


def _item(kind):
    def make(pick):
        in_slot = pick.flag()
        return kind(pick.realm(), pick.id(pick.state.all(SlotItem if in_slot else Valuable)), in_slot)

    return make


@makes(Event)
def _event(pick):
    if pick.flag():
        return pick.one(figures(pick.state).events.table)
    effects = tuple(
        Effect(
            pick.one(get_args(EffectKind)),
            pick.one(("always", *get_args(When))),
            pick.text("0", "3", "-2", "1d4", "-1d6!", "2к6", "150"),
            pick.one(STATS),
        )
        for _ in range(pick.random.randint(0, 2))
    )
    target, check = pick.one(get_args(Target)), pick.one((None, *STATS))
    story, weight = pick.text(), pick.number(0, 30)
    return Event(pick.text(), pick.text(), story, weight, pick.flag(), pick.flag(), target, check, effects)


def _claim(pick):
    realm = pick.realm()
    towns = [city.hex for city in pick.state.all(City)]
    return ClaimHex(realm, pick.hex(claim_candidates(pick.state, realm) if pick.flag(0.8) else towns))


def _edict(pick):
    edict = pick.one(figures(pick.state).edicts)
    return government.IssueEdict(pick.realm(), pick.text(edict.id), pick.row(edict.levels))


def _modifier(pick):
    city = pick.id(pick.state.all(City)) if pick.flag(0.3) else 0
    target = pick.text(*(rulings.CITY_TARGETS if city else rulings.REALM_TARGETS))
    months = pick.one((None, pick.number(1, 3)))
    return rulings.AddModifier(pick.realm(), target, pick.number(-9, 9), pick.text(), months, city)


def _owned_stroke(pick):
    return pick.stroke(hexes_of(pick.state, pick.realm()))


GENERATORS = {
    GiveOrders: lambda pick: GiveOrders(
        pick.realm(),
        pick.flag(),
        pick.one(POLICIES),
        pick.number(0, 20),
        pick.one(DIRECTIONS),
        {edict.id: pick.row(edict.levels) for edict in pick.some(figures(pick.state).edicts)},
    ),
    ClaimHex: _claim,
    cities.AddDistrict: _in_city(
        cities.AddDistrict, lambda pick, city: (_district(pick, city), pick.one(BORDERS))
    ),
    construction.Build: _in_city(construction.Build, lambda pick, city: _standing(pick, city, "rubble")),
    construction.BuildWall: _in_city(
        construction.BuildWall,
        lambda pick, city: (
            _district(pick, city),
            pick.text("city_wall", "city_wall", "inn"),
            pick.one(BORDERS),
        ),
    ),
    construction.Upgrade: _in_city(construction.Upgrade, _standing),
    construction.Demolish: _in_city(
        construction.Demolish, lambda pick, city: _standing(pick, city, pick.one(("lots", "walls")))
    ),
    government.ChooseFocus: lambda pick: government.ChooseFocus(
        pick.realm(), pick.text("ruler", "spymaster", "spouse"), pick.one(STATS)
    ),
    government.IssueEdict: _edict,
    grants.PaintFarms: lambda pick: grants.PaintFarms(_owned_stroke(pick), pick.flag(0.7)),
    income.DepositValuable: _own(income.DepositValuable, Valuable),
    income.SellItem: _item(income.SellItem),
    items.RemoveItem: _item(items.RemoveItem),
    rulings.AddModifier: _modifier,
}
WEIGHTS = {
    construction.Build: 5,
    ClaimHex: 3,
    omens.ChooseEvent: 3,
    omens.PlayEvent: 3,
    SetPhase: 2,
    FoundKingdom: 0.4,
    cities.RemoveCity: 0.4,
}


def breakdowns(state):
    """Every number that a GM can open on a sheet."""
    for kingdom in state.all(Kingdom):
        realm = kingdom.realm
        yield from sheet.headline(state, realm)
        yield from (sheet.population(state, realm), sheet.size_by_terrain(state, realm))
        yield from (event_chance(state, realm), sales_limit(state, realm))
        yield from filter(None, (limit(state, realm, what) for what in LIMITED))
    for city in state.all(City):
        yield from (
            number(state, city) for number in (sheet.city_population, sheet.base_value, sheet.defence)
        )
