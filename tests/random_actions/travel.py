from msgspec.structs import replace

from rules.campaign import journeys
from rules.campaign.calendars import ShapeCalendar
from rules.core.calendar import CalendarRules
from rules.core.days import YEAR_SHAPES
from rules.hexmap.grid import Grid
from rules.travel import parties
from rules.travel.crossings import itinerary
from rules.travel.exploring import exploring_hours
from rules.travel.records import Member, Party, journey_of
from rules.travel.ruleset import figures
from tests.random_actions.picker import makes
from tests.support.travel import lose_a_party


def prepare(table):
    table.do(parties.FormParty("The Lanterns", table.state.get(Grid).hex_at(3, 3)))
    lose_a_party(table.session, table.state.get(Grid).hex_at(6, 0))


def breakdowns(state):
    for party in state.all(Party):
        yield exploring_hours(state, party)
        yield itinerary(state, party, journey_of(state, party.id).route).hours


@makes(Member)
def _member(pick):
    return Member(pick.text(), pick.number(20, 50))


def _pace(pick):
    boat = pick.text("", *(row.id for row in figures(pick.state).boats))
    return pick.make(parties.SetPace, boat=boat, forced=pick.number(0, 3))


def _calendar(pick):
    shape = pick.one(YEAR_SHAPES.values())
    rules = replace(pick.state.get(CalendarRules), month_days=shape.month_days, festivals=shape.festivals)
    year, month, day = pick.number(1, 5), pick.number(0, 11), pick.number(1, 31)
    return ShapeCalendar(year, month, (), pick.number(0, 31), day, pick.number(0, 9), pick.one((None, rules)))


GENERATORS = {parties.SetPace: _pace, ShapeCalendar: _calendar}
WEIGHTS = {journeys.Travel: 3, parties.DisbandParty: 0.3, ShapeCalendar: 0.5}
