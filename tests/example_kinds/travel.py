from rules.campaign.calendars import ShapeCalendar
from rules.campaign.journeys import ExploreHex, MakeCamp, Travel
from rules.core.calendar import CalendarRules, year_and_month
from rules.core.days import Clock, day_number, today
from rules.core.messages import Text
from rules.core.records import find_row
from rules.hexmap.edits import DrawLine, PaintTerrain
from rules.hexmap.records import MapRules, marked
from rules.hexmap.terrains import WriteTerrain
from rules.travel.ruleset import figures
from tests.example_kinds import play
from tests.support.travel import START, east, party, set_out


def _paint(table, hex, terrain):
    """The GM adds a terrain that the map does not ship, such as jungle."""
    if not find_row(table.state.get(MapRules).terrains, terrain):
        table.set_up(WriteTerrain(Text(terrain, terrain), "#4f8f5f"))
    table.set_up(PaintTerrain((hex,), terrain))


def _days_so_far(table):
    return day_number(table.state, today(table.state)) - day_number(table.state, Clock()) + 1


def march(new_table, dice, miles, speed, path, road=False):
    table = set_out(new_table, *["plains"] * len(path), speed=speed, miles=miles)
    hexes = [east(step) for step in range(1, len(path) + 1)]
    for hex, terrain in zip(hexes, path, strict=True):
        _paint(table, hex, terrain)
    if road:
        table.set_up(DrawLine((START, *hexes), "road"))
    for hex in hexes:
        play(table, Travel(1, hex), dice)
    assert [*party(table).trail, party(table).hex] == [START, *hexes]
    day = _days_so_far(table)
    return {"hours": (day - 1) * figures(table.state).day_hours + today(table.state).hour, "day": day}


def explore(new_table, dice, terrain, speed):
    table = set_out(new_table, speed=speed)
    _paint(table, START, terrain)
    play(table, ExploreHex(1), dice)
    assert marked(table.state, START, "explored")
    return {"days": _days_so_far(table)}


def wait(new_table, dice, months, leap_every, leap_month, days, start):
    table, (year, month, day) = set_out(new_table), start
    names = tuple(Text(f"Month {n}", f"Месяц {n}") for n in range(1, len(months) + 1))
    shape = CalendarRules(names, 1, tuple(months), leap_every=leap_every, leap_month=leap_month)
    table.set_up(ShapeCalendar(year, month - 1, day=day, shape=shape))
    while days:
        play(table, MakeCamp(1, min(days, 1000)), dice)
        days -= min(days, 1000)
    year, place = year_and_month(table.state, today(table.state).month)
    return {"year": year, "month": place + 1, "day": today(table.state).day}


PLAYERS = {"travel.march": march, "travel.explore": explore, "travel.wait": wait}
