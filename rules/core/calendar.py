"""The campaign's one calendar."""

from typing import Annotated

from msgspec import Meta

from rules.core.figures import Filled, Rule
from rules.core.messages import Message, Phrase, Text, msg
from rules.core.records import Count, Positive, Record
from rules.core.state import State
from rules.core.systems import Systems, plays


class CalendarRules(Record, frozen=True):
    kind = "calendar_rules"
    months: Annotated[Filled[Text], Meta(max_length=36), Rule("J1", "house")]
    months_a_season: Annotated[Positive, Rule("J1", "house")]


class Calendar(Record, frozen=True):
    kind = "calendar"
    month: Count = 0  # months since the first month of year 1
    names: tuple[str, ...] = ()  # the GM's month names; an empty one falls back to the rule set's
    turn_day: Count = 0  # K10; 0 is the month's last day


def months_a_year(state: State) -> int:
    return len(state.get(CalendarRules).months)


def year_and_month(state: State, month: int) -> tuple[int, int]:
    """The year, from 1, and the month's place in it, from 0."""
    year, place = divmod(month, months_a_year(state))
    return year + 1, place


def months_of_year(state: State, year: int) -> range:
    return range((year - 1) * months_a_year(state), year * months_a_year(state))


def month_name(state: State, place: int) -> Phrase:
    names = state.get(Calendar).names
    return names[place] if place < len(names) and names[place] else state.get(CalendarRules).months[place]


def counts_months(state: State) -> bool:
    return plays(state, "kingdom") or plays(state, "travel") or state.get(Systems).on == ("map",)


def date(state: State, month: int) -> Message:
    """As fine as the campaign's systems need: a month, a season or just a year."""
    year, place = year_and_month(state, month)
    if counts_months(state):
        return msg("calendar.date", month=month_name(state, place), year=year)
    if plays(state, "morale"):
        return msg("calendar.season", season=place // state.get(CalendarRules).months_a_season + 1, year=year)
    return msg("calendar.year_only", year=year)


def this_year(state: State) -> int:
    return year_and_month(state, now(state))[0]


def ends_year(state: State) -> bool:
    return (now(state) + 1) % months_a_year(state) == 0


def ends_season(state: State) -> bool:
    return (now(state) + 1) % state.get(CalendarRules).months_a_season == 0


def now(state: State) -> int:
    return state.get(Calendar).month
