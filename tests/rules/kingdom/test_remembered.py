"""A remembered number is forgotten when anything that it reads changes."""

from random import Random

from app.dice import AppDice
from rules.core.actions import Authority, Done, perform
from rules.core.state import Campaign
from rules.core.systems import SYSTEMS
from rules.kingdom.prices import building_price
from rules.kingdom.records import City
from rules.kingdom.ruleset import figures
from tests.random_actions import Picker, call_all, generators
from tests.random_actions.kingdom import breakdowns


def numbers(state):
    rows = figures(state).cities.buildings
    return [
        *breakdowns(state),
        *(building_price(state, city, row) for city in state.all(City) for row in rows),
    ]


def test_after_any_action_the_sheet_equals_one_worked_out_afresh(new_table):
    table, random = new_table(systems=SYSTEMS), Random(1)
    call_all("prepare", table)
    start, done = table.state, 0
    for make in 3 * list(generators().values()):
        numbers(start)
        outcome = perform(start, make(Picker(start, random, 0)), AppDice(random), (), Authority.SETUP)
        if isinstance(outcome, Done):
            done += 1
            after = start.after(outcome.changes)
            afresh = Campaign.of(record for kind in list(after.tables) for record in after.all(kind))
            assert numbers(after) == numbers(afresh), outcome.title
    assert done > 100
