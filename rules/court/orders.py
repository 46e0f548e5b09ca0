"""Entering the year's orders, resolving them, and saying what came of them."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.actions import first_objection
from rules.core.amounts import Amount, total
from rules.core.audiences import tidy_audience
from rules.core.calendar import this_year
from rules.core.draft import Draft
from rules.core.journal import Secrecy, Tone
from rules.core.messages import Message, msg
from rules.core.people import Person
from rules.core.questions import Roll
from rules.core.refusals import ImpossibleError, Objection, tidy_note
from rules.core.state import State
from rules.court.movements import play_movement
from rules.court.opposing import opposed_roll, pair_off, rival_of
from rules.court.planning import plan_objections, tidy_plan, time_costs
from rules.court.purses import Purse, book, purse_of
from rules.court.records import Crown, Movement, Order, Plan, Result, Shift
from rules.court.rolls import borrower, is_rolled, roll_of, title_of
from rules.court.ruleset import figures
from rules.court.sheets import CourtAction, StateAction, open_orders, sheet_of
from rules.court.shifts import apply_shifts, occurring


def _secrecy(order: Order) -> Secrecy:
    return Secrecy(order.plan.secret, order.plan.doers, order.id)


def _require_open(state: State, order_id: int) -> Order:
    order = state.get(Order, order_id)
    if order.result:
        raise ImpossibleError("refusal.resolved")
    return order


def _summed(draft: Draft, roll: Roll) -> Amount:
    assert roll.bonus is not None
    die = Amount(msg("part.die", sides=roll.sides), draft.roll(roll))
    return total(msg("court.roll"), [die, *roll.bonus.parts], "C3")


def _throw(draft: Draft, plan: Plan) -> Result:
    if not is_rolled(draft, plan):
        return Result(this_year(draft))
    roll = roll_of(draft, plan)
    summed = _summed(draft, roll)
    return Result(this_year(draft), summed.parts[0].value in (roll.passing or ()), summed)


def verdict_of(result: Result) -> Message:
    if result.total is None:
        return msg("verdict.carried_out")
    if result.against is None:
        return msg("verdict.passed" if result.passed else "verdict.failed")
    if result.total.value == result.against:
        return msg("verdict.deadlock")
    return msg("verdict.prevails" if result.passed else "verdict.outdone")


def _tell(draft: Draft, order: Order, result: Result) -> None:
    if result.total is None:
        draft.log(order.realm, msg("journal.order_done", what=order.title, time=order.plan.time))
        return
    die, rules = result.total.parts[0], figures(draft).actions
    line = msg(
        "journal.check",
        what=order.title,
        sides=rules.die,
        face=die.value,
        stat=result.total.value - die.value,
        total=result.total.value,
        dc=rules.target if result.against is None else result.against,
        verdict=verdict_of(result),
    )
    tone: Tone = "good" if result.passed else "plain" if result.total.value == result.against else "bad"
    draft.log(order.realm, line, amount=result.total, tone=tone)


def _resolve(draft: Draft, order: Order) -> None:
    """With its rival, if it has one."""
    if (rival := rival_of(draft, order)) is None:
        plan = tidy_plan(draft, replace(order.plan, opposes=0))
        _carry_out(draft, order, plan, _throw(draft, plan))
        return
    plans = [tidy_plan(draft, each.plan) for each in (order, rival)]
    sums = [_summed(draft, opposed_roll(draft, plan)) for plan in plans]
    for each, plan, own, other in zip((order, rival), plans, sums, reversed(sums), strict=True):
        _carry_out(draft, each, plan, Result(this_year(draft), own.value > other.value, own, other.value))


def _carry_out(draft: Draft, order: Order, plan: Plan, result: Result) -> None:
    if plan.kind == "theft":
        plan = replace(plan, secret=result.passed)  # C18: a failure becomes known
    order = draft.put(replace(order, plan=plan, title=title_of(draft, plan), result=result))
    for person, cost in sorted(time_costs(draft, plan).items()):
        sheet = sheet_of(draft, person)
        draft.put(replace(sheet, time=max(sheet.time - cost, 0)))
    with draft.known_to(_secrecy(order)):
        _tell(draft, order, result)
        if plan.kind == "loan":
            draft.put(replace(sheet_of(draft, plan.person), borrowed=True))
            if plan.patron:
                draft.update(Crown, order.realm, financier_asked=True)
            if result.passed:
                book(draft, borrower(draft, plan), msg("ledger.loan"), plan.amount, plan.amount)
        elif plan.kind == "theft" and result.passed:
            thief = draft.get(Person, plan.person).name
            book(draft, Purse(order.realm), msg("ledger.theft", name=thief), -plan.amount)
            book(
                draft,
                purse_of(draft, plan.patron or plan.person),
                msg("ledger.theft", name=thief),
                plan.amount,
            )
        elif plan.kind == "theft":
            draft.log(
                order.realm, msg("journal.exposed", name=draft.get(Person, plan.person).name), tone="bad"
            )
        else:
            play_movement(draft, order, result)


class GiveOrder(CourtAction, frozen=True):
    """Enter an order, or change the open one numbered `order`. With `now`, resolve it at once."""

    plan: Plan
    now: bool = False
    order: int = 0

    def _plan(self, state: State) -> Plan:
        """An order that is changed lets go of a rival who has left play."""
        old = state.find(Order, self.order)
        is_stale = old and old.plan.opposes == self.plan.opposes and not rival_of(state, old)
        return tidy_plan(state, replace(self.plan, opposes=0) if is_stale else self.plan)

    def objections(self, state: State) -> Iterator[Objection]:
        plan = self._plan(state)
        waiting = open_orders(state, state.get(Person, plan.person).realm)
        yield from plan_objections(state, plan, [order for order in waiting if order.id != self.order])
        if self.now and plan.opposes:
            yield from plan_objections(state, tidy_plan(state, _require_open(state, plan.opposes).plan))

    def apply(self, draft: Draft) -> None:
        plan = self._plan(draft)
        number = _require_open(draft, self.order).id if self.order else draft.new_id(Order)
        order = draft.put(Order(number, draft.get(Person, plan.person).realm, plan, title_of(draft, plan)))
        if self.order or plan.opposes:
            pair_off(draft, order)
        if self.now:
            _resolve(draft, order)
        else:
            draft.log(order.realm, msg("journal.order_given", what=order.title))


class ResolveOrder(CourtAction, frozen=True):
    order: int

    def objections(self, state: State) -> Iterator[Objection]:
        order = _require_open(state, self.order)
        for each in filter(None, (order, rival_of(state, order))):
            yield from plan_objections(state, tidy_plan(state, each.plan))

    def apply(self, draft: Draft) -> None:
        _resolve(draft, draft.get(Order, self.order))


class ResolveOrders(StateAction, frozen=True):
    """Every open order in turn. One that the rules now forbid stays open, and the journal says why."""

    def apply(self, draft: Draft) -> None:
        reasons = []
        for order in (orders := open_orders(draft, self.realm)):
            if draft.get(Order, order.id).result:  # with its rival
                continue
            if objection := first_objection(draft, ResolveOrder(order.id)):
                reasons.append(objection.reason)
                draft.log(self.realm, msg("journal.order_waits", what=order.title, reason=objection.reason))
            else:
                _resolve(draft, order)
        if len(reasons) == len(orders):
            raise ImpossibleError("journal.plain", what=reasons[0] if reasons else msg("refusal.no_orders"))


class DropOrder(CourtAction, frozen=True):
    order: int

    def apply(self, draft: Draft) -> None:
        order = _require_open(draft, self.order)
        draft.delete(order)
        pair_off(draft, replace(order, plan=replace(order.plan, opposes=0)))
        draft.log(order.realm, msg("journal.removed", name=order.title), secret=True)


def set_deed_audience(draft: Draft, order: Order, audience: Secrecy) -> Order:
    movement = draft.find(Movement, order.plan.movement)
    if movement and movement.secret and not audience.secret:
        raise ImpossibleError("refusal.secret_movement", name=movement.name)
    if order.plan.kind == "theft" and order.result is None and not audience.secret:
        raise ImpossibleError("refusal.secret_theft")
    return draft.put(order.told_to(audience))


class AttachConsequences(CourtAction, frozen=True):
    """What a resolved order brings about, in numbers and in words. It has an audience of its own.

    With nothing to attach, the audience given is the deed's.
    """

    order: int
    secret: bool
    shifts: tuple[Shift, ...] = ()
    words: str = ""
    told: tuple[int, ...] | None = None  # by default, those who know of the deed

    def apply(self, draft: Draft) -> None:
        order = draft.get(Order, self.order)
        if order.result is None:
            raise ImpossibleError("refusal.unresolved")
        audience = tidy_audience(self.secret, order.audience.people if self.told is None else self.told)
        words = tidy_note(self.words)
        if not (words or self.shifts):
            if set_deed_audience(draft, order, audience).plan.secret != order.plan.secret:
                key = "journal.made_secret" if self.secret else "journal.made_public"
                draft.log(order.realm, msg(key, what=order.title))
            return
        with occurring(draft, order.realm, replace(audience, order=order.id), words):
            if words:
                draft.put(replace(order, words=(*order.words, words)))
                draft.log(order.realm, msg("journal.plain", what=words))
            apply_shifts(draft, self.shifts, msg("court.consequence"))
