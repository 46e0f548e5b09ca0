"""The warnings' odds, against cases worked out on paper and against playing every die."""

from fractions import Fraction
from itertools import islice, product

import pytest

from rules.core.actions import perform
from rules.forecast.warnings import debt_odds, warnings
from rules.kingdom.records import Kingdom
from rules.kingdom.turn import SetPhase, TakeStep
from tests.support.kingdom import Crown
from tests.support.words import render

SAFE = {"economy": 40, "loyalty": 40, "stability": 40, "consumption": 0}  # against DC 21


def told(table, **values):
    crown = Crown(table, **SAFE | values)
    return [(render(each.message), each.odds) for each in warnings(table.state, crown.id)]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, []),
        ({"size": 0, "stability": 0}, []),
        ({"stability": 10}, []),
        ({"stability": 9}, [("Stability passes only on 12+", Fraction(9, 20))]),
        ({"stability": 5, "unrest": 2}, [("Stability passes only on 18+", Fraction(3, 20))]),
        ({"loyalty": -9}, [("Loyalty passes only on 20", Fraction(1, 20))]),
        ({"treasury": -1}, [("The treasury is in debt: Unrest +2 in every Upkeep until it is paid", None)]),
        # Taxes are 8 to 12 BP, but for a natural 1, and a passed Stability check brings 1 more.
        (
            {"treasury": 0, "consumption": 5, "phase": "upkeep"},
            [("The treasury runs out in this month's Upkeep", 1)],
        ),
        ({"treasury": 50, "consumption": 30}, [("The treasury runs out in about 3 months", None)]),
        ({"treasury": 60, "consumption": 5}, []),
        # With Unrest 9 the check needs 10, and fails by 5 or more on 1 to 5: 2 Unrest more.
        ({"unrest": 9, "stability": 20}, [("Unrest may take a hex in the next Upkeep", Fraction(1, 4))]),
    ],
)
def test_warnings(table, values, expected):
    assert told(table, **values) == expected


def test_anarchy_is_foreseen_and_then_replaces_the_checks(new_table):
    coming = dict(told(new_table(), unrest=18, stability=29))
    assert coming["The next Upkeep may bring anarchy"] == Fraction(1, 4)
    assert coming["Unrest may take a hex in the next Upkeep"] == 1
    lines = [line for line, _ in told(new_table(), unrest=20, stability=0)]
    assert lines[0] == "The kingdom is in anarchy until Unrest falls below 20" and len(lines) == 2


def test_a_slow_drain_is_a_risk_and_not_yet_a_date(table):
    ((line, odds),) = told(table, treasury=12, consumption=10)
    assert line == "The treasury may run out within 12 months" and Fraction(1, 20) < odds < Fraction(1, 2)


def test_the_odds_of_debt_are_those_of_playing_every_pair_of_dice(table):
    crown = Crown(table, economy=12, stability=12, consumption=6, treasury=2, phase="income")
    debts = 0
    for taxes, stability in product(range(1, 21), repeat=2):
        state = table.state.after(perform(table.state, TakeStep(crown.id), None, [taxes]).changes)
        state = state.after(perform(state, SetPhase(crown.id, "upkeep")).changes)
        state = state.after(perform(state, TakeStep(crown.id), None, [stability]).changes)
        debts += state.get(Kingdom, crown.id).treasury < 0
    first, second = islice(debt_odds(table.state, crown.id), 2)
    assert 0 < Fraction(debts, 400) == first < second < 1
