"""Two actions against each other: each rolls as in C3, the higher total wins, and a tie changes nothing."""

from fractions import Fraction

from msgspec.structs import replace

from rules.core.draft import Draft
from rules.core.people import active_person
from rules.core.questions import Roll
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.court.records import Order, Plan
from rules.court.rolls import roll_of
from rules.court.sheets import open_orders


def rival_of(state: State, order: Order) -> Order | None:
    """The two name each other. An order whose rival was withdrawn is rolled alone."""
    other = state.find(Order, order.plan.opposes) if order.plan.opposes else None
    if not other or other.plan.opposes != order.id or (other.result is None) != (order.result is None):
        return None
    is_in_play = all(active_person(state, each) for each in other.plan.doers)
    return other if other.result or is_in_play else None


def possible_rivals(state: State, realm: int, order: int = 0) -> list[Order]:
    """The open actions that the order of this number, or a new one, may be set against."""
    return [
        each
        for each in open_orders(state, realm)
        if each.plan.kind == "action" and each.id != order
        if each.plan.opposes == order or not rival_of(state, each)
    ]


def pair_off(draft: Draft, order: Order) -> None:
    """Make the order that this one names name it back, and free the one that did so before."""
    plan = order.plan
    for each in draft.all(Order):
        if each.plan.opposes == order.id and each.id != plan.opposes:
            draft.put(replace(each, plan=replace(each.plan, opposes=0)))
    if plan.opposes:
        other = draft.get(Order, plan.opposes)
        if other not in possible_rivals(draft, order.realm, order.id) or other.plan.person == plan.person:
            raise ImpossibleError("refusal.no_rival")
        draft.put(replace(other, plan=replace(other.plan, opposes=order.id)))


def opposed_roll(state: State, plan: Plan) -> Roll:
    """It has no target: the other's total is that."""
    return replace(roll_of(state, plan), passing=None, target=None)


def opposed_odds(state: State, plan: Plan, other: Plan) -> tuple[Fraction, Fraction]:
    """Of winning, and of a tie."""
    own, theirs = roll_of(state, plan), roll_of(state, other)
    assert own.bonus and theirs.bonus
    lead, faces = own.bonus.value - theirs.bonus.value, range(1, own.sides + 1)
    wins = sum(min(max(face + lead - 1, 0), own.sides) for face in faces)
    ties = sum(face + lead in faces for face in faces)
    return Fraction(wins, own.sides**2), Fraction(ties, own.sides**2)
