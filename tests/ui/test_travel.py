"""The party, in the window."""

from collections import Counter

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from app.ui.map.travel.march import Marcher
from app.ui.shell.commands.players import players_window
from rules.campaign.calendars import ShapeCalendar
from rules.campaign.journeys import Travel
from rules.core.calendar import CalendarRules, now
from rules.core.dates import ChooseSystems
from rules.core.days import today, year_length
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.fog import Fog, fog_at
from rules.hexmap.records import marked, owner_of
from rules.key.records import HexSite, RollTable, TableEntry
from rules.key.sites import WriteSite
from rules.key.tables import WriteTable
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import FillOffices
from rules.kingdom.grants import AssignHexes
from rules.travel.parties import FormParty
from rules.travel.records import Party, speed_of
from tests.support.travel import lose_a_party
from tests.ui import faults
from tests.ui.driver import RIGHT, SHIFT

CALM = [50] * 60  # fair weather, and no encounter


@pytest.fixture
def afoot(gm):
    """A party at (3, 4) on plains, 11 hours a hex."""
    gm.begin()
    gm.arrange(ChooseSystems(("travel",)), FormParty("Lanterns", gm.hex(3, 4)))
    gm.dice.faces = list(CALM)
    gm.press("Z")
    return gm


def party(gm, number=1):
    return gm.state.get(Party, number)


def go(gm, place):
    gm.click_hex(place)
    gm.wait(lambda: not Marcher.of(gm.game).under_way)


def differing(one, other):
    """The pixels that differ by more than smoothing does."""
    a, b = (np.frombuffer(each.constBits(), np.uint8).astype(int) for each in (one, other))
    return np.count_nonzero(abs(a - b) > 24)


def told(gm):
    gm.wait(lambda: not players_window(gm.game)._soon.isActive())
    return " ".join(each.text() for each in gm.visible(QLabel, players_window(gm.game)))


def test_an_evening_from_the_march_to_the_claim(gm):
    gm.begin()
    home, wild = gm.hex(3, 4), gm.hex(3, 5)
    gm.arrange(
        ChooseSystems(("kingdom", "travel")),
        FoundKingdom("Tarn", ("economy", "stability"), 50, "#b3392f"),
        AssignHexes(1, (home,)),
        FillOffices(1),
        WriteTable(RollTable(0, "Plains", (TableEntry("Wolves", "Howls.", "Three of them."),), "encounter")),
        WriteSite(HexSite(0, wild, "Den", "A hole.", "Cubs.", "hidden", dc=15, danger=True)),
    )
    gm.click("side_party")
    gm.click_hex((3, 3))
    gm.submit(name="Lanterns")

    gm.dice.faces = [50, 50, 50, 2]  # weather, the night, weather, and an encounter in the first hex
    go(gm, wild)
    assert party(gm).hex == home == gm.game.hex
    assert "Encounter: Wolves" in gm.text("encounter") and "Three of them." in gm.text("encounter")
    gm.press("Return")
    assert party(gm).hex == home, "a second Enter does not pass an encounter"
    gm.dice.faces = list(CALM)
    gm.click("travel_on")
    assert party(gm).hex == wild and not gm.all("encounter")
    assert fog_at(gm.state, gm.hex(3, 6)) is Fog.SEEN and "3 January" in gm.text("date")

    gm.dice.faces = [50, 50, 15]
    gm.click("explore_hex")
    assert gm.find("found_1").isChecked() and "Found in hex 04.06: Den" in gm.report
    assert marked(gm.state, wild, "explored") and not marked(gm.state, wild, "cleared")
    gm.click("cleared_1")

    gm.dice.faces = list(CALM)
    gm.click("camp_long")
    gm.submit(days=40)
    assert "31 January" in gm.text("date") and "1 turn is due" in gm.text("turn_due")
    gm.dice.faces = []
    gm.click("play_turn")
    while not gm.all("claims"):
        gm.click("next")
    gm.click("hex_card/claim")
    assert owner_of(gm.state, wild) == 1


def test_pointing_shows_the_route_and_each_hex_is_a_step_to_undo(afoot):
    before = afoot.state
    afoot.point((3, 7))
    afoot.picture()
    assert afoot.map.tool.advice() == "3 hexes, 33 hours, 4 nights on the way"
    lit = afoot.map.tool.highlights(afoot.map.hover, bool)
    assert [each.text.split()[0] for each in lit] == ["11", "22", "33"]
    go(afoot, (3, 7))
    assert party(afoot).hex == afoot.hex(3, 7) and (today(afoot.state).day, today(afoot.state).hour) == (5, 1)
    afoot.press("Ctrl+Z")
    assert party(afoot).hex == afoot.hex(3, 6) == afoot.game.hex
    afoot.click("route_hours")
    assert "25 miles at a speed of 30 feet" in afoot.text()
    afoot.press("Escape", "Ctrl+Z", "Ctrl+Z")
    assert party(afoot) == before.get(Party, 1) and today(afoot.state) == today(before)


def test_the_fog_that_a_march_lifts_is_drawn_as_a_fresh_map_draws_it(afoot):
    afoot.picture()
    go(afoot, (7, 6))
    marched = afoot.picture()
    afoot.press("V")
    afoot.picture()
    afoot.press("Z")
    assert differing(marched, afoot.picture()) == 0


@pytest.mark.parametrize(("key", "reached"), [("Escape", 5), ("Ctrl+Z", 4)])
def test_a_march_is_stopped_by_esc_or_by_undo(afoot, key, reached):
    march = Marcher.of(afoot.game)
    march._timer.setInterval(60_000)
    afoot.click_hex((3, 8))
    assert march.under_way
    afoot.press(key)
    if march.under_way:
        march._timer.start(0)
    afoot.wait(lambda: not march.under_way)
    assert party(afoot).hex == afoot.hex(3, reached) and afoot.game.view.tool == "party"


