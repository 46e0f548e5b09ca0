"""K26, K27, the 17 events and the GM's own."""

import pytest

from rules.core.people import Person
from rules.core.records import find_row
from rules.hexmap.records import marked
from rules.kingdom.cities import AddDistrict
from rules.kingdom.events import event_table
from rules.kingdom.grants import AssignHexes
from rules.kingdom.offices import leaders, vacancies
from rules.kingdom.omens import AddEvent, ChooseEvent, EndTrouble, PlayEvent, RevealEvent
from rules.kingdom.records import Lot, Omen, Trouble
from rules.kingdom.ruleset import Effect, Event, figures
from tests.support.kingdom import Crown
from tests.support.table import keys
from tests.support.words import render

FAIL, PASS = 1, 20
LAST_FACES = {
    "assassination": 3,
    "bandits": 12,
    "disaster": 19,
    "boom": 24,
    "feud": 29,
    "shortage": 32,
    "surplus": 39,
    "weather": 44,
    "monster": 49,
    "blessing": 54,
    "success": 61,
    "plague": 64,
    "calm": 67,
    "scandal": 77,
    "crime": 85,
    "vassals": 92,
    "celebrity": 100,
}
START = {"treasury": 50, "unrest": 5, "economy": 40, "loyalty": 40, "stability": 40, "consumption": 5}


@pytest.fixture
def crown(table):
    crown = Crown(table, 4, districts=1, phase="event")
    crown.put("smith", 0, 0)
    crown.set(**START)
    return crown


def bring(crown, event, *dice):
    if isinstance(event, str):
        event = find_row(figures(crown.state).events.table, event)
    crown.table.do(ChooseEvent(crown.id, event))
    return crown.next(*dice)


def changes(crown):
    return {what: crown[what] - value for what, value in START.items() if crown[what] != value}


def to_next_event_phase(crown):
    """A month in which every check fails, by too little to matter."""
    for dice in ((100,), (FAIL,), (), (FAIL,)):
        crown.next(*dice)


def test_the_faces_of_each_event(table):
    firsts = [1, *(last + 1 for last in LAST_FACES.values())]
    expected = [
        (name, range(first, last + 1))
        for first, (name, last) in zip(firsts, LAST_FACES.items(), strict=False)
    ]
    assert [(event.id, faces) for event, faces, _ in event_table(table.state)] == expected


def test_k26_the_chance_is_75_at_first_25_after_an_event_and_75_after_a_quiet_month(table, crown):
    crown.next(75, 42)
    assert [roll.sides for roll in table.asked] == [100, 100]
    assert table.state.get(Omen, crown.id).event.id == "weather"
    for dice in ((FAIL,), (), (FAIL,), ()):
        crown.next(*dice)
    crown.next(26)
    assert (table.asked[0].odds * 100, table.state.find(Omen, crown.id)) == (25, None)
    for dice in ((FAIL,), (), (FAIL,), (76,)):
        crown.next(*dice)
    assert (table.asked[0].odds * 100, table.state.find(Omen, crown.id)) == (75, None)


def test_k27_the_event_is_secret_until_revealed_and_may_be_played_early(table, crown):
    crown.next(1, 20)

    def players_read():
        return " ".join(render(entry.message) for entry in table.journal(secrets=False))

    assert "Economic boom" not in players_read()
    table.do(RevealEvent(crown.id))
    assert "Economic boom" in players_read()
    table.do(PlayEvent(crown.id), 3)
    assert (crown.step, crown["treasury"]) == ("stability", 53)
    for dice in ((FAIL,), (), (FAIL,), (26,)):
        crown.next(*dice)
    assert table.asked[0].target.value == 25


