"""T8 to T13."""

from fractions import Fraction
from math import prod

import pytest

from rules.campaign.journeys import ExploreHex, MakeCamp, Travel, TravelOn
from rules.campaign.players import players_entries, players_view
from rules.core.hexes import Hex
from rules.hexmap.edits import DrawLine, PaintTerrain
from rules.hexmap.fog import Fog, fog_at
from rules.hexmap.grid import Grid
from rules.hexmap.records import marked
from rules.key.records import HexSite, RollTable, TableEntry
from rules.key.sites import ClearSite, WriteSite
from rules.key.tables import WriteTable
from rules.travel.exploring import exploring_hours
from rules.travel.parties import EditParty, PlaceParty, SetPartyRight
from rules.travel.records import Journey, Party, journey_of, weather_today
from tests.support.kingdom import Crown
from tests.support.table import keys
from tests.support.travel import START, east, halts, party, set_out, when
from tests.support.words import render

LANDS = ("plains", "hills", "forest", "swamp", "mountains")


def write(table, hex, title, **fields):
    table.do(WriteSite(HexSite(0, hex, title, **fields)))


def found(table):
    return [site.title for site in table.state.all(HexSite) if site.found]


def seen(table):
    return {hex for hex in table.state.get(Grid).hexes() if fog_at(table.state, hex)}


@pytest.mark.parametrize(("revised", "days"), [(False, 11), (True, 9)])
def test_t8_the_days_of_five_kinds_of_land(new_table, revised, days):
    table = set_out(new_table, *LANDS, revised_efforts=revised)
    for step in range(1, 6):
        table.do(PlaceParty(1, east(step)))
        table.do(ExploreHex(1))
    assert when(table) == (days, 8)


@pytest.mark.parametrize(("speed", "usual", "difficult"), [(10, 4, 4), (29, 3, 4), (30, 2, 3), (90, 1, 1)])
def test_t8_a_speed_between_columns_uses_the_slower_and_so_does_a_difficult_hex(
    new_table, speed, usual, difficult
):
    table = set_out(new_table, speed=speed, ground="forest")
    assert exploring_hours(table.state, party(table)).value == usual * 8
    write(table, START, "Windfall", difficult=True)
    assert exploring_hours(table.state, party(table)).value == difficult * 8


def test_t8_progress_is_kept_if_the_party_leaves(new_table):
    table = set_out(new_table, ground="mountains", encounters=True, entering_chance=0)
    assert keys(table.do(ExploreHex(1), 1))[-1] == "exploring_left"
    table.do(Travel(1, east(1)))
    table.do(Travel(1, START), 99)
    assert exploring_hours(table.state, party(table)).value == 16 and not marked(
        table.state, START, "explored"
    )
    table.do(ExploreHex(1), 99, 99, 99)
    assert when(table) == (5, 8) and marked(table.state, START, "explored")


def test_t9_the_fog_lifts_round_the_party_and_farther_from_high_ground(new_table):
    table = set_out(new_table, "forest", "hills")
    table.do(Travel(1, east(1)))
    assert seen(table) == {*START.within(1), *east(1).within(1)}
    table.do(Travel(1, east(2)))
    assert seen(table) == {*START.within(1), *east(2).within(2)}
    assert {fog_at(table.state, hex) for hex in seen(table)} == {Fog.SEEN}


def test_t9_an_explored_hex_is_cleared_unless_a_danger_stands_in_it(new_table):
    table = set_out(new_table)
    assert render(table.do(ExploreHex(1)).entries[0].message).endswith("100 XP")
    assert marked(table.state, START, "cleared") and keys(table.do(ExploreHex(1))) == ["hex_searched"]
    write(table, east(1), "A lair", danger=True)
    table.do(Travel(1, east(1)))
    table.do(ExploreHex(1))
    assert (marked(table.state, east(1), "explored"), marked(table.state, east(1), "cleared")) == (
        True,
        False,
    )
    table.do(ClearSite(1))
    assert marked(table.state, east(1), "cleared")


def test_t10_each_kind_of_site_is_found_in_its_own_way(new_table):
    table = set_out(new_table)
    table.do(EditParty(1, "The Lanterns", search=4))
    write(table, east(1), "Tower", finding="landmark")
    write(table, east(1), "Well")
    write(table, east(1), "Vault", finding="hidden", skill="Lore", dc=18)
    table.do(Travel(1, east(3)))
    assert (party(table).hex, found(table), halts(table)) == (east(1), ["Tower"], ["site"])
    failed = table.do(ExploreHex(1), 13)
    assert (found(table), table.asked[0].odds, when(table)) == (["Tower", "Well"], Fraction(7, 20), (2, 5))
    assert "Lore" in repr(failed.entries) and "Vault" not in repr(
        players_entries(table.state, failed.entries)
    )
    table.do(ExploreHex(1), 14)
    assert (found(table), when(table)) == (["Tower", "Well", "Vault"], (3, 5))


def test_t11_entering_a_hex_and_staying_two_days(new_table):
    table = set_out(new_table, encounters=True)
    table.do(Travel(1, east(1)), 6)
    rolls = table.asked
    table.do(MakeCamp(1, 2), 16, 100)
    assert round(float(1 - prod(1 - roll.odds for roll in rolls + table.asked)), 3) == 0.314


