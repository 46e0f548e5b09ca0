"""T3 to T7."""

import pytest

from rules.campaign.house_rules import ChangeRules
from rules.campaign.journeys import MakeCamp, Travel, TravelOn
from rules.campaign.resizing import ResizeMap
from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.hexmap.edits import DrawEdgeRiver, DrawLine, PaintTerrain
from rules.hexmap.records import MapRules
from rules.hexmap.terrains import WriteTerrain
from rules.house.rule_set import rule_set_of
from rules.travel.crossings import crossing_hours, find_route, itinerary
from rules.travel.parties import DisbandParty, EditParty, FormParty, PlaceParty, SetPace
from rules.travel.records import Journey, Member, Party, journey_of, speed_of
from tests.support.house import changed
from tests.support.travel import START, east, halts, party, set_out, when
from tests.support.words import render


def hours(table, step=1):
    return crossing_hours(table.state, party(table), east(step - 1), east(step), None).value


def test_t3_a_party_goes_at_its_slowest_member_s_speed_and_parties_share_the_clock(new_table):
    table = set_out(new_table, speed=20)
    table.do(FormParty("Outriders", east(3)))
    assert [speed_of(table.state, each) for each in table.state.all(Party)] == [20, 30]
    table.do(Travel(2, east(4)))
    table.do(Travel(1, east(1)))
    assert when(table) == (2, 5)
    table.refused(EditParty(1, "The Lanterns", (Member("Statue", 0),)), "out_of_range")
    table.refused(EditParty(1, " "), "no_name")
    table.refused(ResizeMap(west=-5), "crop_cuts")
    table.do(Travel(2, east(6), most=1))
    table.do(DisbandParty(2))
    assert (len(table.state.all(Party)), table.state.all(Journey)) == (1, ())


def test_t4_the_published_hours(new_table):
    table = set_out(new_table, "plains", "forest")
    found = []
    for speed in (15, 20, 30, 40, 50, 1000):
        table.do(EditParty(1, "The Lanterns", (Member("Smith", speed),)))
        found.append((hours(table, 1), hours(table, 2)))
    assert found == [(11, 16), (8, 12), (5, 8), (4, 6), (3, 5), (1, 1)]


@pytest.mark.parametrize(
    ("speed", "line", "total"), [(30, "", 26), (20, "", 40), (30, "road", 17), (30, "trail", 17)]
)
def test_t4_the_route_s_hours_are_those_that_are_spent(new_table, speed, line, total):
    table = set_out(new_table, "plains", "plains", "forest", "hills", speed=speed, ground="water")
    if line:
        table.do(DrawLine(tuple(map(east, range(5))), line))
    plan = itinerary(table.state, party(table), find_route(table.state, party(table), east(4)))
    done = table.do(Travel(1, east(4)))
    day, hour = when(table)
    assert (plan.hours.value, plan.nights) == (total, day - 1) and (day - 1) * 8 + hour == total
    assert tuple(entry.amount for entry in done.entries) == plan.hours.parts
    table.undo()
    assert (party(table).hex, when(table)) == (START, (1, 0))


def test_t4_a_road_counts_only_where_it_links_the_two_hexes(new_table):
    table = set_out(new_table, "swamp", miles=25)
    for hex in (START, east(1)):
        table.do(DrawLine((hex, hex.neighbour(1)), "road"))
    assert hours(table) == 17
    table.do(DrawLine((START, east(1)), "road"))
    assert hours(table) == 11
    table.do(ChangeRules(changed({"travel.highways": True}, rule_set_of(table.state))))
    assert hours(table) == 8


def test_t4_a_terrain_of_the_gm_s_goes_by_its_name_or_by_what_it_counts_as(new_table):
    table, found = set_out(new_table), []
    table.do(DrawLine((START, east(1)), "road"))
    for name, counts_as in (("Джунгли", "forest"), ("Dunes", "desert"), ("Heath", "")):
        table.do(WriteTerrain(Text(name, name), "#448844", counts_as))
        table.do(PaintTerrain((east(1),), table.state.get(MapRules).terrains[-1].id))
        found.append(hours(table))
    assert found == [5, 8, 4]


