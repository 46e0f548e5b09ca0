"""Scenes for the kingdom's figures, and for the terrains."""

from functools import cache
from itertools import islice, product
from typing import get_args

from rules.campaign.month import AdvanceMonth, new_troubles
from rules.core.people import ABILITIES, Person, WritePerson
from rules.hexmap.edits import DrawLine, PaintTerrain
from rules.hexmap.grid import Grid
from rules.kingdom import sheet
from rules.kingdom.cities import FoundCity
from rules.kingdom.construction import Build, BuildWall, Upgrade
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import Appoint, IssueEdict
from rules.kingdom.grants import AssignHexes, PlaceFeature
from rules.kingdom.improvements import improvements
from rules.kingdom.income import Deposit, DepositValuable, SellItem, Withdraw
from rules.kingdom.items import AddValuable
from rules.kingdom.limits import limit, sales_limit
from rules.kingdom.omens import PlayEvent
from rules.kingdom.records import City, Lot, Phase
from rules.kingdom.ruleset import LIMITED
from rules.kingdom.rulings import AddModifier, SetValues
from rules.kingdom.steward.month import GiveOrders
from rules.kingdom.territory import AbandonHex, ClaimHex
from rules.kingdom.turn import SetPhase, TakeStep
from rules.kingdom.works import BuildFarm, BuildImprovement, BuildRoad
from tests.figures.play import DEFAULTS, Play, scene
from tests.support.kingdom import Crown, land

KINGDOM = DEFAULTS.kingdom
BUILDING = "kingdom.cities.buildings.*."
OFFICE = "kingdom.government.offices.*."
TOWN, FIELD, *_, FARM, WILD = land(Play().begin(), 8)


@cache
def realm():
    """Realm 1: seven hexes, a farm, and an empty city with water to its south."""
    play = Play().begin(systems=("kingdom",))
    crown = Crown(play, 7, farms=1, treasury=500)
    crown.add_city(TOWN, water=("south",))
    crown.survey(*play.state.get(Grid).hexes())
    return play.state


@cache
def sized(size):
    return Crown(Play().begin(15, ("kingdom",)), size).state


def build(building, x=2, y=2):
    return Build(1, 1, 0, Lot(building, x, y))


def erect(play, building):
    """On the blocks or on a side, whichever the building takes. The other is refused."""
    return play.force(build(building)), play.force(BuildWall(1, 1, 0, building, "north"))


def numbers(play):
    state, city = play.state, play.state.get(City, 1)
    of_city = (sheet.base_value(state, city), sheet.defence(state, city), sheet.population(state, 1))
    return [amount.value for amount in (*sheet.headline(state, 1), *of_city)]


def step(play, phase, *faces, lucky=True, **values):
    play.do(SetValues(1, values))
    play.do(SetPhase(1, phase))
    return play.attempt(TakeStep(1), *faces, lucky=lucky)


def issue_edicts(play, level):
    for edict in KINGDOM.edicts:
        play.force(IssueEdict(1, edict.id, edict.levels[level].id))


@scene("kingdom.founding.picks", "kingdom.founding.bonus", "kingdom.government.hire", "kingdom.steward.res")
def founding(play, _):
    play.begin()
    yield play.attempt(FoundKingdom("Tarn", ("economy", "loyalty"), 50))
    yield sheet.headline(play.state, 1)


@scene("kingdom.sheet", "kingdom.cities.people_a_block", "kingdom.cities.base_value")
def the_sheet(play, _):
    play.enter(realm())
    play.set_up(build("house"))
    yield numbers(play)
    for stability in (0, 90):
        yield step(play, "upkeep", stability=stability)
    yield step(play, "upkeep", unrest=KINGDOM.sheet.anarchy)
    for hex in land(play, 7)[1:]:
        play.force(BuildFarm(1, hex))
    yield numbers(play)


@scene("kingdom.upkeep")
def upkeep(play, _):
    for face, unrest, treasury in ((20, 0, 9), (20, 5, 9), (2, 0, 9), (20, 11, 0), (20, 12, 9)):
        play.enter(realm())
        yield step(play, "upkeep", face, unrest=unrest, treasury=treasury, stability=20)


@scene("kingdom.land.claim", "kingdom.land.abandon", "kingdom.land.annex")
def borders(play, _):
    play.enter(realm())
    for action in (AbandonHex(1, FIELD), AbandonHex(1, TOWN), ClaimHex(1, TOWN)):
        yield play.force(action, lucky=False)


