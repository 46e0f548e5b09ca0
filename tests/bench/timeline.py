"""How long the timeline takes: `python -m tests.bench.timeline [FILE]`.

Twenty years of a 300-hex kingdom with two rivals are played into FILE, unless that is already there.
A jump is timed until the window has nothing left to lay out or paint. The exit code is 1 if any is too slow.
"""

import os
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from app.dice import AppDice
from app.formats.rulesets import default_rule_set
from app.session import Session
from rules.campaign.new import new_campaign
from rules.core.actions import Authority
from rules.hexmap.grid import Grid
from rules.kingdom.cities import FoundCity
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes, PaintFarms
from rules.kingdom.holdings import size
from rules.kingdom.rulings import SetValues
from tests.bench.window_action import timed
from tests.ui.driver import Driver

LIMIT = 300  # milliseconds
MONTHS, JUMPS = 240, 20


def twenty_years(path):
    grid, dice = Grid(40, 30), AppDice(Random(1))
    session = Session.create(path, new_campaign(default_rule_set(), grid, "plains"))
    land = tuple(grid.hex_at(10 + x, 8 + y) for y in range(15) for x in range(20))
    sites, picks = land[13::29], ("economy", "stability")
    for action in (
        FoundKingdom("Bench", picks, 500, "#b3392f"),
        AssignHexes(1, land),
        *(FoundCity(1, hex, f"City {number}") for number, hex in enumerate(sites, 1)),
        PaintFarms(tuple(hex for hex in land[::2] if hex not in sites)),
        SetValues(1, {"economy": 320, "loyalty": 320, "stability": 320}),
        FoundKingdom("West", picks, 50, "#5b4b9e", npc=True),
        AssignHexes(2, (grid.hex_at(3, 3),)),
        FoundKingdom("East", picks, 50, "#c96f14", npc=True),
        AssignHexes(3, (grid.hex_at(36, 26),)),
    ):
        session.play(action, dice, Authority.SETUP)
    for _ in session.advance(MONTHS, dice):
        pass
    session.close()


def jumps(folder, path):
    """Each page gets a window of its own, so that its first jump finds nothing warm."""
    holds, random = True, Random(1)
    print(f"{'ms':<10}{'open':>6}{'first, 20 years':>17}{'median':>8}{'slowest':>9}{'next month':>12}")
    for place in ("map", "sheet", "cities", "charts", "chronicle"):
        gm = Driver(folder)
        gm.open(path)
        gm.game.go(place) if place in ("map", "chronicle") else gm.game.go("kingdom", tab=place)
        timed(gm, gm.settle)
        opening = timed(gm, gm.window.menus.actions["timeline"].trigger)
        slider = gm.find("months")

        def jump(index, gm=gm, slider=slider):
            time = timed(gm, lambda: slider.setValue(index))
            assert (gm.game.past is None) == (index == slider.maximum())
            return time

        times = [jump(index) for index in (1, MONTHS, *random.sample(range(MONTHS), JUMPS))]
        steps = [jump(index) for index in range(200, 212)]
        holds &= max(*times, *steps) < LIMIT
        print(
            f"{place:<10}{opening:>6.0f}{times[0]:>17.0f}{median(times):>8.0f}{max(times):>9.0f}"
            f"{median(steps):>12.0f}",
            flush=True,
        )
        sizes = [size(gm.game.session.campaign, realm) for realm in (1, 2, 3)]
        gm.quit()
    print(f"{MONTHS} months, realms of {sizes} hexes, {path.stat().st_size / 1e6:.0f} MB")
    return holds


if __name__ == "__main__":
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on every window
    application = QApplication([])
    with TemporaryDirectory() as name:
        campaign = Path(sys.argv[1]) if sys.argv[1:] else Path(name) / "old.hexcrown"
        if not campaign.exists():
            twenty_years(campaign)
        held = jumps(Path(name), campaign)
    sys.exit(not held)
