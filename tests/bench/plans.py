"""Changing a plan in a kingdom of 300 hexes: `python -m tests.bench.plans`.

A change is timed until the file has it and the window has nothing left to lay out or paint.
The exit code is 1 if a median is over the limit.
"""

import os
from functools import partial
from random import Random
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


from app.dice import AppDice
from rules.campaign.month import NextStep
from rules.core.actions import Authority
from rules.hexmap.edits import MarkHexes
from rules.kingdom.construction import Build
from rules.kingdom.districts import possible_lots
from rules.kingdom.government import IssueEdict
from rules.kingdom.holdings import cities_of
from rules.kingdom.plans.editing import TakeFromPlan
from rules.kingdom.plans.records import listed
from rules.kingdom.ruleset import figures
from rules.kingdom.territory import ClaimHex
from rules.kingdom.turn import step_of
from rules.kingdom.works import BuildRoad
from tests.bench.window_action import old_kingdom, run_off_screen, timed
from tests.ui.driver import Driver

LIMIT = 50  # milliseconds
CHANGES = 12


def changes(gm):
    """Each one's name, its page and its actions. The plan grows from one to the next."""
    frontier = [gm.hex(10 + x, 7) for x in range(CHANGES)]
    city = cities_of(gm.state, 1)[0]

    def parks():
        for _ in range(CHANGES):
            builds = (
                Build(1, each.id, number, lot)
                for each in cities_of(gm.state, 1)
                for number in range(len(each.districts))
                for lot in possible_lots(gm.state, "park")
            )
            yield next(each for each in builds if not gm.game.why_not(each))

    edict = figures(gm.state).edicts[0]
    levels = (IssueEdict(1, edict.id, edict.levels[turn % 3].id) for turn in range(CHANGES))
    yield "claim a hex", {"page": "map", "tool": "claim"}, (ClaimHex(1, hex) for hex in frontier)
    yield "build a road", {"page": "map", "tool": "road"}, (BuildRoad(1, hex) for hex in frontier)
    yield "build in a city", {"page": "kingdom", "tab": "cities", "city": city.id}, parks()
    yield "change an edict", {"page": "kingdom", "tab": "edicts"}, levels
    taken = (TakeFromPlan(1, "a", len(listed(gm.state, 1, "a")) - 2) for _ in range(CHANGES))
    yield "take an item off", {"page": "kingdom", "tab": "plans"}, taken


def measure(folder):
    session, dice = old_kingdom(folder / "old.hexcrown"), AppDice(Random(1))
    gm, holds = Driver(folder), True
    while step_of(session.campaign, 1) != "improvement":
        session.play(NextStep(1), dice)
    gm.window.show_session(session)
    frontier = tuple(gm.hex(10 + x, 7) for x in range(CHANGES))
    for flag in ("explored", "cleared"):
        gm.game.do(MarkHexes(frontier, flag), authority=Authority.SETUP)
    gm.game.open_plan("a")
    print(f"{f'{CHANGES} changes, ms':<20}{'median':>8}{'slowest':>9}{'items after':>13}")
    for name, page, actions in changes(gm):
        timed(gm, partial(gm.game.go, **page))
        times = []
        for action in actions:
            times.append(timed(gm, partial(gm.game.do, action)))
            assert not gm.game.report.objections, gm.report
        holds &= median(times) < LIMIT
        print(f"{name:<20}{median(times):>8.1f}{max(times):>9.0f}{len(listed(gm.state, 1, 'a')):>13}")
    gm.quit()
    return holds


if __name__ == "__main__":
    run_off_screen(measure)