def test_a_party_whose_way_is_closed_says_so(afoot):
    afoot.arrange(Travel(1, afoot.hex(3, 7), most=1), PaintTerrain((afoot.hex(3, 6),), "water"))
    afoot.click("travel_on")
    assert party(afoot).hex == afoot.hex(3, 5) and "The way is closed" in afoot.text("halt")


def test_by_keys_with_the_table_s_dice(afoot):
    afoot.press("Ctrl+D", "Down", "Space")
    for face in (95, 50, 50, 50, 50, 50):  # a storm makes the 11 hours 22
        afoot.submit(die=face)
    assert party(afoot).hex == afoot.hex(3, 5) and "after 22 hours" in afoot.report
    afoot.press("Ctrl+D", "Shift+X")
    assert marked(afoot.state, afoot.hex(3, 5), "explored")
    day = today(afoot.state).day
    afoot.press("Shift+C")
    assert today(afoot.state).day == day + 1


def test_members_pace_and_a_second_party(afoot):
    afoot.click("edit_party", "add_member", "add_member")
    afoot.submit(member_0="Dwarf", speed_0=20)
    assert speed_of(afoot.state, party(afoot)) == 20 and len(party(afoot).members) == 1
    afoot.click("set_pace")
    afoot.submit(boat="raft", forced=2, foraging=True)
    assert (party(afoot).boat, party(afoot).forced, party(afoot).foraging) == ("raft", 2, True)
    afoot.click_hex((8, 2), RIGHT)
    afoot.choose("form_party")
    afoot.submit(name="Owls")
    assert any(each.use == "encounter" for each in afoot.state.all(RollTable))
    afoot.click_hex((8, 6), keys=SHIFT)
    afoot.click_hex((3, 4))
    afoot.click_hex((1, 1), keys=SHIFT)
    assert [each.hex for each in afoot.state.all(Party)] == [afoot.hex(1, 1), afoot.hex(8, 6)]


def test_the_players_window_follows_with_the_date_and_the_weather_and_not_the_truth(afoot):
    afoot.command("players_window")
    afoot.dice.faces = [50, 85]
    afoot.click("make_camp")
    assert "2 January" in told(afoot) and "Fog, rain or snow" in told(afoot)
    lose_a_party(afoot.game.session, afoot.hex(8, 5))
    afoot.game.go("map", party=2)
    afoot.game.show_realm(0)
    true, believed = party(afoot, 2).hex, party(afoot, 2).supposed
    label = afoot.map.tool.grid.label
    assert f"“The Strays”, in hex {label(believed)}" in told(afoot) and label(true) not in told(afoot)
    afoot.click("set_right")
    assert f"“The Strays”, in hex {label(true)}" in told(afoot)


def test_the_calendar_is_shaped_in_one_step(afoot):
    before = afoot.state
    afoot.click("date", "ok")
    assert afoot.state is before
    afoot.click("date")
    afoot.fill(shape="festivals")
    afoot.click("add_month", "add_moon")
    afoot.fill(month_0="Thaw", month_12="Dark", days_12=5, moon_1="Red", week="One, Two", era="AR")
    afoot.submit(month=12, today=5, year=4710)
    rules = afoot.state.get(CalendarRules)
    assert year_length(rules) == 370 and afoot.text("date") == "5 Dark 4710 AR"
    assert afoot.text("sky").split(" · ")[0] in ("One", "Two") and "Red: " in afoot.text("sky")
    afoot.click("date")
    afoot.fill(today=9)
    assert "no day 9" in afoot.text("status")
    afoot.press("Escape", "Ctrl+Z")
    assert afoot.state == before


def test_the_steward_takes_a_turn_that_is_due(demo):
    month, year = now(demo.state), 2
    demo.arrange(ShapeCalendar(year, month % 12, day=31))
    demo.click("side_party", "leave_turn")
    assert now(demo.state) == month + 1 and today(demo.state).day == 1 and not demo.all("turn_due")


def test_a_campaign_without_travel_shows_none_of_it(realm):
    assert not any(map(realm.all, ("party_panel", "side_party", "tool_party")))
    assert realm.text("date") == "January, year 1"
    realm.window.menus.show_state()
    assert not realm.window.menus.actions["explore_hex"].isVisible()
    realm.command("house_rules")
    assert "moving" not in [each.id for each in realm.find("contents").chapters.values()]


def test_no_two_commands_share_a_key(demo):
    keys = Counter(key for _, command in demo.window.menus.commands for key in command.keys if key)
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_nothing_of_travel_or_the_key_is_clipped_on_a_laptop(demo, language):
    def stops():
        demo.press("Z")
        demo.dice.faces = list(CALM)
        go(demo, (20, 10))
        yield "arrived"
        for name in ("edit_party", "set_pace", "camp_long", "date", "edit_site_2", "add_site"):
            demo.click(name)
            yield name
            demo.click("cancel")
        for name in ("stock", "booklet", "key_sheet", "find_place"):
            demo.command(name)
            yield name
            demo.click("cancel")
        demo.command("tables")
        demo.fill(tables_search="Hunting")
        demo.click("try_table")
        yield "tables"
        for name in ("new_table", "edit_table", "edit_entry", "paste_list"):
            demo.click(name)
            yield name
            demo.click("cancel")

    demo.command(f"language_{language}")
    checks = (faults.clipped, faults.nameless)
    assert [(stop, fault) for stop in stops() for check in checks for fault in check(demo)] == []