@scene("kingdom.land.road_price", "kingdom.land.river", "kingdom.land.trail", "kingdom.land.least")
def roads(play, _):
    for terrain, line in (("plains", "river"), ("swamp", "trail"), ("plains", "trail")):
        play.enter(realm())
        play.do(PaintTerrain((FIELD,), terrain))
        play.do(DrawLine((FIELD, TOWN), line))
        yield play.attempt(BuildRoad(1, FIELD))


@scene("kingdom.land.road_bonuses")
def many_roads(play, _):
    play.enter(realm())
    play.do(AssignHexes(1, land(play, 9)))
    for hex in land(play, 9):
        play.force(BuildRoad(1, hex))
        yield numbers(play)


@scene("kingdom.land.road_prices", "kingdom.land.farm_prices", "kingdom.cities.sites", "map.terrains")
def ground(play, row):
    for action in (BuildRoad(1, FIELD), BuildFarm(1, FIELD), FoundCity(1, FIELD, "Ash"), ClaimHex(1, WILD)):
        play.enter(realm())
        yield play.do(PaintTerrain((FIELD, WILD), getattr(row, "id", row)))
        yield play.force(action)


@scene("kingdom.land.improvements")
def other_improvements(play, _):
    play.enter(realm())
    for row in improvements(play.state):
        yield play.force(BuildImprovement(1, FIELD, improvement=row.id))


@scene("kingdom.month")
def order_of_steps(play, _):
    play.enter(realm())
    play.do(AddModifier(1, "economy", 1, "Fair", months=1))
    for phase in get_args(Phase):
        yield step(play, phase)


@scene("kingdom.income")
def income(play, _):
    play.enter(realm())
    play.do(AddValuable(1, "Cup", "white", KINGDOM.income.dearest_deposit + 1))
    play.do(SetPhase(1, "income"))
    play.do(SetValues(1, {"loyalty": 20}))
    yield sales_limit(play.state, 1)
    for action in (Deposit(1, 9000), DepositValuable(1, 1), Withdraw(1, 3)):
        yield play.attempt(action, lucky=False)
    yield step(play, "income", economy=40)


@scene("kingdom.items")
def wares(play, tier):
    play.enter(realm())
    play.do(AddValuable(1, "Cup", tier.id, 9000))
    play.do(SetValues(1, {"economy": tier.dc - 10}))
    yield play.force(SellItem(1, 1, in_slot=False))
    play.set_up(build("magic_shop"))
    yield step(play, "upkeep")


@scene("kingdom.limits")
def limits(play, band):
    play.enter(sized(band.size))
    yield [limit(play.state, 1, what) for what in LIMITED]


@scene(*(OFFICE + cell for cell in ("abilities", "adds_to", "seconds", "upkeep_unrest", "focus")))
def in_office(play, office):
    for order in (ABILITIES, ABILITIES[::-1]):
        play.enter(realm())
        play.do(WritePerson(1, "Ada", abilities={ability: 10 + at for at, ability in enumerate(order)}))
        play.do(Appoint(1, office.id, play.state.all(Person)[-1].id))
        yield numbers(play)
    yield step(play, "upkeep", unrest=5)


@scene(OFFICE + "focus", OFFICE + "adds_to")
def growing(play, office):
    for band in office.focus:
        play.enter(sized(band.size))
        yield [amount.value for amount in sheet.headline(play.state, 1)]


@scene(OFFICE + "vacancy")
def vacant(play, office):
    play.enter(realm())
    play.do(Appoint(1, office.id, 0))
    yield numbers(play)
    issue_edicts(play, -1)
    yield numbers(play)
    for action in (ClaimHex(1, WILD), BuildRoad(1, FIELD), BuildFarm(1, FIELD), FoundCity(1, FIELD, "Ash")):
        yield play.preview(action)
    yield step(play, "upkeep")
    yield step(play, "income")


@scene("kingdom.edicts")
def edicts(play, edict):
    play.enter(realm())
    for level in edict.levels:
        play.do(IssueEdict(1, edict.id, level.id))
        yield numbers(play)


@scene(*(BUILDING + cell for cell in ("price", "shape", "stats", "unrest", "defence", "base", "free")))
def buying(play, building):
    play.enter(realm())
    play.do(SetValues(1, {"unrest": 8}))
    yield erect(play, building.id)
    yield numbers(play)
    yield play.force(build(building.id, 0, 0))


@scene(BUILDING + "slots")
def stocking(play, building):
    play.enter(realm())
    erect(play, building.id)
    yield step(play, "upkeep")


@scene("kingdom.cities.fresh_items")
def crowded_shelves(play, _):
    play.enter(realm())
    for x in range(5):
        play.set_up(build("magic_shop", x, 0))
    yield step(play, "upkeep")


