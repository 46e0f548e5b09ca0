"""What changed between two states, in words."""

from random import Random

from app.dice import AppDice
from rules.core.actions import Authority, Done, perform
from rules.core.state import Change
from rules.core.systems import SYSTEMS
from rules.hexmap.edits import PaintTerrain
from rules.history.world import compare
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import IssueEdict, RemovePerson
from rules.kingdom.grants import AssignHexes
from rules.war.records import Clash, Host, Side, War
from tests.random_actions import Picker, call_all, generators
from tests.support.kingdom import Crown, land
from tests.support.words import render


def told(old, new):
    return {
        render(account.title): [
            *(f"{render(figure.name)} {figure.change:+}" for figure in account.figures),
            *(render(line) for topic in account.topics for line in topic.lines if render(topic.title)),
        ]
        for account in compare(old, new)
    }


def test_a_kingdom_s_figures_land_cities_and_people(table):
    crown = Crown(table, 5, districts=1)
    general = crown.appoint("general", "Old Hand")
    old, hexes = table.state, land(table, 25)
    assert told(old, old) == {}
    crown.put("house", 0, 0)
    crown.put("house", 1, 0)
    crown.set(treasury=41)
    for action in (
        FoundKingdom("Rival", ("economy", "loyalty"), 0, npc=True),
        AssignHexes(2, hexes[4:5]),
        AssignHexes(1, hexes[5:20]),
        RemovePerson(1, general),
        IssueEdict(1, "taxation", "heavy"),
        PaintTerrain(hexes[22:], "swamp"),
    ):
        table.set_up(action)
    news = told(old, table.state)
    assert list(news) == ["Marchland", "Rival", "The world"]
    assert set(news["Marchland"]) >= {
        "Treasury -9",
        "Size +14",
        f"Lost 1 hex to Rival: {render(hexes[4])}",
        "Built in Highgate: House ×2",
        "General: Old Hand → nobody",
        "Old Hand left the game",
        "Taxation: None → Heavy",
    }
    assert any(
        line.startswith("Gained 15 hexes: ") and line.endswith(" and 3 more") for line in news["Marchland"]
    )
    assert {"Founded", f"Took 1 hex from Marchland: {render(hexes[4])}"} <= set(news["Rival"])
    assert news["The world"][0] == "Terrain changed in 3 hexes"
    assert "No longer in Highgate: House ×2" in told(table.state, old)["Marchland"]


def test_a_house_rule_is_named_with_both_its_values(new_table):
    old, new = new_table().state, new_table(house_rules={"kingdom_rules.sheet.anarchy": 15}).state
    (line,) = told(old, new)["The world"]
    assert line.endswith(": 20 → 15")


def test_a_war_its_clashes_and_its_end(table):
    for name in ("North", "South"):
        table.set_up(FoundKingdom(name, ("economy", "loyalty"), 0))
    war = War(1, "The Salt War", ((1,), (2,)), open=False)
    sides = tuple(Side((Host(realm),), realm) for realm in (1, 2))
    records = war, Clash(1, 1, 3, sides, stage="done", margin=(-2, 1))
    later = table.state.after(Change(type(record), 1, None, record) for record in records)
    assert told(table.state, later)["The world"] == [
        "The Salt War began: North against South",
        "The Salt War ended",
        "The Salt War, year 3: the victor is South",
    ]


def test_the_change_that_any_action_makes_reads_both_ways(new_table):
    table, random = new_table(systems=SYSTEMS), Random(1)
    empty = table.state
    call_all("prepare", table)
    start, telling = table.state, 0
    for make in generators().values():
        outcome = perform(start, make(Picker(start, random, 0)), AppDice(random), (), Authority.SETUP)
        if isinstance(outcome, Done):
            after = start.after(outcome.changes)
            telling += bool(told(start, after) and told(after, start))
    assert telling > 40 and told(empty, start) and told(start, empty)
