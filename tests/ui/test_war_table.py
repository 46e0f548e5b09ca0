import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.render.battle_board import counter_name, side_colours
from app.ui.pages.war.battles_page import BattlesPage
from rules.core.joins import corruption_of
from rules.core.people import Person, laurels_of
from rules.core.realms import Realm
from rules.court.characters import WriteCharacter
from rules.court.records import Crown
from rules.court.sheets import sheet_of
from rules.court.states import FoundState
from rules.hexmap.records import owner_of
from rules.morale.board import WriteBattle
from rules.morale.checks import WriteGeneral
from rules.morale.law import SetMorals, WriteProvince, land_of
from rules.morale.records import Battle, Command, Province, Unit
from rules.war.marching import banner_of
from rules.war.records import Clash
from rules.war.wars import DeclareWar
from tests.ui.yearly import click_cell, drag_counter, new_campaign, tab


def units(gm):
    return [(unit.cell and tuple(unit.cell), unit.readiness) for unit in gm.state.all(Unit)]


def test_a_campaign_against_a_coalition_with_no_court_and_no_map(gm):
    new_campaign(gm, "war")
    for name, army in (("Valdor", 60), ("Norr", 40), ("Sud", 30)):
        gm.click("add_state")
        gm.submit(name=name, army=army)
    for realm, trait in ((1, 5), (2, 3), (3, 0)):
        gm.fill(realm=realm)
        tab(gm, "war_table", "characters")
        gm.click("add_character", "add_trait")
        gm.submit(name=f"General {realm}", trait_0="Bold", modifier_0=trait, tag_0="command")
    gm.fill(realm=1)
    tab(gm, "war_table", "wars")
    gm.click("declare")
    gm.submit(name="The Salt War", side_2=1, side_3=1)
    assert gm.text("upkeep_army_1") == "−12 a year"
    gm.click("table_1", "open_clash")
    gm.fill(commander_0_1=1, commander_1_2=2, commander_1_3=3, shun_1_3=True, ground=(0, None), stake_0=300)
    assert (gm.text("stake_0"), gm.text("battle_roll_1")) == ("Sealed ✓", "d20 +8.5")
    assert "×3" not in gm.text("prospect")
    gm.click("battle_roll_1")
    assert "+1.5" in gm.text() and "8.5" in gm.text()
    gm.press("Escape")
    gm.click("fight_on")
    assert "no stake is named yet" in gm.report
    gm.fill(stake_1=50)
    assert gm.text("stake_0") == "×3" and gm.text("prospect").startswith("At ×3 against ×0.5")

    gm.click("fight_on")
    assert gm.text("step_odds") == "70%"
    gm.dice.faces = [10, 14, 5, 5]
    gm.click("fight_on", "fight_on", "fight_on_other_dice")
    gm.submit(die=12)
    assert gm.text("odds") == "17 or more, 20%"
    gm.submit(die=11)
    gm.dice.faces = [4, 3]
    gm.click("fight_on", "fight_on")
    clash = gm.state.get(Clash, 1)
    assert (clash.stage, clash.winner, [crown.army for crown in gm.state.all(Crown)]) == (
        "done",
        0,
        [52, 25, 30],
    )
    assert [person.status for person in gm.state.all(Person)] == ["active", "dead", "active"]
    gm.click("prestige")
    gm.submit()
    assert [crown.prestige for crown in gm.state.all(Crown)] == [56, 44, 50]
    before = sheet_of(gm.state, 1)
    gm.click("renown")
    gm.submit()
    after = sheet_of(gm.state, 1)
    assert (after.influence - before.influence, after.troops - before.troops) == (6, 9)
    tab(gm, "war_table", "wars")
    gm.click("reinforce_army_1")
    gm.submit(means="conscription", amount=5)
    gm.click("peace_1")
    gm.submit(yields=1, terms="Norr gives up the salt pans.", by_0=9)
    assert (gm.state.get(Crown, 1).army, gm.text("upkeep_army_1")) == (57, "−10 a year")
    assert [(crown.funds, crown.prestige) for crown in gm.state.all(Crown)] == [(9, 59), (-5, 41), (0, 50)]
    assert "Terms: Norr gives up the salt pans." in gm.text() and "Year 1: won by Valdor" in gm.text()


