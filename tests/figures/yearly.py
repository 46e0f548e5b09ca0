"""Scenes for the figures of the court, war, morale, the calendar and the joins."""

from functools import cache

from app.formats.forum import character_sheet, state_sheet
from rules.campaign.battle_losses import losses_offer
from rules.campaign.dealings import Exchange, PlaceBanner
from rules.campaign.month import EndSeason, EndYear
from rules.campaign.year import yearly_balance
from rules.core.dates import ChooseSystems
from rules.core.state import Change
from rules.core.systems import SYSTEMS
from rules.court.council import DecideMotion, Reshuffle
from rules.court.money import WriteBudgetLine
from rules.court.movements import RaiseRebels, WriteMovement, turmoil_cost
from rules.court.offers import favour_offer, harvest_offer, office_offer
from rules.court.orders import GiveOrder
from rules.court.purses import Purse
from rules.court.records import PERSON_FIELDS, Plan, Post, Shift, Trait
from rules.court.rolls import proposed_traits, usual_terms
from rules.court.secrets import Reader
from rules.court.shifts import MakeChanges
from rules.court.states import EditState, FoundState
from rules.hexmap.grid import Grid
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes, WriteArmy
from rules.morale.checks import QuickCheck, WriteGeneral
from rules.morale.fighting import Fight
from rules.morale.law import DrawProvince, Purge, SetMorals, WriteProvince
from rules.morale.records import Battle, Command
from rules.war.aftermath import peace_offer, renown_offer
from rules.war.forces import Reinforce
from rules.war.marching import MoveBanner, route
from rules.war.planning import ChooseGround, OpenClash, PlanSide
from rules.war.records import Banner, Clash, Host, Side, War
from rules.war.resolving import FightOn, prestige_offer
from tests.figures.play import DEFAULTS, Play, scene
from tests.support.court import YEARLY, Court, Field, declare, lay_out

KING, MINISTER, HIRELING = 1, 2, 3
COURT = DEFAULTS.court


@cache
def court():
    """State 1, whose king and minister have a trait of every kind; its ally 2, and its enemy 3."""
    play = Play().begin(systems=YEARLY)
    home = Court(play, funds=40, debt=19, army=90, navy=40, army_normal=99)
    traits = tuple(Trait(tag.id, 1 + at, tag.id) for at, tag in enumerate(COURT.tags))
    home.add_king(traits=traits, funds=9)
    home.office(home.add(traits=traits), council=True)
    home.add(npc=True)
    home.movement()
    Court(play, "Ally", army=50)
    Court(play, "Enemy", army=100, navy=20)
    return play.state


def order(play, kind, person=KING, time=3, lucky=True, **fields):
    """On the terms that the order form proposes."""
    comfortable, tag = usual_terms(play.state, kind)
    ticked = proposed_traits(play.state, person, tag)
    plan = Plan(kind, person, time, "A deed", comfortable=comfortable, traits=ticked, movement=1, **fields)
    return play.preview(GiveOrder(plan, now=True), lucky=lucky)


def sheets(play):
    """The forum's copies, as the words of the bands in them."""
    return repr((character_sheet(play.state, Reader(), KING), state_sheet(play.state, Reader(), 1)))


@scene("court.actions", "court.money")
def orders(play, _):
    play.enter(court())
    yield play.do(MakeChanges((Shift("person", KING, "influence", 9), Shift("person", KING, "troops", 75))))
    for standing in ("influence", "troops"):
        yield order(play, "action", standing=standing)
    yield order(play, "action", time=1), order(play, "action", HIRELING, patron=KING)
    yield order(play, "loan", amount=1), order(play, "theft", MINISTER, amount=3)
    play.do(EditState(1, {"debt": 20}))
    yield play.do(EndYear())


@scene("court.movements")
def movements(play, _):
    play.enter(court())
    for kind in ("found", "help", "concede", "distract", "intimidate", "suppress"):
        for lucky in (True, False):
            yield order(play, kind, lucky=lucky, amount=1, name="The League", difficulty=-14)


@scene("court.scales", "court.movements.strength", "court.state.high", "court.state.middling")
def scales(play, field):
    play.begin(systems=YEARLY)
    home = Court(play)
    home.add_king()
    home.movement()
    yield sheets(play)
    field = field or "contentment"
    of = "person" if field in PERSON_FIELDS else "movement" if field == "strength" else "state"
    bands = COURT.scales.get(field, COURT.movements.strength).bands
    for value in (*(max(band.least, 1) for band in bands), 3, 39, 50):
        before = play.state
        now = {"person": home.sheet(KING), "state": home.crown}.get(of)
        play.do(MakeChanges((Shift(of, 1, field, value - (getattr(now, field) if now else 50)),)))
        yield sheets(play)
        play.state = before
    for by in (1000, -2000):
        yield play.do(MakeChanges((Shift(of, 1, field, by),)))
        yield sheets(play)


@scene("court.state")
def upheaval(play, _):
    play.enter(court())
    yield play.do(MakeChanges((Shift("state", 1, "living", COURT.state.large_swing),)))
    yield harvest_offer(play.state, 1, "poor_harvest")
    play.do(WriteMovement(1, "The League", "commons", "", 100, 5, movement=1))
    yield play.do(RaiseRebels(1, "Rebels", 5, costs=turmoil_cost(play.state, 1)))


