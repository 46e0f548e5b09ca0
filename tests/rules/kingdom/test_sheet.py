"""K1 to K10."""

from fractions import Fraction

import pytest

from rules.core.calendar import Calendar, date, now
from rules.core.dates import SetCalendar
from rules.hexmap.edits import DrawLine
from rules.kingdom.checks import check_roll
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import AssignRoller, IssueEdict
from rules.kingdom.grants import DisbandArmy, PlaceFeature, RemoveAsset, RemoveFeature, WriteArmy, WriteAsset
from rules.kingdom.ruleset import STATS, figures
from rules.kingdom.sheet import consumption, population, stat_total
from tests.support.kingdom import Crown, land
from tests.support.words import render


def lines(amount):
    return {render(part.label): part.value for part in amount.parts}


def stats(crown):
    return tuple(crown[stat] for stat in STATS)


@pytest.mark.parametrize(
    ("picks", "expected"),
    [(("economy", "loyalty"), [2, 2, 0]), (("stability", "stability"), [0, 0, 4])],
)
def test_k1_two_picks_of_two(table, picks, expected):
    crown = Crown(table, founding=FoundKingdom("Marchland", picks, 50))
    assert [
        lines(stat_total(table.state, crown.id, stat)).get("Founding picks", 0) for stat in STATS
    ] == expected


@pytest.mark.parametrize("picks", [(), ("economy",), STATS])
def test_k1_no_other_number_of_picks(table, picks):
    table.refused(FoundKingdom("Marchland", picks, 50), "picks", rule="K1")


def test_k1_a_bare_sheet_is_its_picks_its_vacancies_and_the_lowest_edicts(table):
    crown = Crown(table, 0, founding=FoundKingdom("Marchland", ("economy", "loyalty"), 50, staffed=False))
    assert stats(crown) == (2 - 16, 2 - 8 + 1 - 1, -10 - 1)
    assert lines(stat_total(table.state, crown.id, "stability"))["Promotion: None"] == -1


def test_k2_starting_treasuries(table):
    founding = figures(table.state).founding
    assert founding.treasury == 50
    assert [preset.treasury for preset in founding.presets] == [30, 50, 70]
    assert Crown(table, founding=FoundKingdom("Marchland", STATS[:2], 30))["treasury"] == 30


@pytest.mark.parametrize(("size", "dc"), [(0, 20), (1, 21), (300, 320)])
def test_k3_control_dc(table, size, dc):
    crown = Crown(table, size)
    assert (crown.size, crown["control_dc"]) == (size, dc)


def test_k4_population_counts_hexes_and_built_blocks(table):
    crown = Crown(table, 3, districts=1)
    crown.put("castle", 0, 0)
    crown.put("house", 3, 3)
    assert population(table.state, crown.id).value == 750 + 1250


def test_k5_consumption_has_a_line_for_each_kind(table):
    crown = Crown(table, 30, districts=2, farms=14, armies=3)
    table.do(IssueEdict(crown.id, "festivals", "12"))
    assert lines(consumption(table.state, crown.id)) == {
        "30 hexes": 30,
        "2 city districts": 2,
        "Festivals: 12 a year": 4,
        "Armies": 3,
        "14 farms": -28,
    }
    assert crown["consumption"] == 11


@pytest.mark.parametrize(("floor", "due", "treasury"), [(True, 0, 10), (False, -3, 13)])
def test_k5_switch_consumption_below_zero(new_table, floor, due, treasury):
    table = new_table(house_rules={"kingdom_rules.sheet.consumption_floor": floor})
    crown = Crown(table, 3, farms=3, treasury=10, stability=20, phase="upkeep")
    assert crown["consumption"] == due
    crown.next(2)
    assert crown["treasury"] == treasury


def test_k5_armies_are_upkeep(table):
    crown = Crown(table, armies=2)
    table.do(WriteArmy(crown.id, "Riders", 5))
    table.do(WriteArmy(crown.id, "The levy", 3, army=1))
    assert crown["consumption"] == 9
    table.do(DisbandArmy(crown.id, 2))
    assert crown["consumption"] == 4


@pytest.mark.parametrize(
    ("stability", "unrest", "faces"),
    [(5, 0, range(16, 21)), (5, 3, range(19, 21)), (-50, 0, [20]), (90, 0, range(2, 21))],
)
def test_k6_the_faces_that_pass_against_dc_21(table, stability, unrest, faces):
    crown = Crown(table, stability=stability, unrest=unrest)
    roll = check_roll(table.state, crown.id, "stability")
    assert (roll.passing, roll.odds) == (tuple(faces), Fraction(len(faces), 20))
    assert (roll.bonus.value, roll.target.value) == (stability - unrest, 21)


def test_k7_a_reduction_past_zero_is_wasted(table):
    crown = Crown(table, districts=1, unrest=1, treasury=100)
    table.do(crown.build("castle", 0, 0))
    assert crown["unrest"] == 0
    table.override(crown.build("tenement", 4, 4))
    assert crown["unrest"] == 2


def test_k9_special_resources_are_on_the_sheet(table):
    crown = Crown(table)
    economy, loyalty, stability = stats(crown)
    table.do(WriteAsset(crown.id, "Dwarven pact", {"economy": 2, "stability": -1}))
    assert stats(crown) == (economy + 2, loyalty, stability - 1)
    assert lines(stat_total(table.state, crown.id, "economy"))["Dwarven pact"] == 2
    table.do(RemoveAsset(crown.id, 1))
    assert stats(crown) == (economy, loyalty, stability)


@pytest.mark.parametrize(
    ("feature", "gain"),
    [("resource", (1, 0, 0)), ("landmark", (0, 1, 0)), ("cave", (0, 0, 1)), ("bridge", (0, 0, 0))],
)
def test_a_feature_counts_while_its_hex_is_owned(table, feature, gain):
    crown = Crown(table, economy=0, loyalty=0, stability=0)
    table.do(PlaceFeature(land(table, 2)[1], feature))
    assert stats(crown) == (0, 0, 0)
    table.do(PlaceFeature(crown.land[0], feature))
    assert stats(crown) == gain
    table.do(RemoveFeature(2))
    assert stats(crown) == (0, 0, 0)


@pytest.mark.parametrize(
    ("roads", "economy", "stability"), [(3, 0, 0), (4, 1, 0), (7, 1, 0), (8, 2, 1), (17, 4, 2)]
)
def test_roads_count_by_full_fours_and_eights(table, roads, economy, stability):
    crown = Crown(table, 18, economy=0, loyalty=0, stability=0)
    for hex in (*crown.land[:roads], land(table, 19)[-1]):
        table.do(DrawLine((hex,), "road"))
    assert stats(crown) == (economy, 0, stability)


def test_k10_the_prompt_names_who_rolls(table):
    crown = Crown(table, phase="upkeep")
    crown.appoint("general", "Ilse")
    table.do(AssignRoller(crown.id, "stability", "general"))
    crown.next(10)
    assert render(table.asked[0].roller) == "General: Ilse"
    assert check_roll(table.state, crown.id, "economy").roller == ""
    crown.vacate("general")
    assert check_roll(table.state, crown.id, "stability").roller == ""


def test_k10_the_day_of_the_turn_and_the_months_names(table):
    assert table.state.get(Calendar).turn_day == 0
    table.do(SetCalendar(4710, 1, ("", "Thaw"), 15))
    assert table.state.get(Calendar).turn_day == 15
    assert render(date(table.state, now(table.state))) == "Thaw, year 4710"
    assert render(date(table.state, now(table.state) + 11)) == "January, year 4711"
