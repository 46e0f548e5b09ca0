"""The turning of the one calendar that all realms share."""

from collections.abc import Iterable, Iterator

from rules.campaign.systems import GAME_SYSTEMS
from rules.core.actions import Action, Authority, Done, perform
from rules.core.calendar import Calendar, counts_months, date, ends_season, ends_year, now
from rules.core.declaration import GameSystem
from rules.core.draft import Draft
from rules.core.journal import Entry
from rules.core.lines import tells
from rules.core.messages import msg
from rules.core.questions import Source
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, Objection, against
from rules.core.state import State
from rules.core.systems import keeps_years
from rules.court.records import Crown
from rules.kingdom.months import awaited as awaited
from rules.kingdom.months import figures_now as figures_now
from rules.kingdom.months import history as history
from rules.kingdom.months import kingdoms_in_play
from rules.kingdom.months import new_troubles as new_troubles
from rules.kingdom.turn import TakeStep, step_of

MOST_MONTHS = 1200  # in one advance


def _in_turn(draft: Draft, systems: Iterable[GameSystem]) -> Iterator[GameSystem]:
    """Those that are on, each writing under its own topic."""
    for system in systems:
        if system.is_on(draft):
            draft.topic = system.topic
            yield system
    draft.topic = ""


def _close_year(draft: Draft) -> None:
    """A system goes before those that it builds on: a state's figures are kept after its arms recover."""
    for system in _in_turn(draft, GAME_SYSTEMS[::-1]):
        system.pay_year(draft)
    for realm in draft.all(Realm):
        for system in _in_turn(draft, GAME_SYSTEMS[::-1]):
            system.end_realm_year(draft, realm.id)
    for system in _in_turn(draft, GAME_SYSTEMS[::-1]):
        system.end_year(draft)


def _close_month(draft: Draft) -> None:
    """The month ends, a season or a year may end with it, and the next month begins."""
    draft.setup = draft.ruling = False
    for system in _in_turn(draft, GAME_SYSTEMS):
        system.end_month(draft)
    for system in _in_turn(draft, GAME_SYSTEMS) if ends_season(draft) else ():
        system.end_season(draft)
    if ends_year(draft):
        _close_year(draft)
    old_date = date(draft, now(draft))
    draft.update(Calendar, month=now(draft) + 1)
    if (new_date := date(draft, now(draft))) != old_date:
        draft.log(0, msg("journal.new_month" if counts_months(draft) else "journal.new_date", date=new_date))
    for system in _in_turn(draft, GAME_SYSTEMS):
        system.begin_month(draft)


def _year_needs_ending(state: State) -> bool:
    return ends_year(state) and keeps_years(state) and bool(state.all(Crown))


def year_end_is_due(state: State) -> bool:
    """The kingdoms have played the year's last month, and it waits for the GM to look over the year's end."""
    finished = any(step_of(state, realm) == "done" for realm in kingdoms_in_play(state))
    return finished and not awaited(state) and _year_needs_ending(state)


class NextStep(TakeStep, frozen=True):
    """A kingdom's next step. The month closes when the last realm played by hand has finished."""

    def apply(self, draft: Draft) -> None:
        finished = step_of(draft, self.realm) == "done"
        super().apply(draft)
        waiting = awaited(draft)
        if finished and waiting:
            raise ImpossibleError("refusal.awaited", name=draft.get(Realm, waiting[0]).name)
        if (
            step_of(draft, self.realm) == "done"
            and not waiting
            and (finished or not _year_needs_ending(draft))
        ):
            _close_month(draft)


class AdvanceMonth(Action, frozen=True):
    """Every realm finishes this month by its standing orders."""

    def apply(self, draft: Draft) -> None:
        with draft.unattended():
            _close_month(draft)


class EndSeason(Action, frozen=True):
    """Go on to the next season. Months that the kingdoms have not played go to their stewards."""

    def is_last_month(self, state: State) -> bool:
        return ends_season(state)

    def objections(self, state: State) -> Iterator[Objection]:
        if kingdoms_in_play(state) and (awaited(state) or not self.is_last_month(state)):
            yield against("C19", "refusal.months_unplayed")

    def apply(self, draft: Draft) -> None:
        while not self.is_last_month(draft):
            _close_month(draft)
        _close_month(draft)


class EndYear(EndSeason, frozen=True):
    """C19."""

    def is_last_month(self, state: State) -> bool:
        return ends_year(state)


def foresee_year_end(state: State, dice: Source) -> Iterator[Entry]:
    """The lines of a trial run. Each system's stop at its first die, which may fall otherwise."""
    outcome = perform(state, EndYear(), dice, authority=Authority.OVERRIDE)
    topics = {system.topic for system in GAME_SYSTEMS if system.topic}
    for entry in outcome.entries if isinstance(outcome, Done) else ():
        if entry.topic in topics and tells(entry.message, "die"):
            yield Entry(entry.month, entry.realm, msg("year.by_dice"))
            topics.remove(entry.topic)
        elif entry.topic in topics:
            yield entry
