"""C2: what an order costs in time, and where a character's year has gone."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rules.core.people import Person, people_of
from rules.core.state import State, derived
from rules.court.records import Order, Plan
from rules.court.ruleset import CourtRules, figures
from rules.court.sheets import open_orders, sheet_of


def is_free_talk(state: State, plan: Plan) -> bool:
    """Between two players' characters."""
    if plan.kind != "talk":
        return False
    return all((each := state.find(Person, who)) and not each.npc for who in (plan.person, plan.partner))


def time_costs(state: State, plan: Plan) -> Counter[int]:
    """By person. Giving an NPC an order is a talk with an NPC."""
    costs = Counter({plan.patron: figures(state).actions.order_time} if plan.patron else ())
    costs[plan.person] = 0 if is_free_talk(state, plan) else plan.time
    return +costs


class Promises(NamedTuple):
    """By person."""

    time: Mapping[int, int]
    orders: Mapping[int, int]


@derived(Order, Person, CourtRules)
def promises(state: State, realm: int) -> Promises:
    """What a realm's open orders hold. A person with none has 0."""
    time, orders = Counter[int](), Counter[int]()
    for order in open_orders(state, realm):
        time.update(time_costs(state, order.plan))
        orders.update(filter(None, (order.plan.person, order.plan.patron)))
    return Promises(time, orders)


class TimeAccount(NamedTuple):
    spent: int
    promised: int  # to open orders
    free: int


def time_account(state: State, person: Person) -> TimeAccount:
    left, promised = sheet_of(state, person.id).time, promises(state, person.realm).time[person.id]
    return TimeAccount(max(figures(state).actions.time - left, 0), promised, max(left - promised, 0))


def players_time(state: State, realm: int) -> TimeAccount:
    """Of all the players' characters who are in play."""
    accounts = (time_account(state, person) for person in people_of(state, realm) if not person.npc)
    return TimeAccount(*map(sum, zip((0, 0, 0), *accounts, strict=True)))
