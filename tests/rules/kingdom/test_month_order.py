"""The month follows the rule set's list of steps."""

import re
from itertools import groupby, permutations
from random import Random

import pytest

from app.dice import AppDice
from rules.campaign.month import AdvanceMonth, NextStep
from rules.core.calendar import now
from rules.core.modifiers import Modifier
from rules.forecast.warnings import debt_odds
from rules.house.checks import checked
from rules.house.problems import grave
from rules.house.rule_set import with_value
from rules.kingdom.income import Withdraw
from rules.kingdom.rulings import AddModifier
from rules.kingdom.turn import phases
from rules.kingdom.works import BuildRoad
from tests.figures.play import DEFAULTS
from tests.support.kingdom import Crown
from tests.support.words import render

UPKEEP, EVENT = ("stability", "loss"), ("expiry", "event", "event_check")
TAXES_FIRST = ("income", *EVENT, *UPKEEP, "improvement")


def ordered(new_table, month):
    return new_table(house_rules={"kingdom_rules.month": month})


def test_a_month_by_hand_follows_the_list(new_table):
    crown = Crown(table := ordered(new_table, TAXES_FIRST), 3, treasury=20)
    assert phases(table.state) == ["income", "event", "upkeep", "improvement"]
    crown.next()
    assert (now(table.state), crown.step) == (1, "income")
    table.refused(BuildRoad(crown.id, crown.land[0]), "wrong_phase")
    table.do(AddModifier(crown.id, "economy", 1, "Fair", months=1))
    crown.next(20)
    assert crown.step == "event_check" and not table.state.all(Modifier)
    crown.next(100)
    assert (now(table.state), crown.step) == (1, "stability")
    crown.next(20)
    table.do(BuildRoad(crown.id, crown.land[0]))
    table.refused(Withdraw(crown.id, 1), "wrong_phase")
    crown.next()
    assert (now(table.state), crown.step) == (2, "income")


def test_a_month_that_ends_with_upkeep_waits_for_the_lost_hex(new_table):
    crown = Crown(
        ordered(new_table, ("improvement", "income", *EVENT, *UPKEEP)), 3, phase="upkeep", unrest=15
    )
    crown.next(20)
    assert (now(crown.state), crown.step) == (0, "loss")
    crown.table.refused(NextStep(crown.id), "must_lose_hex")


def test_a_kingdom_with_no_land_skips_upkeep_wherever_it_comes(new_table):
    assert (
        Crown(ordered(new_table, ("improvement", *UPKEEP, "income", *EVENT)), 0, phase="upkeep").step
        == "income"
    )


@pytest.mark.parametrize("order", list(permutations((UPKEEP, ("improvement",), ("income",), EVENT))))
def test_the_steward_plays_the_phases_in_any_order(new_table, order):
    table = ordered(new_table, sum(order, ()))
    crown, dice = Crown(table, 4, treasury=90), AppDice(Random(1))
    table.perform(AdvanceMonth(), dice)
    played = (
        "improvement" if re.search("deed.(farm|road|built)", repr(entry.message)) else entry.topic
        for entry in table.perform(AdvanceMonth(), dice).entries
    )
    assert [phase for phase, _ in groupby(filter(None, played))] == phases(crown.state)


def test_the_forecast_counts_taxes_that_come_before_the_next_upkeep(new_table):
    def risk(month):
        crown = Crown(ordered(new_table, month), 3, treasury=0, economy=60, phase="event")
        return next(debt_odds(crown.state, crown.id))

    assert risk(DEFAULTS.kingdom.month) == risk(TAXES_FIRST) == 1
    assert risk((*EVENT, "income", *UPKEEP, "improvement")) < 0.1


@pytest.mark.parametrize(
    ("month", "said"),
    [
        ((), "Upkeep"),
        ((*UPKEEP, "improvement", *EVENT), "Taxes"),
        ((*TAXES_FIRST, "income"), "twice"),
        (("loss", "stability", "improvement", "income", *EVENT), "End of Upkeep"),
        (("stability", "improvement", "loss", "income", *EVENT), "End of Upkeep"),
        ((*TAXES_FIRST, "feast"), "feast"),
    ],
)
def test_an_unplayable_month_is_refused(month, said):
    problems = grave(checked(with_value(DEFAULTS, ("kingdom", "month"), month), DEFAULTS)[1])
    assert any(said in render(problem.what) for problem in problems)
    assert all(render(words, "ru") for problem in problems for words in (problem.what, problem.mend))
    assert checked(with_value(DEFAULTS, ("kingdom", "month"), TAXES_FIRST), DEFAULTS)[1] == []