@pytest.mark.parametrize("hexes", [False, True])
def test_a_battle_with_a_retreat_and_a_cascade_with_no_other_system(gm, hexes):
    new_campaign(gm, "morale")
    tab(gm, "war_table", "law")
    gm.click("begin_law")
    gm.submit(name="Qi")
    tab(gm, "war_table", "generals")
    gm.click("add_general")
    gm.submit(name="Tian", wins=1, losses=1)
    tab(gm, "war_table", "battles")
    gm.click("first_battle")
    gm.submit(name="The ford", width=5, height=4, hexes=hexes, general_1=1)
    for side, cell in ((0, (2, 2)), (0, (0, 2)), (1, (4, 0))):
        drag_counter(gm, side, cell)
    drag_counter(gm, (4, 0), (3, 2))
    gm.fill(click=3)
    click_cell(gm, (2, 1))
    for cell, readiness in (((2, 2), 2), ((0, 2), 1)):
        click_cell(gm, cell)
        gm.click("edit_unit")
        gm.submit(readiness=readiness)
    page, before = gm.visible(BattlesPage)[0], gm.state

    drag_counter(gm, (3, 2), (2, 2))
    gm.dice.faces = [3, 3]
    gm.submit(loser=1)
    gm.wait(lambda: page.board.scene.lit)
    gm.click("undo")
    assert gm.state is before and not page.board.scene.lit, "undo takes back the fight alone"
    drag_counter(gm, (3, 2), (2, 2))
    gm.submit(loser=1)
    gm.wait(lambda: page.board.scene.lit)
    click_cell(gm, (2, 1))
    assert "rule M3" in gm.report and gm.state is before
    click_cell(gm, (1, 2))
    assert units(gm) == [((1, 2), 1), ((0, 2), 1), ((3, 2), 3)]

    drag_counter(gm, (3, 2), (2, 2))
    drag_counter(gm, (2, 2), (1, 2))
    before, gm.dice.faces, captions = gm.state, [6, 1, 2, 1], []
    gm.submit()
    assert units(gm) == [(None, 0), (None, 0), ((2, 2), 3)]
    assert all(unit.cell for unit in page.board.scene.units), "the board has not got there yet"
    page.timer.timeout.connect(lambda: captions.append(gm.text("caption")))
    page.timer.setInterval(1)
    gm.wait(lambda: not page.timer.isActive())
    assert captions.index("Qi 1 is broken and leaves the field") < captions.index(
        "Qi 2 is shaken: readiness 0"
    )
    gm.click("undo")
    assert gm.state == before
    gm.click("redo", "end_battle")
    gm.submit(winner=1)
    assert laurels_of(gm.state, 1).wins == 2


def test_a_quick_check_needs_no_board_and_no_realm(gm):
    new_campaign(gm, "morale")
    tab(gm, "war_table", "generals")
    gm.fill(quick_modifier=2)
    gm.press("Return")
    assert gm.text("odds") == "2 or more, ≈83%"
    for face, verdict in ((2, "It holds"), (1, "It loses a level")):
        gm.dice.faces = [face]
        gm.click("quick_check")
        assert gm.text("held") == verdict


def test_seasons_bring_corruption_and_a_purge_ends_it(gm):
    new_campaign(gm, "morale")
    tab(gm, "war_table", "law")
    gm.click("begin_law")
    gm.submit(name="Qi", law=-1, ideology=1, corruption=2)
    gm.click("add_province")
    gm.submit(name="Linzi", wealth=200)
    assert gm.text("next_level").startswith("Level 3 comes in 2 seasons")
    gm.dice.faces = [4]
    gm.click("end_season", "end_season")
    assert (gm.text("date"), gm.text("wealth_1"), gm.text("season_taxes")) == ("Season 3, year 1", "181", "0")
    gm.click("restore_1", "purge")
    assert "rule M9" in gm.report and gm.text("purge_price") == "19"
    gm.click("set_morals")
    gm.submit(ideology=2)
    gm.click("purge")
    assert (corruption_of(gm.state, 1).level, gm.text("wealth_1")) == (0, "162")


