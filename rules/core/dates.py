"""The GM's settings of the calendar, and of the systems that run on it."""

from rules.core.actions import Action
from rules.core.calendar import LONGEST_MONTH as LONGEST_MONTH
from rules.core.calendar import Calendar, date, months_a_year, now
from rules.core.days import Clock
from rules.core.draft import Draft
from rules.core.messages import listing, msg
from rules.core.refusals import require_between, tidy_name
from rules.core.systems import System, systems_of

LAST_YEAR = 99_999


class SetCalendar(Action, frozen=True):
    """K10: the date, the months' names and the day on which turns are resolved."""

    ruling = True
    year: int
    month: int  # its place in the year, from 0
    names: tuple[str, ...] = ()
    turn_day: int = 0

    def apply(self, draft: Draft) -> None:
        length = months_a_year(draft)
        require_between(len(self.names), 0, length)
        years = require_between(self.year, 1, LAST_YEAR) - 1
        month = years * length + require_between(self.month, 0, length - 1)
        names = tuple(tidy_name(name, optional=True) for name in self.names)
        turn_day = require_between(self.turn_day, 0, LONGEST_MONTH)
        if month != now(draft):
            draft.delete(Clock())
        draft.put(Calendar(month, names if any(names) else (), turn_day))
        draft.log(0, msg("journal.calendar", date=date(draft, month)))


class ChooseSystems(Action, frozen=True):
    ruling = True
    on: tuple[System, ...]

    def apply(self, draft: Draft) -> None:
        names = listing(msg(f"system.{system}") for system in draft.put(systems_of(self.on)).on)
        draft.log(0, msg("journal.systems", systems=names))