@scene(*(BUILDING + cell for cell in ("houses", "shuns", "water", "unique", "is_house")))
def placing(play, building):
    play.enter(realm())
    for neighbour in (build("house", 1, 2), build("house", 2, 1), build(building.id)):
        yield play.preview(build(building.id))
        play.force(neighbour)
    yield play.preview(build(building.id, 4, 4))
    play.enter(realm())
    play.force(build(building.id))
    yield play.preview(build("shop", 1, 2))


@scene("kingdom.cities.corners_adjacent", "kingdom.cities.district_side", "kingdom.cities.discount")
def districts(play, _):
    play.enter(realm())
    play.set_up(build("house", 4, 4))
    play.set_up(build("market", 0, 0))
    for x in (5, 6):
        yield play.force(build("shop", x, 5))


@scene(BUILDING + "upgrade")
def upgrading(play, building):
    play.enter(realm())
    erect(play, building.id)
    yield play.force(Upgrade(1, 1, 0, Lot(building.id, 2, 2)))


@scene(BUILDING + "halves")
def discounts(play, building):
    play.enter(realm())
    erect(play, building.id)
    yield [build(other.id).price(play.state).value for other in KINGDOM.cities.buildings]
    for level in (0, -1):
        issue_edicts(play, level)
        yield numbers(play)


@scene("kingdom.features")
def features(play, feature):
    play.enter(realm())
    play.do(PlaceFeature(TOWN, feature.id, building="castle"))
    yield numbers(play)
    play.do(DrawLine((FIELD, TOWN), "river"))
    yield play.attempt(BuildRoad(1, TOWN)), play.attempt(build("castle"))


@scene("kingdom.events.die", "kingdom.events.chance")
def omens(play, _):
    for had_event in (False, True):
        play.enter(realm())
        play.do(SetPhase(1, "event", had_event))
        yield play.attempt(TakeStep(1), lucky=False)


@scene("kingdom.events.table")
def event(play, row):
    face = 1 + sum(each.weight for each in KINGDOM.events.table[: KINGDOM.events.table.index(row)])
    for lucky in (False, True):
        play.enter(realm())
        play.set_up(build("house"))
        yield step(play, "event", 1, face, loyalty=15, stability=18, economy=21, unrest=8)
        yield play.force(PlayEvent(1), lucky=lucky)


@scene("kingdom.events.effect_months", "kingdom.cities.destroyed_unrest", "kingdom.cities.rebuild_percent")
def aftermath(play, _):
    for row in KINGDOM.events.table:
        if {effect.kind for effect in row.effects} & {"stat", "destroy"}:
            yield next(islice(event(play, row), 1, None))
            yield play.force(build("house"))


@scene("kingdom.steward")
def steward(play, _):
    for policy, stats, unrest in (("expand", 21, 0), ("build", 25, 0), ("build", 60, 3), ("save", 0, 0)):
        play.enter(realm())
        play.do(GiveOrders(1, True, policy, 0, "any"))
        play.do(SetValues(1, {"economy": stats, "stability": stats, "unrest": unrest}))
        yield play.do(AdvanceMonth())


@scene("kingdom.steward.trouble_unrest")
def alarm(play, _):
    play.enter(realm())
    play.do(SetValues(1, {"unrest": KINGDOM.steward.trouble_unrest}))
    yield list(new_troubles(realm(), play.state))


@scene("kingdom.steward.sale_odds", "kingdom.steward.road_divisor")
def stewards_purse(play, _):
    play.enter(realm())
    play.set_up(build("shrine"))
    step(play, "upkeep")
    world = play.state
    play.do(SetPhase(1, "income"))
    play.do(SetValues(1, {"economy": 4}))
    yield play.do(AdvanceMonth())
    play.enter(world)
    for hex in land(play, 7)[1:]:
        play.force(BuildFarm(1, hex))
    play.do(SetPhase(1, "improvement"))
    play.do(GiveOrders(1, True, "build", 0, "any"))
    play.do(SetValues(1, {"treasury": 2}))
    play.do(AddModifier(1, "price.building", 99, "Dear timber"))
    yield play.do(AdvanceMonth())


@scene("kingdom.steward.hexes_a_district", "kingdom.cities.names")
def crowded(play, _):
    for size in (12, 13):
        play.enter(realm())
        play.do(AssignHexes(1, land(play, size)))
        for x, y in product((0, 2, 4), repeat=2):
            play.set_up(build("castle", x, y))
        yield play.do(AdvanceMonth())


@scene("kingdom.steward.joins_towns", "kingdom.steward.edge_margin")
def towns(play, _):
    play.enter(realm())
    play.do(AssignHexes(1, land(play, 49)))
    for x, y in product((0, 2, 4), repeat=2):
        play.set_up(build("castle", x, y))
    yield play.do(AdvanceMonth())
