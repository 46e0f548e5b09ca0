"""T1 and T2."""

import datetime
from random import Random

import pytest
from msgspec.structs import replace

from app.dice import AppDice
from rules.campaign.calendars import ShapeCalendar
from rules.campaign.journeys import MakeCamp, Travel, TravelOn, turns_owed
from rules.campaign.month import AdvanceMonth, EndYear
from rules.core.actions import Done
from rules.core.calendar import CalendarRules, Festival, Moon, now
from rules.core.dates import ChooseSystems, SetCalendar
from rules.core.days import (
    YEAR_SHAPES,
    Clock,
    day_number,
    full_date,
    moon_phases,
    today,
    weekday,
    year_length,
)
from rules.core.messages import Text
from rules.core.systems import Systems
from rules.travel.parties import FormParty
from tests.support.court import Court
from tests.support.kingdom import Crown
from tests.support.table import keys
from tests.support.travel import START, east, halts, party, set_out, when
from tests.support.words import render

FEAST = Festival(Text("Lantern Night", "Ночь фонарей"), 1)


def shaped(table, year=1, month=0, day=1, **shape):
    table.do(ShapeCalendar(year, month, day=day, shape=replace(table.state.get(CalendarRules), **shape)))


def dated(table, language="en"):
    return render(full_date(table.state, today(table.state)), language)


def ruled(new_table, turn_day=0):
    table = set_out(new_table, systems=("travel", "kingdom"))
    Crown(table)
    table.do(SetCalendar(1, 0, turn_day=turn_day))
    return table


def test_t1_the_usual_calendar_is_earth_s(new_table):
    state = set_out(new_table).state
    for year, month, day in ((1, 1, 1), (4, 2, 29), (4, 3, 1), (5, 1, 1), (99, 12, 31)):
        clock, real = Clock((year - 1) * 12 + month - 1, day), datetime.date(year, month, day)
        assert day_number(state, clock) == real.toordinal() - 1
        assert weekday(state, clock) == state.get(CalendarRules).week[real.weekday()]


def test_t1_a_festival_stands_outside_the_months_and_the_week(new_table):
    table = set_out(new_table)
    week = (Text("Sun", "Sun"), Text("Moon", "Moon"), Text("Star", "Star"))
    shaped(table, 4712, day=10, month_days=(10,), festivals=(FEAST,), week=week, era=Text("AF", "от О."))
    days = []
    for _ in range(3):
        days.append((dated(table), weekday(table.state, today(table.state))))
        table.do(MakeCamp(1))
    assert [date for date, _ in days] == ["10 January 4712 AF", "Lantern Night 4712 AF", "1 February 4712 AF"]
    assert days[1][1] is None and week.index(days[2][1]) == (week.index(days[0][1]) + 1) % 3
    assert dated(table, "ru") == "Февраль 4712 года от О., 2-е"


def test_t1_moons_wax_and_wane_through_festivals_too(new_table):
    table = set_out(new_table)
    moons = (Moon(Text("Near", "Near"), 8), Moon(Text("Far", "Far"), 16, age=8))
    shaped(table, month_days=(3,), festivals=(FEAST,), moons=moons)
    assert [phase for _, phase in moon_phases(table.state, today(table.state))] == ["new", "full"]
    table.do(MakeCamp(1, 4))
    assert [phase for _, phase in moon_phases(table.state, today(table.state))] == ["full", "last_quarter"]


def test_t1_the_shipped_shapes(table):
    usual = table.state.get(CalendarRules)
    shapes = (
        replace(usual, month_days=each.month_days, festivals=each.festivals) for each in YEAR_SHAPES.values()
    )
    assert list(map(year_length, shapes)) == [365, 360, 336, 365]


def test_t1_a_day_that_the_month_lacks_is_refused_and_a_shorter_month_keeps_the_date_within_it(new_table):
    table = set_out(new_table)
    table.refused(ShapeCalendar(1, 1, day=29), "no_such_day")
    table.refused(
        ShapeCalendar(1, 0, shape=replace(table.state.get(CalendarRules), month_days=(0,))), "bad_rules"
    )
    table.do(ShapeCalendar(4, 1, day=29, hour=3))
    assert when(table) == (29, 3)
    table.do(SetCalendar(1, 0))
    assert dated(table) == "1 January, year 1"


def test_travel_brings_the_map_and_is_off_unless_it_is_chosen(table):
    table.refused(FormParty("The Lanterns", START), "no_travel")
    table.do(ChooseSystems(("travel",)))
    assert table.state.get(Systems).on == ("map", "travel")


@pytest.mark.parametrize(("turn_day", "day"), [(0, 31), (15, 15), (40, 31)])
def test_t2_the_party_stops_on_the_day_of_the_turn(new_table, turn_day, day):
    table = ruled(new_table, turn_day)
    assert "turn_due" in keys(table.do(MakeCamp(1, 60)))
    assert (when(table), halts(table), turns_owed(table.state), now(table.state)) == (
        (day, 0),
        ["turn"],
        1,
        0,
    )
    close_month(table)
    assert (dated(table), turns_owed(table.state)) == ("1 February, year 1", 0)


def close_month(table, action=None):
    assert isinstance(table.perform(action or AdvanceMonth(), AppDice(Random(1))), Done)


def test_t2_the_party_may_go_on_and_the_months_are_owed(new_table):
    table = ruled(new_table)
    table.do(ShapeCalendar(1, 0, day=30))
    table.do(Travel(1, east(3)))
    assert (halts(table), party(table).hex) == (["turn"], east(1))
    table.do(TravelOn(1))
    table.do(MakeCamp(1, 60))
    table.do(MakeCamp(1, 5))
    assert (dated(table), turns_owed(table.state), party(table).hex) == ("5 March, year 1", 2, east(3))
    assert not table.do(ShapeCalendar(1, 2, day=5)).changes
    table.do(ShapeCalendar(1, 2, day=6))
    for owed in (1, 0):
        close_month(table)
        assert (dated(table), turns_owed(table.state)) == ("6 March, year 1", owed)


def test_t2_a_festival_gives_no_turn(new_table):
    table = ruled(new_table)
    shaped(table, month_days=(5,), festivals=(FEAST,))
    for date, owed in (("5 January, year 1", 1), ("5 February, year 1", 2)):
        table.do(MakeCamp(1, 60))
        assert (dated(table), turns_owed(table.state)) == (date, owed)


def test_t2_with_no_kingdom_the_months_turn_by_themselves_and_a_court_s_year_waits(new_table):
    table = set_out(new_table, systems=("travel", "court"))
    Court(table, "Lorne")
    table.do(MakeCamp(1, 400))
    assert (dated(table), halts(table), now(table.state)) == ("31 December, year 1", ["turn"], 11)
    table.do(MakeCamp(1, 40))
    assert (now(table.state), turns_owed(table.state)) == (11, 1)
    close_month(table, EndYear())
    table.do(MakeCamp(1))
    assert (dated(table), now(table.state), turns_owed(table.state)) == ("10 February, year 2", 13, 0)
