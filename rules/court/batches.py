"""Many characters, or many orders, as one step."""

from collections import defaultdict
from collections.abc import Iterator

from rules.core.draft import Draft
from rules.core.people import Person
from rules.core.refusals import Objection, require_between
from rules.core.state import State
from rules.court.characters import WriteCharacter
from rules.court.orders import GiveOrder
from rules.court.personal_time import time_costs
from rules.court.planning import plan_objections, tidy_plan
from rules.court.records import Order, Plan
from rules.court.rolls import by_financier
from rules.court.sheets import CourtAction, open_orders

MOST_AT_ONCE = 2000


class WriteCharacters(CourtAction, frozen=True):
    characters: tuple[WriteCharacter, ...]

    def apply(self, draft: Draft) -> None:
        require_between(len(self.characters), 1, MOST_AT_ONCE)
        ruling = draft.ruling
        for character in self.characters:
            character.write(draft)
            draft.ruling = ruling  # a changed sheet is the GM's word, and the next new one is not


class Docket:
    """The open orders, and those about to be given, by the people whose time and attempts they hold."""

    def __init__(self, state: State) -> None:
        self._state, self._realms = state, set[int]()
        self._held: defaultdict[tuple[int, int], list[Order]] = defaultdict(list)

    def _shelves(self, realm: int, plan: Plan) -> list[tuple[int, int]]:
        """Person 0 stands for the realm's financier."""
        people = {plan.person, plan.patron or plan.person, *([0] if by_financier(plan) else ())}
        return [(realm, person) for person in people]

    def _hold(self, order: Order) -> None:
        if order.plan.kind == "loan" or time_costs(self._state, order.plan):
            for shelf in self._shelves(order.realm, order.plan):
                self._held[shelf].append(order)

    def add(self, plan: Plan) -> list[Objection]:
        """The rules' objections to it. One that has any holds nothing."""
        plan = tidy_plan(self._state, plan)
        realm = self._state.get(Person, plan.person).realm
        if realm not in self._realms:
            self._realms.add(realm)
            for order in open_orders(self._state, realm):
                self._hold(order)
        others = {id(each): each for shelf in self._shelves(realm, plan) for each in self._held[shelf]}
        if not (objections := list(plan_objections(self._state, plan, list(others.values())))):
            self._hold(Order(1, realm, plan, ""))
        return objections


class EnterOrders(CourtAction, frozen=True):
    plans: tuple[Plan, ...]

    def objections(self, state: State) -> Iterator[Objection]:
        require_between(len(self.plans), 1, MOST_AT_ONCE)
        docket = Docket(state)
        for plan in self.plans:
            yield from docket.add(plan)

    def apply(self, draft: Draft) -> None:
        for plan in self.plans:
            GiveOrder(plan).apply(draft)
