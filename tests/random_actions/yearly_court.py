"""Named so that it is prepared after the kingdom, whose realms it gives a court."""

from rules.campaign.dealings import SetExchangeRate
from rules.campaign.month import EndSeason, EndYear
from rules.campaign.year import projected_funds
from rules.core.people import Person
from rules.court import money, orders
from rules.court.purses import Purse
from rules.court.records import (
    ESTATES,
    ORDER_KINDS,
    Crown,
    Movement,
    Plan,
    Shift,
)
from rules.court.ruleset import STANDINGS, figures
from rules.court.shifts import FIELDS
from tests.random_actions.picker import makes
from tests.support.court import Court, traits


def prepare(table):
    court = Court(table, realm=1, funds=30, debt=12, army=60, navy=30)
    king, minister = (
        court.add_king(player="Kim", funds=9),
        court.add("Bela", player="Lee", funds=9, debt=5, traits=traits(3, -2, tag="any")),
    )
    for person in (minister, court.add("Cato", npc=True, traits=traits(4, tag="finance"))):
        court.office(person, council=True)
    court.movement()
    court.movement(100, name="The Rising", secret=True)
    table.do(money.WriteBudgetLine(court.purse, "Taxes", 12))
    table.do(court.now("action", king, 1), 15)
    table.do(orders.GiveOrder(court.plan("loan", minister, 1, amount=5)))
    table.do(SetExchangeRate(2))


def breakdowns(state):
    return [projected_funds(state, Purse(crown.realm)) for crown in state.all(Crown)]


def state_id(pick):
    crowns = pick.state.all(Crown)
    return pick.one(crowns).realm if crowns and pick.flag(0.85) else pick.realm()


def person(pick):
    """Mostly one of the court's own people, who came last."""
    people = pick.state.all(Person)
    return pick.id(people[-8:] if pick.flag(0.8) else people)


def maybe(pick, kind):
    return pick.id(pick.state.all(kind)) if pick.flag() else 0


@makes(Purse)
def purse(pick):
    return Purse(state_id(pick), person(pick) if pick.flag() else 0)


@makes(Shift)
def shift(pick):
    of = pick.one(FIELDS)
    whose = {"state": state_id, "person": person, "movement": lambda pick: pick.value(int, of)}[of](pick)
    return Shift(of, whose, pick.one(FIELDS[pick.one(FIELDS) if pick.odd() else of]), pick.number(-60, 60))


@makes(Plan)
def plan(pick):
    return Plan(
        pick.one(ORDER_KINDS),
        person(pick),
        pick.number(0, 3),
        pick.text(),
        pick.flag(),
        person(pick) if pick.flag(0.2) else 0,
        pick.number(-4, 4),
        pick.number(1, 3),
        pick.row(figures(pick.state).tags),
        (pick.text("trait 0", "trait 1"),),
        pick.one((None, *STANDINGS)),
        person(pick),
        pick.number(0, 6),
        pick.flag(),
        pick.id(pick.state.all(Movement)),
        pick.text(),
        pick.one(ESTATES),
    )


WEIGHTS = {orders.GiveOrder: 6, EndYear: 0.3, EndSeason: 0.5}
