"""A state with its people, and wars and battles, made with the GM's own actions."""

from rules.campaign.month import EndYear
from rules.core.people import Person
from rules.core.realms import Realm
from rules.court.characters import WriteCharacter
from rules.court.council import Reshuffle, WritePost
from rules.court.movements import WriteMovement
from rules.court.orders import GiveOrder
from rules.court.purses import Purse
from rules.court.records import Crown, Movement, Order, Plan, Post, Trait
from rules.court.sheets import sheet_of
from rules.court.states import CrownKing, FoundState
from rules.morale.board import WriteBattle, WriteUnit
from rules.morale.records import Battle, Cell, Command, Unit
from rules.war.planning import ChooseGround, OpenClash, PlanSide
from rules.war.records import Clash, Side, War
from rules.war.wars import DeclareWar

YEARLY = ("court", "war", "morale")


def newest(table, kind):
    return table.state.all(kind)[-1]


def traits(*modifiers, tag=""):
    return tuple(Trait(f"trait {number}", modifier, tag) for number, modifier in enumerate(modifiers))


class Court:
    def __init__(self, table, name="Valdor", *, npc=False, surcharges=(0, 0), realm=0, **values):
        self.table = table
        table.do(FoundState(name, values, surcharges, npc=npc, realm=realm))
        self.id = realm or newest(table, Realm).id
        self.purse = Purse(self.id)

    @property
    def state(self):
        return self.table.state

    @property
    def crown(self):
        return self.state.get(Crown, self.id)

    def sheet(self, person):
        return sheet_of(self.state, person)

    def add(self, name="Anna", *, npc=False, player="", traits=(), own_master=None, **values):
        self.table.do(WriteCharacter(self.id, name, player, npc, values, traits, own_master))
        return newest(self.table, Person).id

    def add_king(self, name="Oswin", **options):
        king = self.add(name, **options)
        self.table.do(CrownKing(self.id, king))
        return king

    def office(self, person, *, major=True, council=False):
        self.table.do(WritePost(self.id, f"Office {len(self.state.all(Post))}", major, council))
        self.table.do(Reshuffle(newest(self.table, Post).id, person))
        return newest(self.table, Post).id

    def movement(self, strength=50, drift=5, name="The League", secret=False):
        self.table.do(WriteMovement(self.id, name, "commons", "Bread", strength, drift, secret))
        return newest(self.table, Movement).id

    def plan(self, kind, person, time=2, **fields):
        """Every trait of the character is ticked unless the fields say otherwise."""
        ticked = tuple(trait.name for trait in self.sheet(person).traits)
        return Plan(kind, person, time, **{"text": "A deed", "comfortable": 2, "traits": ticked, **fields})

    def now(self, kind, person, time=2, **fields):
        return GiveOrder(self.plan(kind, person, time, **fields), now=True)

    @property
    def last_order(self):
        return newest(self.table, Order)

    def end_year(self, *dice):
        return self.table.do(EndYear(), *dice)


def declare(table, first, second, arm="army", theatre=None):
    table.do(DeclareWar("A war", (tuple(first), tuple(second)), arm, theatre))
    return newest(table, War).id


def lay_out(table, first, second, stakes=(100, 100), home=None, arm="army", theatre=None):
    """A war between two lists of hosts, with this year's campaign planned. Gives the clash's id."""
    war = declare(table, *([host.realm for host in hosts] for hosts in (first, second)), arm, theatre)
    table.do(OpenClash(war))
    clash = newest(table, Clash).id
    for flank, hosts in enumerate((first, second)):
        table.do(PlanSide(clash, flank, Side(tuple(hosts), hosts[0].realm, stakes[flank])))
    table.do(ChooseGround(clash, home))
    return clash


class Field:
    """A battle. Its units are found by name."""

    def __init__(self, table, width=5, height=5, hexes=False, sides=(Command("Red"), Command("Blue"))):  # noqa: B008
        self.table = table
        table.do(WriteBattle("A battle", width, height, sides, hexes))
        self.id = newest(table, Battle).id
        self.ids = {}

    def deploy(self, name, side, cell, readiness=None, modifier=0):
        self.table.do(WriteUnit(self.id, side, Cell(*cell), name, readiness, modifier))
        self.ids[name] = newest(self.table, Unit).id
        return self.ids[name]

    def __getitem__(self, name):
        return self.table.state.get(Unit, self.ids[name])
