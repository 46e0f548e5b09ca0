"""T1: the whole calendar and today's date, set in one step."""

from msgspec.structs import replace

from rules.campaign.house_rules import ChangeRules
from rules.core.calendar import Calendar, CalendarRules, months_a_year, now
from rules.core.dates import SetCalendar
from rules.core.days import HOURS_A_DAY, Clock, days_in, full_date, today
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, require_between
from rules.house.rule_set import rule_set_of


class ShapeCalendar(SetCalendar, frozen=True):
    """Months that the kingdoms owe stay owed, unless the date is taken back before them."""

    day: int = 1
    hour: int = 0
    shape: CalendarRules | None = None

    def apply(self, draft: Draft) -> None:
        before, owed, old_year = today(draft), today(draft).month - now(draft), months_a_year(draft)
        if self.shape:
            ChangeRules(replace(rule_set_of(draft), calendar=self.shape)).apply(draft)
        calendar, lines = draft.get(Calendar), len(draft.entries)
        super().apply(draft)
        del draft.entries[lines:]
        month = now(draft)
        if not 1 <= self.day <= days_in(draft, month):
            raise ImpossibleError("refusal.no_such_day", day=self.day, n=days_in(draft, month))
        clock = Clock(month, self.day, require_between(self.hour, 0, HOURS_A_DAY))
        if months_a_year(draft) == old_year:
            owed = min(owed, month - calendar.month)
        draft.update(Calendar, month=max(month - max(owed, 0), 0))
        if today(draft) != clock:
            draft.put(clock)
        if clock != before or draft.get(Calendar) != calendar:
            draft.log(0, msg("journal.calendar", date=full_date(draft, clock)))
