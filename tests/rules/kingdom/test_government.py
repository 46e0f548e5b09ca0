"""K15, K21, and the tables of offices and edicts."""

import pytest

from rules.core.people import ABILITIES
from rules.hexmap.edits import DrawLine
from rules.kingdom.cities import AddDistrict, FoundCity
from rules.kingdom.government import Appoint, ChooseFocus, IssueEdict, RemovePerson
from rules.kingdom.grants import AssignHexes
from rules.kingdom.offices import leaders, offices, vacancies
from rules.kingdom.ruleset import STATS
from rules.kingdom.territory import ClaimHex
from rules.kingdom.works import BuildFarm, BuildRoad
from tests.support.kingdom import Crown, land
from tests.support.table import keys

# Its abilities; the stat that it adds to; and, if vacant, Economy, Loyalty, Stability and Unrest.
OFFICES = {
    "ruler": ("cha", None, (0, 0, 0, 4)),
    "spouse": ("cha", None, (0, 0, 0, 0)),
    "councillor": ("wis cha", "loyalty", (0, -2, 0, 1)),
    "general": ("str cha", "stability", (0, 0, -4, 0)),
    "diplomat": ("int cha", "stability", (0, 0, -2, 0)),
    "priest": ("wis cha", "stability", (0, -2, -2, 1)),
    "magister": ("int cha", "economy", (-4, 0, 0, 0)),
    "marshal": ("dex wis", "economy", (-4, 0, 0, 0)),
    "assassin": ("str dex", "loyalty", (0, 0, 0, 0)),
    "spymaster": ("dex int", None, (-4, 0, 0, 1)),
    "treasurer": ("int wis", "economy", (-4, 0, 0, 0)),
    "warden": ("str con", "loyalty", (0, -4, -2, 0)),
}
# Economy, Loyalty, Stability and Consumption at each level.
EDICTS = {
    "promotion": {
        "none": (0, 0, -1, 0),
        "token": (0, 0, 1, 1),
        "standard": (0, 0, 2, 2),
        "aggressive": (0, 0, 3, 4),
        "expansionist": (0, 0, 4, 8),
    },
    "taxation": {
        "none": (0, 1, 0, 0),
        "light": (1, -1, 0, 0),
        "normal": (2, -2, 0, 0),
        "heavy": (3, -4, 0, 0),
        "overwhelming": (4, -8, 0, 0),
    },
    "festivals": {
        "none": (0, -1, 0, 0),
        "1": (0, 1, 0, 1),
        "6": (0, 2, 0, 2),
        "12": (0, 3, 0, 4),
        "24": (0, 4, 0, 8),
    },
}


def stats(crown):
    return tuple(crown[stat] for stat in STATS)


def zero(crown):
    crown.set(economy=0, loyalty=0, stability=0)


def test_there_are_twelve_offices(table):
    assert [office.id for office in offices(table.state)] == list(OFFICES)


@pytest.mark.parametrize("office", OFFICES)
def test_a_leader_adds_the_better_of_the_office_s_abilities(table, office):
    abilities, stat, _ = OFFICES[office]
    crown = Crown(table)
    if stat is None:
        stat = "loyalty"
        table.do(ChooseFocus(crown.id, office.replace("spouse", "ruler"), stat))
    crown.appoint(office)
    zero(crown)
    for ability in ABILITIES:
        crown.appoint(office, **{**dict.fromkeys(ABILITIES, -1), ability: 4})
        bonus = 4 if ability in abilities.split() else -1
        assert stats(crown) == tuple(bonus * (each == stat) for each in STATS), ability


@pytest.mark.parametrize("office", OFFICES)
def test_a_vacancy_s_penalties_and_its_unrest_in_each_upkeep(table, office):
    *penalties, unrest = OFFICES[office][2]
    crown = Crown(table)
    crown.appoint(office)
    zero(crown)
    crown.vacate(office)
    assert list(stats(crown)) == penalties
    crown.set(stability=50)
    for months in (1, 2):
        crown.stand_at("upkeep")
        crown.next(1)
        assert crown["unrest"] == unrest * months


