"""Scenes for travel's figures, and for the calendar's days."""

from functools import cache

from rules.campaign.calendars import ShapeCalendar
from rules.campaign.journeys import ExploreHex, MakeCamp, Travel
from rules.core.days import Clock, day_number, full_date, moon_phases, weekday
from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.core.realms import Realm
from rules.hexmap.edits import DrawEdgeRiver, DrawLine, PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import STANDARD_TERRAINS, MapRules
from rules.hexmap.terrains import WriteTerrain
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes
from rules.travel.crossings import crossing_hours
from rules.travel.exploring import exploring_hours
from rules.travel.parties import EditParty, FormParty, SetPace
from rules.travel.records import Member, Party
from tests.figures.play import Play, scene

HERE, THERE = Hex(3, 2), Hex(4, 2)


@cache
def _world():
    play = Play().begin()
    assert THERE in play.state.get(Grid)
    play.do(FormParty("The Lanterns", HERE))
    return play.state


def _paint(play, terrain):
    if terrain not in STANDARD_TERRAINS:
        play.do(WriteTerrain(Text(terrain, terrain), "#448844"))
        terrain = play.state.get(MapRules).terrains[-1].id
    play.do(PaintTerrain((HERE, THERE), terrain))


def _hours(play):
    party = play.state.get(Party, 1)
    return crossing_hours(play.state, party, HERE, THERE, None), exploring_hours(play.state, party)


@scene("travel.countries")
def countries(play, row):
    for terrain in (row.id, "hills" if row.id == "plains" else "plains"):
        play.enter(_world())
        _paint(play, terrain)
        yield _hours(play), play.preview(Travel(1, THERE), lucky=False)
        play.do(DrawLine((HERE, THERE), "road"))
        yield _hours(play)


@scene("travel.exploring")
def speeds(play, _):
    for terrain in ("plains", "forest", "mountains"):
        play.enter(_world())
        _paint(play, terrain)
        for speed in (15, 20, 29, 30, 40, 49, 50):
            play.do(EditParty(1, "The Lanterns", (Member("Smith", speed),)))
            yield _hours(play)


@scene("travel.boats")
def boats(play, row):
    play.enter(_world())
    _paint(play, "water")
    play.do(SetPace(1, row.id))
    yield _hours(play)


@scene("travel.weathers")
def weathers(play, row):
    for face in (row.least, row.least - 1 or 71):
        play.enter(_world())
        yield play.attempt(MakeCamp(1), 100, face), play.attempt(Travel(1, THERE), lucky=False)


@scene("travel")
def a_day_out(play, _):
    play.enter(_world())
    yield play.attempt(MakeCamp(1), 10)
    play.enter(_world())
    _paint(play, "hills")
    play.do(DrawEdgeRiver(((HERE, 0),)))
    play.do(SetPace(1, foraging=True, forced=2))
    yield _hours(play)
    done = play.preview(Travel(1, THERE), lucky=False)
    yield done, [list(entry.message.args.values()) for entry in done[2]]
    play.attempt(ExploreHex(1), lucky=False)
    yield [entry.message.args.get("n") for entry in play.outcome.entries]
    play.do(DrawLine((HERE, THERE), "road"))
    yield _hours(play)
    play.set_up(FoundKingdom("Marchland", ("economy", "loyalty"), 50))
    play.set_up(AssignHexes(play.state.all(Realm)[0].id, (HERE,)))
    yield play.preview(Travel(1, THERE), lucky=False)


@scene("calendar")
def days(play, _):
    play.enter(_world())
    for clock in (Clock(month) for month in (*range(14), 38, 50, 1200)):
        phases = [phase for _, phase in moon_phases(play.state, clock)]
        yield day_number(play.state, clock), weekday(play.state, clock), phases, full_date(play.state, clock)
    yield [moon_phases(play.state, Clock(0, day))[0][1] for day in range(1, 9)]
    yield play.attempt(ShapeCalendar(4, 1, day=29))