def test_the_years_end_lists_the_seasons_up_to_the_first_die(gm):
    new_campaign(gm, "court", "morale", template=True)
    gm.arrange(SetMorals(1, -1, corruption=2), WriteProvince(1, "Linzi", 200))
    gm.command("end_year")
    listed = "\n".join(line.text() for line in gm.all("change"))
    assert listed.count("on the dice") == listed.count("provinces pay") == 1
    gm.click("cancel")


def test_with_no_court_a_sheet_takes_no_orders(gm):
    new_campaign(gm, "war")
    gm.arrange(FoundState("Qi"), WriteCharacter(1, "Tian"))
    tab(gm, "war_table", "characters")
    assert gm.all("edit_character") and not gm.all("order")


def test_an_army_is_dragged_along_its_route_and_a_navy_is_placed(demo):
    start = banner_of(demo.state, 1, "army").hex
    goal = demo.hex(14, 13)
    tab(demo, "war_table", "wars")
    demo.click("visit_army_1")
    demo.drag(start, goal)
    assert banner_of(demo.state, 1, "army").hex == goal and "3 hexes, 75 miles" in demo.report
    demo.drag(goal, (8, 13))
    assert "no way there over land" in demo.report
    tab(demo, "war_table", "wars")
    demo.click("place_navy_1")
    blank = demo.picture()
    demo.click_hex((8, 13))
    assert banner_of(demo.state, 1, "navy").hex == demo.hex(8, 13) and demo.picture() != blank


def test_a_province_is_drawn_on_the_map(demo):
    hex = land_of(demo.state, demo.state.get(Province, 1))[0]
    tab(demo, "war_table", "law")
    demo.click("draw_2")
    demo.click_hex(hex)
    assert hex in land_of(demo.state, demo.state.get(Province, 2))
    demo.wait(lambda: "Fordlands" in demo.text("hex_card"))


def test_after_a_victory_hexes_are_handed_to_a_winner_that_has_no_kingdom(demo):
    tab(demo, "war_table", "campaign")
    demo.fill(leader_1=3, shun_1_3=False)
    demo.dice.faces = [1, 20, 1, 20, 20, 20, 20]
    demo.click(*["fight_on"] * 5, "hand_over")
    hex = land_of(demo.state, demo.state.get(Province, 1))[0]
    demo.click_hex(hex)
    assert owner_of(demo.state, hex) == 3


def test_two_states_with_no_armies_are_led_to_their_first_campaign(gm):
    new_campaign(gm, "war")
    for name in ("Valdor", "Norr"):
        assert "at least two states" in gm.text()
        gm.click("add_state")
        gm.submit(name=name)
    gm.click("declare")
    assert not gm.all("theatre")
    gm.submit(name="The Salt War")
    gm.click("table_1", "open_clash")
    assert "no stake is named yet" in gm.text("lacking")
    for realm in (1, 2):
        gm.click(f"muster_{realm}")
        gm.submit(means="grant", amount=20)
    gm.fill(stake_0=100, stake_1=100)
    assert not gm.all("lacking") and not gm.all("muster_1")
    gm.click("fight_on")
    assert gm.state.get(Clash, 1).stage != "plan"


def test_a_counter_named_after_its_side_shows_its_number_alone(demo):
    tab(demo, "war_table", "battles")
    board = demo.find("board")
    unit = board.scene.units[0]
    side = board.scene.battle.sides[unit.side].name
    names = [
        counter_name(board.scene.battle, replace(unit, name=name))
        for name in (f"{side} 12", "Legion 9", side)
    ]
    assert names == ["No. 12", "Legion 9", side]


