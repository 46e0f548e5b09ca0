"""The turning of the one calendar that all realms share."""

from collections.abc import Iterator

from rules.campaign.year import close_year
from rules.core.actions import Action
from rules.core.calendar import Calendar, date, ends_season, ends_year, now
from rules.core.draft import Draft
from rules.core.messages import Message, msg
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, Objection, against
from rules.core.state import State
from rules.core.systems import keeps_years, plays
from rules.court.records import Crown
from rules.kingdom.events import troubles_of
from rules.kingdom.holdings import size
from rules.kingdom.records import Kingdom, MonthEnd, Orders
from rules.kingdom.ruleset import STATS, figures
from rules.kingdom.sheet import stat_total
from rules.kingdom.steward.month import play_out_month
from rules.kingdom.turn import TakeStep, begin_month, step_of
from rules.morale.law import pass_season
from rules.morale.records import Morals

MOST_MONTHS = 1200  # in one advance


def _kingdoms(state: State) -> list[int]:
    return [kingdom.realm for kingdom in state.all(Kingdom) if plays(state, "kingdom")]


def awaited(state: State) -> list[int]:
    """The realms, played by hand, that have not finished this month."""
    by_hand = (realm for realm in _kingdoms(state) if not state.get(Orders, realm).active)
    return [realm for realm in by_hand if step_of(state, realm) != "done"]


def figures_now(state: State, realm: int) -> MonthEnd:
    kingdom = state.get(Kingdom, realm)
    stats = (stat_total(state, realm, stat).value for stat in STATS)
    return MonthEnd(realm, now(state), kingdom.treasury, kingdom.unrest, size(state, realm), *stats)


def history(state: State, realm: int) -> list[MonthEnd]:
    """The kingdom's figures at the end of each earlier month, and as they stand now."""
    past = [end for end in state.all(MonthEnd) if end.realm == realm and end.month < now(state)]
    return [*past, figures_now(state, realm)]


def _close_month(draft: Draft) -> None:
    """Stewards play out every turn that is still open; a season or a year may end; the next month begins."""
    draft.setup = draft.ruling = False
    realms = _kingdoms(draft)
    for realm in realms:
        play_out_month(draft, realm)
    for realm in realms:
        draft.put(figures_now(draft, realm))
    if ends_season(draft) and plays(draft, "morale"):
        draft.topic = "morale"
        for morals in draft.all(Morals):
            pass_season(draft, morals.realm)
    if ends_year(draft) and keeps_years(draft):
        close_year(draft)
    draft.topic, old_date = "", date(draft, now(draft))
    draft.update(Calendar, month=now(draft) + 1)
    if (new_date := date(draft, now(draft))) != old_date:
        draft.log(
            0, msg("journal.new_month" if "month" in new_date.args else "journal.new_date", date=new_date)
        )
    for realm in realms:
        begin_month(draft, realm)


def _year_needs_ending(state: State) -> bool:
    return ends_year(state) and keeps_years(state) and bool(state.all(Crown))


def year_end_is_due(state: State) -> bool:
    """The kingdoms have played the year's last month, and it waits for the GM to look over the year's end."""
    finished = any(step_of(state, realm) == "done" for realm in _kingdoms(state))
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
        if _kingdoms(state) and (awaited(state) or not self.is_last_month(state)):
            yield against("C19", "refusal.months_unplayed")

    def apply(self, draft: Draft) -> None:
        while not self.is_last_month(draft):
            _close_month(draft)
        _close_month(draft)


class EndYear(EndSeason, frozen=True):
    """C19."""

    def is_last_month(self, state: State) -> bool:
        return ends_year(state)


def new_troubles(before: State, after: State) -> Iterator[Message]:
    """What went wrong for the players' realms between two months, as reasons to pause an advance."""
    level = figures(after).steward.trouble_unrest
    for realm in after.all(Realm):
        if realm.npc or not before.find(Kingdom, realm.id):
            continue
        old, new = before.get(Kingdom, realm.id), after.get(Kingdom, realm.id)
        if size(after, realm.id) < size(before, realm.id):
            yield msg("trouble.hex_lost", name=realm.name)
        if new.unrest >= level and new.unrest > old.unrest:
            yield msg("trouble.unrest", name=realm.name, unrest=new.unrest)
        if new.treasury < 0 <= old.treasury:
            yield msg("trouble.debt", name=realm.name)
        known = {trouble.id for trouble in troubles_of(before, realm.id)}
        for trouble in troubles_of(after, realm.id):
            if trouble.id not in known:
                yield msg("trouble.lasting", name=realm.name, event=trouble.event.name)