@scene("court.council")
def council(play, _):
    play.enter(court())
    for weight in (3, 4):
        yield play.attempt(DecideMotion(1, "A tax", weight, {}, "overrule"))
    for person in (HIRELING, MINISTER, HIRELING):
        yield play.do(Reshuffle(1, person))
    yield [office_offer(play.state, Post(1, 1, "", major), MINISTER, 0) for major in (True, False)]
    yield favour_offer(play.state, MINISTER)


@scene("court.posts")
def posts(play, _):
    yield play.begin().do(FoundState("Valdor", usual_posts=True))


@scene("war", "join.records_from_wars")
def campaign(play, _):
    for stake, arm, theatre in ((50, "army", "Indies"), (300, "army", None), (100, "navy", None)):
        play.enter(court())
        allies = [Host(1, KING), Host(2)][: 2 if arm == "army" else 1]
        clash = lay_out(play, allies, [Host(3)], (0, 0), 0, arm, theatre)
        sides = Side(tuple(allies), 1, stake), Side((Host(3),), 3, stake)
        yield [play.attempt(PlanSide(clash, flank, side)) for flank, side in enumerate(sides)]
        for faces in ((), (20, 1), (20, 1), (), (20,)):
            yield play.attempt(FightOn(clash), *faces)
        yield prestige_offer(play.state, play.state.get(Clash, clash)), play.attempt(OpenClash(1))
        yield renown_offer(play.state, play.state.get(Clash, clash))


@scene("war.raises_normal", "war.peace_funds", "war.peace_prestige", "war.power_a_unit")
def aftermath(play, _):
    play.enter(court())
    yield play.do(Reinforce(2, "army", 5, "grant"))
    war = declare(play, [1], [3])
    yield peace_offer(play.state, play.state.get(War, war), 0)
    field = Field(play, sides=(Command("", 1), Command("", 3)))
    winner, loser = field.deploy("Guard", 0, (0, 0)), field.deploy("Levy", 1, (1, 0), 1)
    play.do(Fight(winner, loser, loser), 1)
    yield losses_offer(play.state, play.state.get(Battle, field.id))


@scene("war.stakes", "war.colonial_stake")
def stakes(play, _):
    play.enter(court())
    clash = lay_out(play, [Host(1)], [Host(3)], (0, 0), theatre="Indies")
    yield [
        play.preview(PlanSide(clash, 0, Side((Host(1),), 1, stake))) for stake in (3, *DEFAULTS.war.stakes)
    ]


@scene("war")
def forces(play, _):
    play.enter(court())
    yield [play.preview(Reinforce(1, "army", 2, means)) for means in ("funds", "conscription")]
    yield play.preview(EndYear())
    for arm, theatre in (
        ("navy", None),
        ("army", "Indies"),
        ("army", "Levant"),
        ("army", "Cape"),
        ("army", None),
    ):
        declare(play, [1], [3], arm, theatre)
        yield yearly_balance(play.state, Purse(1))


@scene("war.miles_a_hex", "war.farthest_march")
def marches(play, _):
    play.enter(court().after([Change(Grid, 0, None, grid := Grid(70, 1))]))
    play.do(PlaceBanner(1, "army", grid.hex_at(0, 0)))
    yield route(play.state, play.state.get(Banner, 1), grid.hex_at(2, 0))
    yield play.attempt(MoveBanner(1, grid.hex_at(DEFAULTS.war.farthest_march + 1, 0)))


@scene("morale")
def checks(play, _):
    play.enter(court())
    for modifier in (-9, 0, 9):
        yield play.do(QuickCheck(Command("Red", modifier=modifier)))
    for lead in (row.least for row in DEFAULTS.morale.record_bonuses):
        play.do(WriteGeneral(1, "Oswin", max(lead, 0), max(-lead, 0), KING))
        yield play.do(QuickCheck(Command("Red", general=KING)))


@scene("morale")
def battle(play, _):
    for width, readiness in ((2, None), (3, None), (2, 1)):
        play.enter(court())
        field = Field(play, width, 1)
        red, blue = field.deploy("Red", 0, (0, 0)), field.deploy("Blue", 1, (1, 0), readiness)
        yield play.attempt(Fight(red, blue), 6, 1, lucky=False)


@scene("morale", "join.tax_cuts", "calendar")
def seasons(play, _):
    play.enter(court())
    yield [play.attempt(SetMorals(1, -1, ideology)) for ideology in (5, 4, 2)]
    play.do(WriteProvince(1, "East", 1000))
    for law in (-1, 0, -1, -1, -1, -1, -1, -1, -1):
        play.do(SetMorals(1, law, 2))
        yield play.attempt(EndSeason(), lucky=False)
    yield play.do(QuickCheck(Command("Red", 1))), play.attempt(Purge(1))


@scene("join")
def joined(play, _):
    play.enter(court())
    play.do(ChooseSystems(SYSTEMS))
    hex = play.state.get(Grid).hex_at(3, 3)
    for action in (
        FoundKingdom("", ("economy", "loyalty"), 50, realm=1),
        AssignHexes(1, (hex,)),
        WriteArmy(1, "The host", 2),
        WriteBudgetLine(Purse(1), "Tolls", 100),
        SetMorals(1, corruption=3),
        WriteProvince(1, "East", 10),
    ):
        play.set_up(action)
    clash = lay_out(play, [Host(1)], [Host(3)])
    yield yearly_balance(play.state, Purse(1))
    for action in (Exchange(1, 2), DrawProvince(1, (hex,)), ChooseGround(clash, hex=hex)):
        yield play.attempt(action)