def test_one_war_by_land_and_sea_with_circumstances_changed_just_before_the_battle(gm):
    new_campaign(gm, "war")
    gm.arrange(*(FoundState(name, {"army": 50, "navy": 20}) for name in ("Valdor", "Norr")))
    gm.click("declare")
    gm.submit(name="The Salt War", arm="both")
    assert [gm.text(f"upkeep_{arm}_1") for arm in ("army", "navy")] == ["−10 a year", "−4 a year"]
    gm.click("table_1", "open_clash", "by_navy", "open_clash", "circumstances_0", "add_circumstance")
    gm.submit(label_0="The weather gauge", modifier_0=2, label_1="Scurvy", modifier_1=-1)
    assert gm.text("battle_roll_0") == "d20 +3" and "Scurvy" in gm.text()
    gm.fill(stake_0=100, stake_1=100)
    gm.dice.faces = [9, 1, 10, 10]
    gm.click("fight_on", "fight_on", "circumstances_0", "drop_1")
    gm.submit(modifier_0=4)
    gm.click("fight_on")
    assert not gm.all("circumstances_0") and "The weather gauge" in gm.text()
    gm.click("fight_on")
    assert [(crown.army, crown.navy) for crown in gm.state.all(Crown)] == [(50, 18), (50, 16)]
    gm.click("by_army")
    assert gm.text("battle_roll_0") == "d20 +5"


def test_a_battle_takes_its_realms_is_copied_and_costs_them_power(gm):
    new_campaign(gm, "war", "morale")
    gm.arrange(
        FoundState("Valdor", {"army": 50}, colour="#207040"),
        FoundState("Norr", {"army": 40}, colour="#e8d060", npc=True),
        DeclareWar("The Salt War", ((1,), (2,))),
    )
    tab(gm, "war_table", "battles")
    gm.click("first_battle")
    gm.submit(name="The ford", width=3, height=2)
    for side, cell in ((0, (0, 0)), (1, (1, 0)), (1, (2, 1))):
        drag_counter(gm, side, cell)
    click_cell(gm, (1, 0))
    gm.click("edit_unit")
    gm.submit(readiness=1)
    drag_counter(gm, (0, 0), (1, 0))
    gm.dice.faces = [1]
    gm.submit(loser=2)
    gm.click("copy_text")
    gm.submit(markup="plain")
    assert QApplication.clipboard().text().split("\n\n") == [
        "The ford\n• A board of 3 × 2 squares",
        "Valdor\n• A1: Valdor 1, readiness 3 of 3",
        "Norr\n• C2: Norr 2, readiness 3 of 3\n• Broken (1): Norr 1",
    ]
    gm.click("copy_picture", "ok")
    picture = QApplication.clipboard().image()
    inks = {
        picture.pixelColor(x, y).name()
        for x in range(0, picture.width(), 6)
        for y in range(60, picture.height(), 6)
    }
    assert {"#207040", "#e8d060"} <= inks
    gm.click("end_battle")
    gm.submit(winner=0)
    gm.click("carry_losses")
    gm.submit()
    assert [crown.army for crown in gm.state.all(Crown)] == [50, 38]
    gm.click("carry_losses")
    assert "already been taken" in gm.text("status")
    gm.click("cancel")

    gm.arrange(WriteBattle("A mutiny", 2, 2, (Command("", 2), Command("Mutineers", 2))))
    mutiny = gm.state.get(Battle, 2)
    first, second = side_colours(gm.state, mutiny)
    assert (mutiny.sides[0].name, first.name()) == ("Norr", gm.state.get(Realm, 2).colour) and second != first
    gm.fill(battle=2)
    for copy in ("copy_text", "copy_picture"):
        gm.click(copy)
        assert not gm.find("ok").isEnabled(), "the players know nothing of a foreign battle"
        gm.click("cancel")


def test_many_states_and_generals_are_listed_and_chosen_by_typing(gm):
    new_campaign(gm, "war", "morale")
    names = [f"{letter}land" for letter in "ABCDEFGHIJKL"]
    gm.arrange(
        *(FoundState(name, {"army": 20}) for name in names), *(WriteGeneral(1, name) for name in names)
    )
    assert not gm.all("reinforce_army_7")
    QTest.keyClick(gm.find("listed_state"), "g")
    gm.click("reinforce_army_7")
    gm.submit(means="grant", amount=15)
    assert gm.find("listed_state").lines[6].detail == "army 35 · navy 0"
    assert gm.text("upkeep_army_7") == "−3 a year"
    tab(gm, "war_table", "generals")
    QTest.keyClick(gm.find("listed_general"), "k")
    gm.click("edit_general_11")
    gm.submit(wins=3)
    listed = gm.find("listed_general")
    assert listed.currentIndex().data() == "Kland" and gm.text("general_11") == "+2"
    assert listed.lines[listed.currentIndex().row()].detail.endswith("+2")
