"""The campaign's one calendar."""

from typing import Annotated

from msgspec import Meta

from rules.core.figures import Filled, Rule
from rules.core.messages import Message, Phrase, Text, msg
from rules.core.records import Count, Data, Positive, Record
from rules.core.state import State
from rules.core.systems import Systems, plays

MOST_MONTHS_A_YEAR = 36
LONGEST_MONTH = 99
LONGEST_WEEK = 30
MOST_FESTIVALS = 30
MOST_MOONS = 6
LONGEST_CYCLE = 1000  # of a moon in days, and of leap years in years
MonthLength = Annotated[int, Meta(ge=1, le=LONGEST_MONTH)]
MonthNumber = Annotated[int, Meta(ge=1, le=MOST_MONTHS_A_YEAR)]  # past the year's end, it is the last month
_DAYS = Rule("T1", "house", chapter="days")


class Festival(Data, frozen=True):
    """A day that belongs to no month and no week."""

    name: Text
    after: MonthNumber


class Moon(Data, frozen=True):
    name: Text
    days: Annotated[int, Meta(ge=2, le=LONGEST_CYCLE)]  # from one new moon to the next
    hours: Annotated[int, Meta(ge=0, le=23)] = 0  # and so many more
    age: Annotated[int, Meta(ge=0, le=LONGEST_CYCLE)] = 0  # in days, when year 1 begins


EARTH_MONTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
EARTH_WEEK = (
    Text("Monday", "Понедельник"),
    Text("Tuesday", "Вторник"),
    Text("Wednesday", "Среда"),
    Text("Thursday", "Четверг"),
    Text("Friday", "Пятница"),
    Text("Saturday", "Суббота"),
    Text("Sunday", "Воскресенье"),
)
EARTH_MOON = Moon(Text("Moon", "Луна"), 29, 13)


class CalendarRules(Record, frozen=True):
    kind = "calendar_rules"
    months: Annotated[Filled[Text], Meta(max_length=MOST_MONTHS_A_YEAR), Rule("J1", "house")]
    months_a_season: Annotated[Positive, Rule("J1", "house")]
    # A list shorter than the year starts over.
    month_days: Annotated[Filled[MonthLength], Meta(max_length=MOST_MONTHS_A_YEAR), _DAYS] = EARTH_MONTHS
    festivals: Annotated[tuple[Festival, ...], Meta(max_length=MOST_FESTIVALS), _DAYS] = ()
    week: Annotated[tuple[Text, ...], Meta(max_length=LONGEST_WEEK), _DAYS] = EARTH_WEEK
    leap_every: Annotated[int, Meta(ge=0, le=LONGEST_CYCLE), _DAYS] = 4  # years; 0 is never
    leap_month: Annotated[MonthNumber, _DAYS] = 2
    era: Annotated[Text, _DAYS] = Text("", "")
    moons: Annotated[tuple[Moon, ...], Meta(max_length=MOST_MOONS), _DAYS] = (EARTH_MOON,)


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


def era_of(state: State) -> Text | None:
    era = state.get(CalendarRules).era
    return era if era.en else None


def counts_months(state: State) -> bool:
    return plays(state, "kingdom") or plays(state, "travel") or state.get(Systems).on == ("map",)


def date(state: State, month: int) -> Message:
    """As fine as the campaign's systems need: a month, a season or just a year."""
    year, place = year_and_month(state, month)
    if counts_months(state):
        if era := era_of(state):
            return msg("calendar.date_of_era", month=month_name(state, place), year=year, era=era)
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
