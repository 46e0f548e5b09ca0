"""The actions in which a party spends time, and T2: how the months keep up with it."""

from collections.abc import Iterator

from rules.campaign.month import AdvanceMonth
from rules.core.calendar import Calendar, months_a_year, now
from rules.core.days import month_length, today
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.refusals import ImpossibleError, Objection, against, require_between
from rules.core.state import State
from rules.core.systems import keeps_years
from rules.court.records import Crown
from rules.hexmap.grid import require_on_map
from rules.kingdom.months import kingdoms_in_play
from rules.travel.crossings import FARTHEST_GOAL, can_enter, find_route
from rules.travel.outing import MOST_DAYS, Outing, take_bearings
from rules.travel.parties import TOPIC, PartyAction, require_travel
from rules.travel.records import Party, journey_of


def _turn_day(state: State, month: int) -> int:
    """The day on which the month waits for the GM: for a kingdom's turn or a year's end. 0 if it does not."""
    last = month_length(state, month)
    if kingdoms_in_play(state):
        return min(state.get(Calendar).turn_day or last, last)
    return last if (month + 1) % months_a_year(state) == 0 and keeps_years(state) and state.all(Crown) else 0


def turns_owed(state: State) -> int:
    """Those whose day has come, and that have not been played."""
    clock = today(state)
    months = range(now(state), clock.month + (clock.day >= _turn_day(state, clock.month)))
    return len(months) if kingdoms_in_play(state) else sum(bool(_turn_day(state, each)) for each in months)


def _dawn(draft: Draft) -> bool:
    """A month that waits for nobody closes by itself."""
    while now(draft) < today(draft).month and not _turn_day(draft, now(draft)):
        AdvanceMonth().apply(draft)
        draft.topic = TOPIC
    return today(draft).day == _turn_day(draft, today(draft).month)


def _outing(draft: Draft, party: int) -> Outing:
    require_travel(draft)
    return Outing(draft, party, _dawn)


def route_to(state: State, party: Party, goal: Hex) -> tuple[Hex, ...]:
    """Or else why there is none."""
    require_on_map(state, goal)
    if goal == party.supposed:
        raise ImpossibleError("refusal.party_is_here")
    if party.supposed.distance(goal) > FARTHEST_GOAL:
        raise ImpossibleError("refusal.goal_too_far", most=FARTHEST_GOAL)
    if not can_enter(state, party, goal):
        raise ImpossibleError("refusal.needs_boat", rule="T6")
    if not (route := find_route(state, party, goal)):
        raise ImpossibleError("refusal.no_way_on_foot", rule="T6")
    return route


class Travel(PartyAction, frozen=True):
    """T4. By the quickest route, until the goal or a halt. `most` ends it after so many hexes."""

    goal: Hex
    most: int = 0

    def apply(self, draft: Draft) -> None:
        outing = _outing(draft, self.party)
        outing.march(route_to(draft, outing.party, self.goal), require_between(self.most, 0))


class TravelOn(PartyAction, frozen=True):
    """Along the rest of the route."""

    most: int = 0

    def apply(self, draft: Draft) -> None:
        outing = _outing(draft, self.party)
        if not (route := journey_of(draft, self.party).route):
            raise ImpossibleError("refusal.no_goal")
        outing.march(route, require_between(self.most, 0))


class ExploreHex(PartyAction, frozen=True):
    """T8. An override sets a lost party right first."""

    discreet = True

    def objections(self, state: State) -> Iterator[Objection]:
        if state.get(Party, self.party).believed:
            yield against("T13", "refusal.lost")

    def apply(self, draft: Draft) -> None:
        outing = _outing(draft, self.party)
        if outing.party.believed:
            take_bearings(draft, outing.party)
        outing.explore()


class MakeCamp(PartyAction, frozen=True):
    """Until the morning, or for so many days."""

    days: int = 1

    def apply(self, draft: Draft) -> None:
        _outing(draft, self.party).camp(require_between(self.days, 1, MOST_DAYS))
