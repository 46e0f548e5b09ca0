"""One future of a kingdom, played by the stewards. The campaign itself is never touched."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign.month import AdvanceMonth
from rules.core.actions import Action, Done, Refused, perform
from rules.core.draft import Draft
from rules.core.journal import Entry
from rules.core.lines import line_kind, tells
from rules.core.messages import msg
from rules.core.questions import Source
from rules.core.refusals import ImpossibleError
from rules.core.state import Campaign, State
from rules.kingdom.edicts import chosen_level
from rules.kingdom.holdings import size
from rules.kingdom.records import Kingdom, Omen, Orders
from rules.kingdom.ruleset import figures
from rules.kingdom.sheet import in_anarchy
from rules.kingdom.steward.month import GiveOrders

LINES = ("treasury", "unrest", "size")
RISKS = ("debt", "hex_lost", "anarchy")


class Brief(NamedTuple):
    """What a forecast is asked."""

    plans: tuple[GiveOrders, ...]  # for one realm
    months: int
    knows_omens: bool = False  # an event that is not revealed yet is played as it is, and not drawn again


class Future(NamedTuple):
    months: list[tuple[int, ...]]  # the `LINES` now, and at the end of each month
    risks: frozenset[str]  # those that held at any moment


def present_plan(state: State, realm: int) -> GiveOrders:
    """The standing orders. Rulers who play by hand keep their edicts as well."""
    orders = state.get(Orders, realm)
    kept = {edict.id: chosen_level(state, realm, edict).id for edict in figures(state).edicts}
    edicts = {**({} if orders.active else kept), **orders.edicts}
    return GiveOrders(realm, orders.active, orders.policy, orders.reserve, orders.direction, edicts)


def other_plan(state: State, realm: int) -> GiveOrders:
    """Something to compare with: the first edict one level higher, or if it is at its highest, one lower."""
    plan = present_plan(state, realm)
    for edict in figures(state).edicts[:1]:
        place = edict.levels.index(chosen_level(state, realm, edict))
        level = edict.levels[place + 1 if edict.levels[place + 1 :] else place - 1]
        plan = replace(plan, edicts={**plan.edicts, edict.id: level.id})
    return plan


def _redraw_omens(state: Campaign, dice: Source) -> Campaign:
    """The table saw the roll that says an event is coming, but not which. So each future draws its own."""
    draft = Draft(state, dice)
    table = [event for event in figures(state).events.table for _ in range(event.weight)]
    for omen in state.all(Omen):
        if not omen.revealed and table:
            draft.put(replace(omen, event=draft.pick(msg("roll.which_event"), table)))
        elif not omen.revealed:
            draft.delete(omen)
    return state.after(draft.changes())


def _done(state: State, action: Action, dice: Source | None) -> Done:
    outcome = perform(state, action, dice)
    if isinstance(outcome, Refused):
        raise ImpossibleError("journal.plain", what=outcome.objections[0].reason)
    assert isinstance(outcome, Done), outcome
    return outcome


def _lines(state: State, realm: int) -> tuple[int, ...]:
    kingdom = state.get(Kingdom, realm)
    return kingdom.treasury, kingdom.unrest, size(state, realm)


def _risk(entry: Entry) -> str:
    """The journal also sees what is over by the month's end, such as a debt that the taxes pay."""
    after = entry.message.args.get("after")
    if tells(entry.message, "treasury") and isinstance(after, int) and after < 0:
        return "debt"
    return next((mark for mark in line_kind(entry.message).marks if mark in RISKS), "")


def play_future(state: Campaign, brief: Brief, plan: GiveOrders, dice: Callable[[int], Source]) -> Future:
    """`dice` gives those of each month, from 1, and for 0 those that draw the hidden events."""
    realm = plan.realm
    state = state.after(_done(state, plan, None).changes)
    if not brief.knows_omens:
        state = _redraw_omens(state, dice(0))
    held = {"debt": state.get(Kingdom, realm).treasury < 0, "anarchy": in_anarchy(state, realm)}
    months, risks = [_lines(state, realm)], {risk for risk in held if held[risk]}
    for month in range(1, brief.months + 1):
        done = _done(state, AdvanceMonth(), dice(month))
        state = state.after(done.changes)
        months.append(_lines(state, realm))
        risks.update(_risk(entry) for entry in done.entries if entry.realm == realm)
    return Future(months, frozenset(risks - {""}))