def test_k27_the_gm_swaps_calls_off_or_names_next_month_s_event(table, crown):
    boom, feud = (find_row(figures(table.state).events.table, name) for name in ("boom", "feud"))
    table.do(ChooseEvent(crown.id, boom))
    table.do(ChooseEvent(crown.id, None))
    assert crown.step == "event_check"
    table.do(ChooseEvent(crown.id, feud, this_month=False))
    table.refused(PlayEvent(crown.id), "next_month", rule="K27")
    crown.next()
    assert table.state.get(Omen, crown.id) == Omen(crown.id, feud, this_month=True)


@pytest.mark.parametrize(
    ("event", "check", "dice", "sides", "expected"),
    [
        ("bandits", "Stability", (PASS,), [20], {}),
        ("bandits", "Stability", (FAIL, 6, 6, 2), [20, 6, 6, 6], {"treasury": -14}),
        ("boom", None, (6, 1), [6, 6], {"treasury": 7}),
        ("feud", "Loyalty", (PASS,), [20], {}),
        ("feud", "Loyalty", (FAIL, 6), [20, 6], {"unrest": 6}),
        ("shortage", "Stability", (PASS,), [20], {}),
        ("shortage", "Stability", (FAIL,), [20], {"consumption": 5}),
        ("surplus", None, (), [], {"consumption": -3}),
        ("weather", None, (), [], {"loyalty": 4}),
        ("monster", "Stability", (2, FAIL), [4, 20], {"unrest": 4}),
        ("monster", "Stability", (2, PASS), [4, 20], {}),
        ("blessing", None, (), [], {"stability": 4}),
        ("success", None, (6,), [6], {"treasury": 6, "unrest": -2, "economy": 4}),
        ("plague", "Stability", (FAIL, 6, 6), [20, 6, 6], {"unrest": 6, "treasury": -6}),
        ("plague", "Stability", (PASS,), [20], {}),
        ("calm", None, (6,), [6], {"unrest": -5}),
        ("scandal", "Loyalty", (FAIL,), [20], {"unrest": 2, "loyalty": -4}),
        ("scandal", "Loyalty", (PASS,), [20], {}),
        ("crime", "Stability", (FAIL,), [20], {"unrest": 2}),
        ("crime", "Stability", (PASS,), [20], {}),
        ("vassals", None, (6, 3), [6, 6], {"unrest": -2, "treasury": 9}),
        ("celebrity", None, (6, 2, 3), [6, 6, 6], {"treasury": 11}),
    ],
)
def test_an_event_s_effects(table, crown, event, check, dice, sides, expected):
    bring(crown, event, *dice)
    assert (changes(crown), [roll.sides for roll in table.asked]) == (expected, sides)
    checks = [(render(roll.purpose).split()[0], roll.target.value) for roll in table.asked if roll.target]
    assert checks == ([(check, 24)] if check else [])
    assert bool(table.state.all(Trouble)) == (event in ("monster", "plague", "crime") and FAIL in dice)


def test_for_a_month_lasts_through_the_next_taxes(table, crown):
    bring(crown, "success", 1)
    to_next_event_phase(crown)
    assert table.asked[0].bonus.value == 44 - 3
    assert crown["economy"] == 40


def test_a_shortage_doubles_one_consumption_only(crown):
    bring(crown, "shortage", FAIL)
    to_next_event_phase(crown)
    assert changes(crown) == {"treasury": -10}


def test_an_npc_is_assassinated_on_a_failed_check(table, crown):
    office, victim = leaders(table.state, crown.id)[2]
    bring(crown, "assassination", 3, PASS)
    assert changes(crown) == {}
    bring(crown, "assassination", 3, FAIL, 6)
    assert [roll.sides for roll in table.asked] == [10, 20, 6]
    assert office in vacancies(table.state, crown.id)
    assert (table.state.get(Person, victim.id).status, crown["unrest"]) == ("dead", 11)


@pytest.mark.parametrize(("answers", "status"), [((1,), "active"), ((2, 3), "dead")])
def test_an_attempt_on_a_player_character_is_played_at_the_table(table, crown, answers, status):
    hero = crown.appoint("ruler", "Ilse", npc=False)
    bring(crown, "assassination", 1, *answers)
    assert "Ilse" in render(table.asked[1].prompt)
    assert table.state.get(Person, hero).status == status