def test_the_route_is_the_quickest_and_not_the_shortest(new_table):
    table = set_out(new_table, "mountains", "mountains", "mountains", "plains")
    road = (START, Hex(2, 4), Hex(3, 4), Hex(4, 4), Hex(5, 4), east(4))
    table.do(DrawLine(road, "road"))
    assert find_route(table.state, party(table), east(4)) == road[1:]
    table.refused(Travel(1, START), "party_is_here")
    table.refused(Travel(1, Hex(99, 99)), "off_map")
    table.refused(TravelOn(1), "no_goal")


def test_t5_an_unfinished_crossing_goes_on_in_the_morning(new_table):
    table = set_out(new_table, "forest", miles=25, encounters=True, entering_chance=0)
    table.do(Travel(1, east(1)), 1)
    assert (party(table).hex, when(table), journey_of(table.state, 1).crossing.spent) == (START, (1, 8), 8)
    assert itinerary(table.state, party(table), (east(1),)).hours.value == 9
    table.do(MakeCamp(1))
    table.do(Travel(1, east(1)), 100)
    assert (party(table).hex, when(table)) == (east(1), (3, 1))


def test_t5_each_forced_hour_shows_its_dc(new_table):
    table = set_out(new_table, "plains", miles=25)
    table.refused(SetPace(1, forced=17), "out_of_range")
    table.do(SetPace(1, forced=4))
    done = table.do(Travel(1, east(1)))
    assert [entry.message.args["dc"] for entry in done.entries[:-1]] == [12, 14, 16]
    assert when(table) == (1, 11)


def test_t6_a_river_takes_an_hour_more_unless_a_road_bridges_it(new_table):
    table = set_out(new_table)
    table.do(DrawEdgeRiver(((START, 0),)))
    table.do(DrawLine((east(2).neighbour(1), east(2), east(3)), "river"))
    assert [hours(table, step) for step in (1, 2, 3, 4)] == [6, 6, 5, 5]
    table.do(DrawLine((START, east(1), east(2)), "trail"))
    assert [hours(table, step) for step in (1, 2)] == [5, 5]
    table.do(DrawLine((START, east(1), east(2)), "road"))
    assert [hours(table, step) for step in (1, 2)] == [4, 4]


def test_t6_open_water_needs_a_boat_with_its_own_miles(new_table):
    table = set_out(new_table, "water", "plains", ground="water")
    table.do(PaintTerrain((START,), "plains"))
    table.refused(Travel(1, east(1)), "needs_boat")
    table.refused(Travel(1, east(2)), "no_way_on_foot")
    found = []
    for boat in ("raft", "keelboat", "rowboat", "ship"):
        table.do(SetPace(1, boat))
        found.append(hours(table))
    assert found == [19, 10, 6, 2]
    table.do(Travel(1, east(2), most=1))
    table.refused(SetPace(1), "afloat", rule="T6")
    table.do(TravelOn(1))
    table.do(SetPace(1))
    assert when(table) == (1, 7)


def test_t6_a_boat_follows_a_river_where_that_is_quicker(new_table):
    table = set_out(new_table, "swamp")
    table.do(DrawLine((START, east(1)), "river"))
    for boat, expected in (("raft", 8), ("rowboat", 6)):
        table.do(SetPace(1, boat))
        assert hours(table) == expected


def test_a_way_that_has_been_flooded_stops_the_party(new_table):
    table = set_out(new_table)
    table.do(Travel(1, east(3), most=1))
    table.do(PaintTerrain((east(2),), "water"))
    table.do(TravelOn(1))
    assert (party(table).hex, halts(table)) == (east(1), ["blocked"])
    table.do(PlaceParty(1, east(5)))
    assert (party(table).trail, halts(table)) == ((), [])


def test_t7_foraging_halves_the_speed_and_the_sum_says_so(new_table):
    table = set_out(new_table)
    table.do(SetPace(1, foraging=True))
    amount = table.do(Travel(1, east(1))).entries[0].amount
    assert amount.value == 11 == sum(part.exact for part in amount.parts)
    assert [render(part.label) for part in amount.parts] == [
        "12 miles at a speed of 30 feet",
        "Plains, trackless: pace 75%",
        "Foraging: speed 50%",
        "To a whole hour",
    ]


def test_a_crossing_that_would_take_years_is_broken_off(new_table):
    table = set_out(new_table, speed=1, miles=1_000_000)
    table.do(Travel(1, east(1)))
    assert halts(table) == ["long"]
