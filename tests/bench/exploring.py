"""A party's step on a million hexes, and a search of 20,000 sites: `python -m tests.bench.exploring`.

Each is timed until the window has nothing left to lay out or paint. The exit code is 1 if a median is over
its limit.
"""

import os
from functools import partial
from itertools import cycle
from math import inf
from random import Random
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from msgspec.structs import replace

from app.formats.rulesets import default_rule_set
from app.ui.map.travel.march import Marcher
from app.worlds import stocked_world
from rules.campaign.new import new_campaign
from rules.campaign.worlds import MakeWorld, starting_world
from rules.core.draft import Draft
from rules.hexmap.annotations import Marker
from rules.hexmap.generation.recipe import full_recipe
from rules.hexmap.grid import Grid
from rules.key.records import HexSite, RollTable
from rules.key.sites import ClearSite
from rules.travel.crossings import find_route
from rules.travel.parties import FormParty
from rules.travel.records import Party
from tests.bench.window_action import run_off_screen, timed
from tests.ui.driver import Driver

SITES, STEPS = 20_000, 30
WORDS = ("о", "волк", "старая мельница", "золот", "гекс", "щщщ")


def wide_world():
    """The sites of a stocked world in Russian, repeated round the first town of a vast one."""
    small = stocked_world(new_campaign(default_rule_set(), Grid(60, 40)), "7", "ru")
    blank = new_campaign(default_rule_set(), Grid(1000, 1000), systems=("travel",))
    world = starting_world(blank, MakeWorld(full_recipe("7", "ru")))
    town = world.all(Marker)[0].hex
    near = Random(1).sample([hex for hex in town.within(150) if hex in world.get(Grid)], SITES)
    sites = (replace(site, hex=hex, origin=0) for hex, site in zip(near, cycle(small.all(HexSite))))
    draft = Draft(world)
    for record in (*sites, *small.all(RollTable)):
        draft.put(replace(record, id=draft.new_id(type(record))))
    return world.after(draft.changes()), town


def steps(gm):
    march, times = Marcher.of(gm.game), []
    while len(times) < STEPS:
        party = gm.state.get(Party, 1)
        goals = (
            hex for hex in party.hex.within(6) if party.hex.distance(hex) == 6 and hex not in party.trail
        )
        goal = next(hex for hex in goals if find_route(gm.state, party, hex))
        for turn in range(6):
            times.append(timed(gm, lambda goal=None if turn else goal: (march.go(1, goal), march.stop())))
            assert not gm.game.report.objections, gm.report
    return times


def measure(folder):
    (world, town), gm = wide_world(), Driver(folder, "ru")
    gm.begin(world)
    gm.arrange(FormParty("Странники", town))
    gm.game.go("map", tool="party")
    gm.map.camera.visit(town)
    gm.map.camera.zoom(2)
    gm.picture()
    rows = [("a step", steps(gm), 50)]
    gm.command("players_window")
    gm.picture()
    rows.append(("a step, drawn in both windows", steps(gm), inf))
    gm.command("players_window")
    opening = []
    for number in range(1, 6):
        gm.arrange(ClearSite(number))
        opening.append(timed(gm, gm.window.workspace.map_page.find_place))
        gm.dialog.reject()
        gm.settle()
    gm.window.workspace.map_page.find_place()
    rows.append(("a search", [timed(gm, partial(gm.find("query").setText, each)) for each in WORDS * 3], 100))
    rows.append(("the first search, and after edits", opening, 100))
    print(f"{'ms':<36}{'median':>8}{'slowest':>9}{'limit':>7}")
    for name, times, limit in rows:
        print(f"{name:<36}{median(times):>8.1f}{max(times):>9.0f}{limit:>7}")
    gm.quit()
    return all(median(times) < limit for _, times, limit in rows)


if __name__ == "__main__":
    run_off_screen(measure)
