"""Play does not depend on the rows that the rule set ships with."""

from random import Random

import pytest
from msgspec.structs import replace

from app.dice import AppDice
from rules.campaign.invariants import faults
from rules.campaign.month import AdvanceMonth, history
from rules.campaign.new import new_campaign
from rules.core.actions import Done, perform
from rules.core.messages import Text
from rules.core.systems import SYSTEMS
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import Terrain
from rules.house.rule_set import value_at, with_value
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.holdings import building_counts, cities_of, farm_count
from rules.kingdom.omens import AddEvent
from rules.kingdom.records import Government, Kingdom, SlotItem
from rules.kingdom.ruleset import Building, EdictLevel, Effect, Event, ItemTier, Office, Vacancy, figures
from tests.figures.play import DEFAULTS, Play
from tests.figures.variants import BARE, RENAMED
from tests.support.words import assert_outcome_reads

NAME = Text("Own", "Своё")


def reign(rules, grounds, months=24):
    """A rival's steward on a map of these terrains. Gives the campaign and all its journal."""
    grid, dice, journal = Grid(9, 9), AppDice(Random(4)), []
    state = new_campaign(rules.records(), grid, "", SYSTEMS)
    hexes = list(grid.hexes())
    painting = (PaintTerrain(tuple(hexes[at :: len(grounds)]), each.id) for at, each in enumerate(grounds))
    founding = FoundKingdom("Tarn", ("economy", "stability"), 200, npc=True)
    for action in (*painting, founding, *[AdvanceMonth()] * months):
        outcome = perform(state, action, dice)
        assert isinstance(outcome, Done), outcome
        assert_outcome_reads(outcome)
        state = state.after(outcome.changes)
        journal += outcome.entries
    assert faults(state) == []
    return state, journal


def test_the_same_game_is_played_whatever_the_rows_ids():
    (usual, told), (renamed, retold) = (reign(rules, rules.map.terrains) for rules in (DEFAULTS, RENAMED))
    assert history(usual, 1) == history(renamed, 1) and told == retold
    assert cities_of(renamed, 1) and farm_count(renamed, 1)


def test_a_kingdom_lives_with_every_table_at_its_shortest():
    state, _ = reign(BARE, BARE.map.terrains, 6)
    assert history(state, 1)[-1].size > 0


def test_a_steward_uses_the_rows_that_a_gm_adds():
    steppe = Terrain("steppe", 99, NAME, "#aaaa55", counts_as="plains")
    rules = DEFAULTS
    for place, row in {
        ("map", "terrains"): steppe,
        ("kingdom", "cities", "buildings"): Building(
            "mint", NAME, "", 1, stats={"economy": 9}, slots={"red": 1}
        ),
        ("kingdom", "items"): ItemTier("red", NAME, "#ff0000", 999, 1, (NAME,)),
        ("kingdom", "government", "offices"): Office("jester", NAME, ("cha",), vacancy=Vacancy(unrest=1)),
        ("kingdom", "edicts", 0, "levels"): EdictLevel("tithe", NAME, {"economy": 9, "loyalty": 9}),
        ("kingdom", "events", "table"): Event(
            "comet", NAME, weight=999, effects=(Effect("treasury", amount="77"),)
        ),
    }.items():
        rules = with_value(rules, place, (*value_at(rules, place), row))
    state, journal = reign(rules, [steppe], 8)
    assert farm_count(state, 1) and "mint" in building_counts(cities_of(state, 1)[0])
    assert "red" in {item.tier for item in state.all(SlotItem)}
    assert "jester" in state.get(Government, 1).seats and state.get(Kingdom, 1).edicts["taxation"] == "tithe"
    assert 77 in {entry.message.args.get("change") for entry in journal}


@pytest.mark.parametrize("taken", ["own_2", "other"])
def test_a_gms_event_gets_an_id_of_its_own_after_others_were_removed(taken):
    event = DEFAULTS.kingdom.events.table[0]
    play = Play(with_value(DEFAULTS, ("kingdom", "events", "table"), (replace(event, id=taken),))).begin()
    play.do(AddEvent(0, event))
    assert len({row.id for row in figures(play.state).events.table}) == 2