def test_a_disaster_destroys_blocks_that_are_rebuilt_at_half_price(table, crown):
    crown.put("library", 1, 0)
    crown.put("house", 2, 0)
    bring(crown, "disaster", 2, 3, FAIL, 1, PASS)
    assert [roll.sides for roll in table.asked] == [4, 3, 20, 2, 20]
    assert (crown.town.districts[0].rubble, crown["unrest"]) == ((Lot("house", 2, 0),), 6)
    crown.stand_at("improvement")
    prices = [crown.build(*lot).price(table.state).value for lot in (("house", 3, 0), ("smith", 2, 0))]
    assert prices == [3, 6]
    table.do(crown.build("house", 2, 0))
    assert (crown["treasury"], crown.town.districts[0].rubble) == (48, ())


def test_a_monster_keeps_its_hex_uncleared_and_comes_each_month_until_the_check_passes(table, crown):
    lair = crown.hexes[1]
    bring(crown, "monster", 2, FAIL)
    assert [hex for hex in crown.hexes if not marked(table.state, hex, "cleared")] == [lair]
    crown.set(unrest=0)
    to_next_event_phase(crown)
    crown.next(FAIL)
    assert (crown["unrest"], crown.step) == (4, "event_check")
    to_next_event_phase(crown)
    crown.next(PASS)
    assert (table.state.all(Trouble), marked(table.state, lair, "cleared")) == ((), True)


def test_a_plague_stops_building_until_the_gm_ends_it(table, crown):
    bring(crown, "plague", FAIL, 1, 1)
    crown.stand_at("improvement")
    for action in (crown.build("house", 1, 0), AddDistrict(crown.id, crown.city, 0, "east")):
        table.refused(action, "halted")
    table.do(EndTrouble(crown.id, 1))
    table.do(crown.build("house", 1, 0))


def test_a_lasting_event_ends_when_its_target_is_lost(table, crown):
    bring(crown, "plague", FAIL, 1, 1)
    table.do(AssignHexes(0, (crown.town.hex,)))
    to_next_event_phase(crown)
    assert keys(crown.next()) == ["trouble_ended"]


@pytest.mark.parametrize("event", ["assassination", "disaster", "monster", "plague"])
def test_an_event_with_no_target_passes_and_the_journal_says_so(table, event):
    crown = Crown(table, 0, phase="event")
    crown.vacate(*(office.id for office, _ in leaders(table.state, crown.id)))
    assert keys(bring(crown, event)) == ["event_missed"]


def test_the_gm_s_own_event_joins_the_table_and_plays(table, crown):
    effects = (
        Effect("treasury", "always", " −2 к 4"),
        Effect("stat", "passed", "3", "loyalty"),
        Effect("unrest", "failed", "9"),
    )
    table.do(AddEvent(crown.id, Event("", " Royal  wedding", weight=5, check="economy", effects=effects)))
    crown.next(1, 105)
    event = table.state.get(Omen, crown.id).event
    assert (event.name, event.effects[0].amount) == ("Royal wedding", "-2d4")
    table.do(PlayEvent(crown.id), 4, 1, PASS)
    assert changes(crown) == {"treasury": -5, "loyalty": 3}


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        (Effect("treasury", amount="lots"), "bad_dice"),
        (Effect("treasury", "failed", "1"), "effect_check"),
        (Effect("vacate"), "effect_target"),
        (Effect("halt"), "effect_halt"),
        (Effect("consumption", amount="1d6"), "effect_percent"),
        (Effect("consumption", amount="-50"), "out_of_range"),
    ],
)
def test_an_event_that_could_not_be_played_is_refused(table, crown, effect, reason):
    event = Event("own", "Omen", target="city", effects=(effect,))
    table.refused(AddEvent(crown.id, event), reason)
    table.refused(ChooseEvent(crown.id, event), reason)
