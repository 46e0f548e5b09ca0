"""The forecast's futures, and the processes that play them."""

import multiprocessing
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from app.dice import AppDice
from app.forecast import Run, play
from rules.campaign.month import AdvanceMonth
from rules.forecast.bands import Band, outlook
from rules.forecast.futures import Brief, Future, other_plan, play_future, present_plan
from rules.kingdom.omens import ChooseEvent, RevealEvent
from rules.kingdom.ruleset import Effect, Event
from tests.support.kingdom import Crown

STRONG = {"economy": 40, "loyalty": 40, "stability": 40}
WINDFALL, RUIN = (
    Event(name, name, effects=(Effect("treasury", amount=n),)) for name, n in (("a", "900"), ("b", "-900"))
)


def futures(table, months=2, count=6, plans=None, **options):
    brief = Brief(plans or (present_plan(table.state, 1),), months, **options)
    return [play(table.state, brief, number) for number in range(count)]


def wait(until):
    for _ in range(6000):
        if until():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


@pytest.mark.parametrize("phase", ["upkeep", "income"])
def test_a_future_is_what_playing_the_plan_with_those_dice_gives(table, phase):
    crown = Crown(table, 3, districts=1, phase=phase, **STRONG)
    plan, stored = other_plan(table.state, 1), table.path.read_bytes()
    future = play_future(table.state, Brief((plan,), 4), plan, lambda month: AppDice(Random(month)))
    assert table.path.read_bytes() == stored and table.state == table.session.file.load()
    table.do(plan)
    real = [(crown["treasury"], crown["unrest"], crown.size)]
    for month in range(1, 5):
        table.perform(AdvanceMonth(), AppDice(Random(month)))
        real.append((crown["treasury"], crown["unrest"], crown.size))
    assert future.months == real and crown.record.edicts == {"taxation": "light"}


def test_two_plans_meet_the_same_luck(table):
    Crown(table, 3, **STRONG)
    plan = present_plan(table.state, 1)
    played = futures(table, 3, plans=(plan, plan, replace(plan, policy="save")))
    assert all(first == second for first, second, _ in played)
    assert any(first != saving for first, _, saving in played)
    assert len({tuple(first.months) for first, *_ in played}) > 1


def test_a_hidden_event_is_not_given_away(table):
    Crown(table, 3, **STRONG)
    seen = {}
    for event in (WINDFALL, RUIN):
        table.do(ChooseEvent(1, event))
        seen[event.id] = futures(table)
    assert seen["a"] == seen["b"] and not any("debt" in future.risks for (future,) in seen["b"])
    known = futures(table, knows_omens=True)
    table.do(RevealEvent(1))
    assert futures(table) == known and all("debt" in future.risks for (future,) in known)


@pytest.mark.parametrize(
    ("values", "risks"),
    [
        ({}, set()),
        ({"treasury": 0, "consumption": 3, "economy": 200}, {"debt"}),  # the taxes pay it within the month
        ({"unrest": 14}, {"hex_lost"}),
        ({"unrest": 19, "treasury": -5}, {"debt", "hex_lost", "anarchy"}),
    ],
)
def test_the_risks_are_seen_within_a_month_too(table, values, risks):
    Crown(table, 4, phase="upkeep", **STRONG | values)
    assert {future.risks for (future,) in futures(table, 1)} == {frozenset(risks)}


def test_bands_and_chances():
    played = [
        Future([(0, 0, 1), (n, 2 * n, 1)], frozenset({"debt"} if n > 15 else ())) for n in range(20, 0, -1)
    ]
    result = outlook(played)
    assert result.bands["treasury"] == [Band(0, 0, 0, 0, 0), Band(2, 5, 10, 15, 18)]
    assert result.bands["unrest"][1].middle == 20
    assert (result.chance("debt") * 4, result.chance("anarchy")) == (1, 0)


def test_a_run_plays_each_future_once_and_leaves_no_process(table):
    Crown(table, 3, **STRONG)
    run = Run(table.state, Brief((present_plan(table.state, 1),), 2), 7)
    wait(lambda: run.collect() or run.over)
    assert run.failure is None and sorted(run.played) == sorted(futures(table, count=7))
    assert not multiprocessing.active_children()


def test_a_process_that_dies_is_reported(table):
    Crown(table, 3, **STRONG)
    run = Run(table.state, Brief((present_plan(table.state, 1),), 120), 2000)
    multiprocessing.active_children()[0].kill()
    wait(lambda: run.collect() or run.over)
    assert run.failure.key == "forecast.broken"
    assert not multiprocessing.active_children()


CRASH = """
import os, sys, time
from pathlib import Path
from app.forecast import Run
from app.session import Session
from rules.forecast.futures import Brief, present_plan
state = Session.open(Path(sys.argv[1]), writable=False).campaign
run = Run(state, Brief((present_plan(state, 1),), 2), 10**6)
while not run.played and not run.over:
    time.sleep(0.01)
    run.collect()
os._exit(7 if run.played else 1)
"""


def test_the_processes_die_with_a_window_that_crashes(table):
    """They share its output, which is read to its end only once the last of them has gone."""
    Crown(table, 3, **STRONG)
    ended = partial(subprocess.run, capture_output=True, timeout=120, cwd=Path(__file__).parents[2])
    result = ended([sys.executable, "-c", CRASH, table.path])
    assert (result.returncode, result.stderr) == (7, b"")