def test_t11_an_encounter_stops_the_march_and_comes_from_the_terrain_s_table(new_table):
    table = set_out(new_table, "forest", "forest", ground="water", encounters=True)
    for name, terrain in (("Wolves", "forest"), ("Nomads", "plains")):
        entries = (TableEntry(name, "Eyes in the dark.", "They are starving."),)
        table.do(WriteTable(RollTable(0, name, entries, "encounter", (terrain,))))
    done = table.do(Travel(1, east(2)), 5)
    (halt,) = journey_of(table.state, 1).halts
    assert (party(table).hex, halt.title, halt.gm_text) == (east(1), "Wolves", "They are starving.")
    assert "Wolves" not in repr(players_entries(table.state, done.entries))
    assert players_view(table.state).all(Journey) == ()
    table.do(TravelOn(1), 16, 6)
    assert (party(table).hex, halts(table)) == (east(2), [])


def test_t11_the_chance_is_halved_in_a_claimed_hex(new_table):
    table = set_out(new_table, systems=("travel", "kingdom"), encounters=True)
    Crown(table, hexes=[east(1)])
    table.do(Travel(1, east(1)), 3)
    assert table.asked[0].passing == (1, 2)
    table.do(MakeCamp(1), 7)
    assert (table.asked[0].odds, halts(table), when(table)) == (Fraction(7, 100), ["encounter"], (1, 5))


@pytest.mark.parametrize(
    ("face", "expected"), [(10, ["hazard"]), (11, ["encounter"]), (50, ["encounter"]), (51, [])]
)
def test_t11_the_revision_rolls_once_a_day(new_table, face, expected):
    table = set_out(new_table, encounters=True, revised_encounters=True)
    table.do(Travel(1, east(1)))
    table.do(MakeCamp(1), face)
    assert halts(table) == expected


def test_t12_each_morning_has_its_weather(new_table):
    table, days = set_out(new_table, weather=True), []
    for face in (70, 71, 80, 81, 90, 91, 99, 100):
        table.do(MakeCamp(1), face)
        days.append(weather_today(table.state).id)
    assert days == ["fair", "harsh", "harsh", "wet", "wet", "storm", "storm", "tempest"]


def test_t12_a_storm_doubles_a_crossing_begun_that_day_and_no_other(new_table):
    table = set_out(new_table, weather=True)
    assert table.do(Travel(1, east(1)), 95, 1).entries[-1].amount.value == 10
    table.do(Travel(1, east(2)))
    assert table.do(Travel(1, east(3)), 95).entries[-1].amount.value == 5
    assert when(table) == (3, 4)


@pytest.fixture
def lost(new_table):
    """It meant to go east through the forest, and went south-east."""
    table = set_out(new_table, ground="forest", getting_lost=True)
    table.do(Travel(1, east(3), most=1), 15, 1)
    return table


def test_t13_the_guide_rolls_only_in_trackless_land_that_has_a_dc(new_table):
    table, dcs = set_out(new_table, *LANDS, "forest", ground="plains", getting_lost=True), []
    table.do(EditParty(1, "The Lanterns", guide=2))
    table.do(DrawLine((east(5), east(6)), "trail"))
    for step, dice in enumerate(((), (8,), (14,), (9,), (10,), ()), 1):
        table.do(Travel(1, east(step)), *dice)
        dcs += [roll.target.value for roll in table.asked]
    assert (dcs, party(table).hex, party(table).believed) == ([10, 16, 11, 12], east(6), ())


def test_t13_the_players_see_where_they_believe_they_are_and_lift_no_fog(lost):
    done = lost.do(TravelOn(1, most=1), 16)
    assert (party(lost).hex, seen(lost)) == (Hex(3, 4), set(START.within(1)))
    known = players_view(lost.state).get(Party, 1)
    assert (known.hex, known.trail, known.believed) == (east(2), (START, east(1)), ())
    (line,) = players_entries(lost.state, done.entries)
    assert (line.hex, line.message.args["hex"], line.amount) == (east(2), east(2), None)
    lost.refused(ExploreHex(1), "lost", rule="T13")


@pytest.mark.parametrize("by", ["landmark", "road", "gm"])
def test_t13_what_sets_a_party_right(lost, by):
    if by == "landmark":
        write(lost, Hex(3, 4), "Tower", finding="landmark")
    elif by == "road":
        lost.do(DrawLine((Hex(3, 4), Hex(3, 5)), "road"))
    lost.do(TravelOn(1, most=1), 16)
    if by == "gm":
        lost.do(SetPartyRight(1))
    assert players_view(lost.state).get(Party, 1) == party(lost) and party(lost).hex == Hex(3, 4)
    assert seen(lost) >= set(Hex(3, 4).within(1)) and journey_of(lost.state, 1).route == ()
    lost.refused(SetPartyRight(1), "not_lost")


def test_t13_a_lost_party_is_turned_aside_by_water(lost):
    lost.do(PaintTerrain((Hex(3, 4),), "water"))
    lost.do(TravelOn(1, most=1), 1)
    assert (party(lost).hex, party(lost).supposed) == (Hex(2, 5), east(2))