@pytest.mark.parametrize(
    ("size", "expected"), [(20, (0, 5, 0)), (21, (0, 5, 5)), (80, (0, 5, 5)), (81, (5, 5, 5))]
)
def test_the_ruler_and_spouse_serve_more_stats_as_the_kingdom_grows(table, size, expected):
    crown = Crown(table, 21)
    crown.appoint("ruler")
    zero(crown)
    crown.appoint("ruler", cha=3)
    crown.appoint("spouse", cha=2)
    table.do(ChooseFocus(crown.id, "ruler", "stability"))
    table.do(ChooseFocus(crown.id, "ruler", "loyalty"))
    table.set_up(AssignHexes(0, crown.land))
    table.set_up(AssignHexes(crown.id, land(table, size)))
    assert stats(crown) == expected


def test_without_a_ruler_the_land_stands_still_unless_there_is_a_spouse(table):
    crown = Crown(table, 3, districts=1)
    free = land(table, 4)[-1]
    crown.survey(free)
    table.do(DrawLine((crown.land[1],), "road"))
    crown.vacate("ruler")
    actions = [
        ClaimHex(crown.id, free),
        BuildRoad(crown.id, crown.land[2]),
        BuildFarm(crown.id, crown.land[1]),
        AddDistrict(crown.id, crown.city, 0, "north"),
    ]
    for action in (*actions, FoundCity(crown.id, crown.land[2], "Newtown")):
        table.refused(action, "vacant")
    table.do(crown.build("smith", 0, 0))
    crown.appoint("spouse")
    for action in actions:
        table.do(action)
    assert "ruler" not in [office.id for office in vacancies(table.state, crown.id)]


def test_without_a_treasurer_there_is_no_tax_step(table):
    crown = Crown(table, economy=50, phase="income")
    crown.vacate("treasurer")
    assert keys(crown.next()) == ["no_taxes"]
    assert crown["treasury"] == 50


def test_without_a_councillor_festivals_cost_and_give_nothing(table):
    crown = Crown(table)
    crown.appoint("councillor")
    table.do(IssueEdict(crown.id, "festivals", "24"))
    zero(crown)
    crown.vacate("councillor")
    assert (crown["loyalty"], crown["consumption"]) == (-2 - 4, 9)


def test_without_a_diplomat_there_is_no_promotion(table):
    crown = Crown(table)
    crown.appoint("diplomat")
    zero(crown)
    table.do(IssueEdict(crown.id, "promotion", "standard"))
    crown.vacate("diplomat")
    assert (crown["stability"], crown["consumption"]) == (-2, 1)
    table.refused(IssueEdict(crown.id, "promotion", "token"), "vacant", rule="K21")


def test_k15_appointments_are_free_and_a_person_holds_one_office(table):
    crown = Crown(table)
    hero = crown.appoint("general", npc=False)
    for office in ("warden", "marshal", "ruler"):
        table.do(Appoint(crown.id, office, hero))
        assert [seat.id for seat, person in leaders(table.state, crown.id) if person.id == hero] == [office]
    assert crown["treasury"] == 50
    table.refused(Appoint(Crown(table, 0).id, "general", hero), "foreigner")
    table.do(RemovePerson(crown.id, hero))
    table.refused(Appoint(crown.id, "general", hero), "out_of_play")
    crown.next()
    table.refused(Appoint(crown.id, "priest", 0), "wrong_phase", rule="K15")


@pytest.mark.parametrize("edict", EDICTS)
def test_k21_every_level_of_an_edict(table, edict):
    crown = Crown(table, 0)
    crown.set(**dict(zip(STATS, EDICTS[edict]["none"], strict=False)))
    for level, expected in reversed(EDICTS[edict].items()):
        table.do(IssueEdict(crown.id, edict, level))
        assert (*stats(crown), crown["consumption"]) == expected
    crown.next()
    table.refused(IssueEdict(crown.id, edict, "none"), "wrong_phase", rule="K21")


@pytest.mark.parametrize(
    ("building", "edict", "what", "expected"),
    [
        ("arena", "festivals", "consumption", [0, 1, 2, 4]),
        ("cathedral", "promotion", "consumption", [0, 1, 2, 4]),
        ("waterfront", "taxation", "loyalty", [-1, -2, -3, -5]),  # 0, -1, -2 and -4, less the +1 of no taxes
    ],
)
def test_an_edict_s_cost_is_halved_once_towards_zero(table, building, edict, what, expected):
    crown = Crown(table, districts=1)
    crown.put(building, 0, 0)
    crown.put(building, 2, 2)
    base, seen = crown[what], []
    for level in list(EDICTS[edict])[1:]:
        table.do(IssueEdict(crown.id, edict, level))
        seen.append(crown[what] - base)
    assert seen == expected
