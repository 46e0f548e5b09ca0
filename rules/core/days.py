"""T1: the calendar's days, weeks and moons. Only a campaign with a party shows them."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.core.calendar import (
    EARTH_MONTHS,
    EARTH_MOON,
    EARTH_WEEK,
    CalendarRules,
    Festival,
    Moon,
    date,
    era_of,
    month_name,
    now,
    year_and_month,
)
from rules.core.messages import Message, Text, msg
from rules.core.records import Count, Positive, Record
from rules.core.state import State

HOURS_A_DAY = 24
PHASES = ("new", "waxing", "first_quarter", "swelling", "full", "waning", "last_quarter", "fading")


class Clock(Record, frozen=True):
    """How far travel has taken the date. It may be months ahead of the kingdoms. Read it with `today`."""

    kind = "clock"
    month: Count = 0  # as the calendar counts them
    day: Positive = 1  # the festivals that follow the month are counted on from its last day
    hour: Annotated[int, Meta(ge=0, le=HOURS_A_DAY)] = 0  # of the day's travel, that are spent


def usual_length(rules: CalendarRules, place: int) -> int:
    return rules.month_days[place % len(rules.month_days)]


def _place(rules: CalendarRules, number: int) -> int:
    return min(number, len(rules.months)) - 1


def month_length(state: State, month: int) -> int:
    """With its leap day, and without festivals."""
    rules, (year, place) = state.get(CalendarRules), year_and_month(state, month)
    is_leap = rules.leap_every > 0 and year % rules.leap_every == 0
    return usual_length(rules, place) + (is_leap and place == _place(rules, rules.leap_month))


def festivals_after(state: State, month: int) -> list[Festival]:
    rules, place = state.get(CalendarRules), year_and_month(state, month)[1]
    return [each for each in rules.festivals if _place(rules, each.after) == place]


def days_in(state: State, month: int) -> int:
    """Until the next month begins."""
    return month_length(state, month) + len(festivals_after(state, month))


def year_length(rules: CalendarRules) -> int:
    """Without a leap day."""
    return sum(usual_length(rules, place) for place in range(len(rules.months))) + len(rules.festivals)


def today(state: State) -> Clock:
    """T2: closing a month brings the date to the next one's first day, unless it is already later."""
    clock = state.find(Clock)
    if clock is None or clock.month < now(state):
        return Clock(now(state))
    return Clock(clock.month, min(clock.day, days_in(state, clock.month)), clock.hour)


def next_morning(state: State, clock: Clock) -> Clock:
    return (
        Clock(clock.month, clock.day + 1)
        if clock.day < days_in(state, clock.month)
        else Clock(clock.month + 1)
    )


def festival_on(state: State, clock: Clock) -> Festival | None:
    past_end = clock.day - month_length(state, clock.month)
    return festivals_after(state, clock.month)[past_end - 1] if past_end > 0 else None


def day_number(state: State, clock: Clock, festivals: bool = True) -> int:
    """The days that have passed since year 1 began."""
    rules, (year, place) = state.get(CalendarRules), year_and_month(state, clock.month)
    a_year = year_length(rules) - len(rules.festivals) * (not festivals)
    leaps = (year - 1) // rules.leap_every if rules.leap_every else 0
    length = days_in if festivals else month_length
    this_year = sum(length(state, month) for month in range(clock.month - place, clock.month))
    return (year - 1) * a_year + leaps + this_year + clock.day - 1


def weekday(state: State, clock: Clock) -> Text | None:
    week = state.get(CalendarRules).week
    if not week or festival_on(state, clock):
        return None
    return week[day_number(state, clock, festivals=False) % len(week)]


def moon_phases(state: State, clock: Clock) -> list[tuple[Moon, str]]:
    """Each moon with the nearest of the `PHASES`."""

    def phase(moon: Moon) -> str:
        age, cycle = (day_number(state, clock) + moon.age) * HOURS_A_DAY, moon.days * HOURS_A_DAY + moon.hours
        return PHASES[(2 * age * len(PHASES) + cycle) // (2 * cycle) % len(PHASES)]

    return [(moon, phase(moon)) for moon in state.get(CalendarRules).moons]


def day_name(state: State, clock: Clock) -> Text | Message:
    """Without the year."""
    if festival := festival_on(state, clock):
        return festival.name
    return msg("calendar.day", day=clock.day, month=month_name(state, year_and_month(state, clock.month)[1]))


def full_date(state: State, clock: Clock) -> Message:
    if festival := festival_on(state, clock):
        year, era = year_and_month(state, clock.month)[0], era_of(state)
        key = "calendar.festival_of_era" if era else "calendar.festival"
        return msg(key, name=festival.name, year=year, era=era or "")
    return msg("calendar.day_of", day=clock.day, date=date(state, clock.month))


class YearShape(NamedTuple):
    """A year of twelve months to start from."""

    month_days: tuple[int, ...]
    moon: Moon
    leap_every: int = 0
    festivals: tuple[Festival, ...] = ()
    week: tuple[Text, ...] = EARTH_WEEK


_FEASTS = (
    Festival(Text("Feast of Sowing", "Праздник сева"), 3),
    Festival(Text("Longest Day", "Долгий день"), 6),
    Festival(Text("Feast of Sheaves", "Праздник снопов"), 9),
    Festival(Text("Day of Remembrance", "День памяти"), 10),
    Festival(Text("Longest Night", "Долгая ночь"), 12),
)
YEAR_SHAPES = {
    "earth": YearShape(EARTH_MONTHS, EARTH_MOON, leap_every=4),
    "thirty": YearShape((30,) * 12, Moon(EARTH_MOON.name, 30)),
    "twenty_eight": YearShape((28,) * 12, Moon(EARTH_MOON.name, 28)),
    "festivals": YearShape((30,) * 12, EARTH_MOON, festivals=_FEASTS),
}
