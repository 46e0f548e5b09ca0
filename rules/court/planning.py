"""C2, C16, C18 and C22: whether an order may be given."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.audiences import tidy_audience
from rules.core.people import LARGEST_MODIFIER, Person, require_active, require_subject
from rules.core.refusals import (
    LONGEST_NOTE,
    ImpossibleError,
    Objection,
    against,
    require_between,
    tidy_name,
    tidy_note,
)
from rules.core.state import State
from rules.court.personal_time import is_free_talk
from rules.court.personal_time import time_costs as time_costs
from rules.court.records import Crown, Movement, Order, Plan
from rules.court.rolls import AGITATION, ON_MOVEMENT, by_financier, is_rolled
from rules.court.ruleset import figures
from rules.court.sheets import king_of, open_orders, posts_held, sheet_of

LONGEST_ORDER = LONGEST_NOTE


def tidy_plan(state: State, plan: Plan) -> Plan:
    """Refuse an order that makes no sense, and clear the fields that its kind does not read."""
    person = require_active(state, plan.person)
    state.get(Crown, person.realm)
    for number in (plan.time, plan.comfortable):
        require_between(number, 0, LARGEST_MODIFIER)
    require_between(plan.difficulty, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    text = tidy_note(plan.text)
    if plan.kind == "action" and not text:
        raise ImpossibleError("refusal.no_deed")
    if plan.patron and (not person.npc or require_subject(state, person.realm, plan.patron) == person):
        raise ImpossibleError("refusal.not_npc", name=person.name)
    if plan.kind == "talk" and plan.partner and require_active(state, plan.partner) == person:
        raise ImpossibleError("refusal.talk_alone")
    movement = state.get(Movement, plan.movement) if plan.kind in ON_MOVEMENT else None
    if plan.kind in ("loan", "theft", *AGITATION):
        require_between(plan.amount, 0 if plan.kind in AGITATION else 1)
    secret = plan.secret or plan.kind == "theft" or (movement is not None and movement.secret)
    return replace(
        plan,
        text=text,
        tag=tidy_note(plan.tag),
        traits=tuple(map(tidy_note, plan.traits)),
        secret=secret,
        told=tidy_audience(secret, plan.told).people,
        time=0 if by_financier(plan) or is_free_talk(state, plan) else plan.time,
        partner=plan.partner if plan.kind == "talk" else 0,
        movement=movement.id if movement else 0,
        amount=plan.amount if plan.kind in ("loan", "theft", *AGITATION) else 0,
        name=tidy_name(plan.name) if plan.kind == "found" else "",
        opposes=plan.opposes if plan.kind == "action" else 0,
    )


def time_promised(state: State, person: Person, skip: int = 0) -> int:
    orders = (order for order in open_orders(state, person.realm) if order.id != skip)
    return sum(time_costs(state, order.plan)[person.id] for order in orders)


def _needs_time(state: State, plan: Plan) -> bool:
    if plan.kind == "talk":
        return any(state.get(Person, each).npc for each in (plan.person, plan.partner) if each)
    if plan.kind in AGITATION:
        return not plan.amount
    return is_rolled(state, plan) and not by_financier(plan)


def _loan_objections(state: State, plan: Plan, person: Person, others: Sequence[Plan]) -> Iterator[Objection]:
    loans = [other for other in others if other.kind == "loan"]
    if sheet_of(state, person.id).borrowed or any(other.person == person.id for other in loans):
        yield against("C16", "refusal.second_loan", name=person.name)
    if plan.patron:
        king = king_of(state, person.realm)
        if king is None or king.id != plan.patron:
            yield against("C16", "refusal.financier_king")
        if state.get(Crown, person.realm).financier_asked or any(other.patron for other in loans):
            yield against("C16", "refusal.financier_asked")


def plan_objections(state: State, plan: Plan, waiting: Sequence[Order] = ()) -> Iterator[Objection]:
    """`waiting` are the other open orders, whose time and attempts are spoken for."""
    person, least = state.get(Person, plan.person), figures(state).actions.least_time
    others = [order.plan for order in waiting]
    if plan.time < least and _needs_time(state, plan):
        yield against("C2", "refusal.no_time_given", n=least)
    for spender, cost in sorted(time_costs(state, plan).items()):
        left = sheet_of(state, spender).time - sum(time_costs(state, other)[spender] for other in others)
        if cost > left:
            yield against(
                "C2", "refusal.no_time", name=state.get(Person, spender).name, cost=cost, left=max(left, 0)
            )
    if plan.kind == "loan":
        yield from _loan_objections(state, plan, person, others)
    elif plan.kind == "theft":
        if not any(post.major for post in posts_held(state, person)):
            yield against("C18", "refusal.no_major_office", name=person.name)
        if plan.amount > (funds := state.get(Crown, person.realm).funds):
            yield against("C18", "refusal.no_funds", amount=plan.amount, funds=funds)
    elif plan.kind in AGITATION and plan.amount > max(
        funds := sheet_of(state, plan.patron or person.id).funds, 0
    ):
        yield against("C22", "refusal.no_funds", amount=plan.amount, funds=funds)
