"""Named so that it is prepared after the kingdom, whose realms it gives a court."""

from typing import get_args

from rules.campaign.dealings import Exchange, SetExchangeRate
from rules.campaign.month import EndSeason, EndYear
from rules.campaign.people import ReplaceCharacter, SetStatus
from rules.campaign.year import projected_funds
from rules.core.people import Person, Status
from rules.court import council, money, movements, orders, states
from rules.court.characters import SetPortrait, WriteCharacter
from rules.court.purses import Purse
from rules.court.records import (
    ESTATES,
    ORDER_KINDS,
    PERSON_FIELDS,
    STATE_FIELDS,
    BudgetLine,
    Crown,
    Movement,
    Order,
    Plan,
    Post,
    Shift,
    Trait,
    Vote,
)
from rules.court.ruleset import STANDINGS, figures
from rules.court.shifts import FIELDS, MakeChanges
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


def purse(pick):
    return Purse(state_id(pick), person(pick) if pick.flag() else 0)


def values(pick, fields):
    return {field: pick.number(1, 60) for field in pick.some(fields)}


def shifts(pick):
    def shift():
        of = pick.one(FIELDS)
        whose = {
            "state": state_id(pick),
            "person": person(pick),
            "movement": pick.id(pick.state.all(Movement)),
        }[of]
        return Shift(
            of, whose, pick.one(FIELDS[pick.one(FIELDS) if pick.odd() else of]), pick.number(-60, 60)
        )

    return tuple(shift() for _ in range(pick.one((0, 1, 3))))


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


def some_traits(pick):
    return tuple(
        Trait(pick.text(), pick.number(-3, 5), pick.row(figures(pick.state).tags))
        for _ in range(pick.one((0, 1, 2)))
    )


def pair(pick):
    return pick.number(0, 3), pick.number(0, 3)


GENERATORS = {
    EndYear: lambda pick: EndYear(),
    EndSeason: lambda pick: EndSeason(),
    SetStatus: lambda pick: SetStatus(person(pick), pick.one(get_args(Status))),
    ReplaceCharacter: lambda pick: ReplaceCharacter(person(pick), pick.text(), pick.flag()),
    SetExchangeRate: lambda pick: SetExchangeRate(pick.number(0, 3)),
    Exchange: lambda pick: Exchange(state_id(pick), pick.number(-3, 3)),
    MakeChanges: lambda pick: MakeChanges(shifts(pick), pick.text(), pick.flag()),
    SetPortrait: lambda pick: SetPortrait(person(pick), pick.one((b"", b"\xff\xd8", b"x" * 300_000))),
    WriteCharacter: lambda pick: WriteCharacter(
        state_id(pick),
        pick.text(),
        pick.text(),
        pick.flag(),
        values(pick, PERSON_FIELDS),
        some_traits(pick),
        pick.one((None, True, False)),
        maybe(pick, Person),
    ),
    states.FoundState: lambda pick: states.FoundState(
        pick.text(),
        values(pick, STATE_FIELDS),
        pair(pick),
        pick.text("#123456"),
        pick.flag(),
        pick.flag(),
        pick.flag(),
        pick.realm() if pick.flag() else 0,
    ),
    states.EditState: lambda pick: states.EditState(
        state_id(pick), values(pick, STATE_FIELDS), pick.one((None, pair(pick)))
    ),
    states.CrownKing: lambda pick: states.CrownKing(state_id(pick), maybe(pick, Person)),
    orders.GiveOrder: lambda pick: orders.GiveOrder(
        plan(pick), pick.flag(0.7), maybe(pick, Order) if pick.flag(0.3) else 0
    ),
    orders.ResolveOrder: lambda pick: orders.ResolveOrder(pick.id(pick.state.all(Order))),
    orders.ResolveOrders: lambda pick: orders.ResolveOrders(state_id(pick)),
    orders.DropOrder: lambda pick: orders.DropOrder(pick.id(pick.state.all(Order))),
    orders.AttachConsequences: lambda pick: orders.AttachConsequences(
        pick.id(pick.state.all(Order)), pick.flag(), shifts(pick), pick.text()
    ),
    movements.WriteMovement: lambda pick: movements.WriteMovement(
        state_id(pick),
        pick.text(),
        pick.one(ESTATES),
        pick.text(),
        pick.number(1, 100),
        pick.number(-5, 10),
        pick.flag(),
        maybe(pick, Movement),
    ),
    movements.EndMovement: lambda pick: movements.EndMovement(pick.id(pick.state.all(Movement))),
    movements.RaiseRebels: lambda pick: movements.RaiseRebels(
        pick.id(pick.state.all(Movement)), pick.text(), pick.number(0, 20), pick.text("#123456"), shifts(pick)
    ),
    council.DecideMotion: lambda pick: council.DecideMotion(
        state_id(pick),
        pick.text(),
        pick.number(1, 3),
        {person(pick): pick.one(get_args(Vote)) for _ in range(4)},
        pick.one(council.WILLS),
        pick.one((None, shifts(pick))),
    ),
    council.WritePost: lambda pick: council.WritePost(
        state_id(pick), pick.text(), pick.flag(), pick.flag(), maybe(pick, Post)
    ),
    council.Reshuffle: lambda pick: council.Reshuffle(
        pick.id(pick.state.all(Post)), maybe(pick, Person), pick.one((None, shifts(pick))), pick.flag(0.2)
    ),
    money.Pay: lambda pick: money.Pay(
        purse(pick), pick.one((None, purse(pick))), pick.number(1, 5), pick.text(), pick.flag()
    ),
    money.Repay: lambda pick: money.Repay(purse(pick), pick.number(1, 5)),
    money.WriteBudgetLine: lambda pick: money.WriteBudgetLine(
        purse(pick), pick.text(), pick.number(-5, 9), maybe(pick, BudgetLine)
    ),
    money.DropBudgetLine: lambda pick: money.DropBudgetLine(pick.id(pick.state.all(BudgetLine))),
}
WEIGHTS = {orders.GiveOrder: 6, EndYear: 0.3, EndSeason: 0.5}
