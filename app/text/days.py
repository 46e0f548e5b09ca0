"""The day of a campaign with a party, in words."""

from app.text.phrases import joined
from app.text.words import say, tr
from rules.core.calendar import date, now
from rules.core.days import full_date, moon_phases, today, weekday
from rules.core.state import State
from rules.travel.records import parties, weather_today


def date_text(state: State) -> str:
    """T1: to the day only where there is a party."""
    return say(full_date(state, today(state)) if parties(state) else date(state, now(state)))


def sky_text(state: State) -> str:
    """The day of the week, the weather and the moons."""
    clock, weather = today(state), weather_today(state)
    moons = (tr(f"moon.{phase}", name=moon.name) for moon, phase in moon_phases(state, clock))
    return joined([say(weekday(state, clock) or ""), say(weather.name) if weather else "", *moons])
