"""How long the window takes: `python -m tests.bench.window_action`.

An action is timed from `Game.do` until the file has it and the window has nothing left to lay out or paint.
The exit code is 1 if a median is over the limit, or grows too much with history.
"""

import os
import shutil
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from app.dice import AppDice
from app.formats.rulesets import default_rule_set
from app.session import Session
from app.ui.shell.pages import PAGES
from rules.campaign.month import AdvanceMonth, NextStep
from rules.campaign.new import new_campaign
from rules.core.actions import Authority
from rules.core.people import people_of
from rules.core.state import Campaign
from rules.hexmap.grid import Grid
from rules.hexmap.records import hexes_of
from rules.kingdom.cities import FoundCity
from rules.kingdom.construction import Build, Demolish
from rules.kingdom.districts import occupied, possible_lots
from rules.kingdom.edicts import chosen_level
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import Appoint, IssueEdict
from rules.kingdom.grants import AssignHexes, PaintFarms
from rules.kingdom.holdings import cities_of
from rules.kingdom.offices import office_of
from rules.kingdom.records import Government, Kingdom, MonthEnd
from rules.kingdom.ruleset import figures
from rules.kingdom.rulings import SetValues
from tests.ui.driver import Driver

LIMIT = 50  # milliseconds
GROWTH = 1.5
ACTIONS = 24


def old_kingdom(path):
    """300 hexes and 10 cities, built up by the steward for 10 years. Nothing else is explored."""
    grid, dice = Grid(40, 30), AppDice(Random(1))
    session = Session.create(path, new_campaign(default_rule_set(), grid, "plains"))
    land = tuple(grid.hex_at(10 + x, 8 + y) for y in range(15) for x in range(20))
    sites = land[13::29]
    for action in (
        FoundKingdom("Bench", ("economy", "stability"), 500, "#b3392f"),
        AssignHexes(1, land),
        *(FoundCity(1, hex, f"City {number}") for number, hex in enumerate(sites, 1)),
        PaintFarms(tuple(hex for hex in land[::2] if hex not in sites)),
        SetValues(1, {"economy": 320, "loyalty": 320, "stability": 320}),
    ):
        session.play(action, dice, Authority.SETUP)
    for _ in range(120):
        session.play(AdvanceMonth(), dice)
    return session


def without_history(path, state):
    """The same kingdom in a file with no steps, no journal and no points for the charts."""
    records = (record for kind in list(state.tables) if kind is not MonthEnd for record in state.all(kind))
    return Session.create(path, Campaign.of(records))


def timed(gm, deed):
    start = perf_counter()
    deed()
    gm.settle()
    while gm.game and gm.map.isVisible() and not gm.map.settled:
        gm.settle()
    return (perf_counter() - start) * 1000


def own_action(gm, place, turn):
    """What a GM does on this page, and on the next turn its opposite."""
    city = cities_of(gm.state, 1)[0]
    lots = city.districts[0].lots
    taken = occupied(gm.state, city.districts[0])
    free = [lot for lot in possible_lots(gm.state, "park") if (lot.x, lot.y) not in taken]
    edict = figures(gm.state).edicts[0]
    level = next(each for each in edict.levels if each != chosen_level(gm.state, 1, edict))
    general = gm.state.get(Government, 1).seats.get("general")
    idle = next((p.id for p in people_of(gm.state, 1) if not office_of(gm.state, p)), 0)
    return {
        "government": Appoint(1, "general", 0 if general else idle),
        "cities": Build(1, city.id, 0, free[0]) if turn % 2 and free else Demolish(1, city.id, 0, lots[-1]),
        "edicts": IssueEdict(1, edict.id, level.id),
    }.get(place, SetValues(1, {"treasury": gm.state.get(Kingdom, 1).treasury + 7}))


def act(gm, place, number):
    """Half are steps of the month, a quarter move the border, and a quarter belong to the page."""
    action, authority = NextStep(1), Authority.RULES
    if number % 2:
        border = AssignHexes(1 - number // 4 % 2, (gm.hex(9, 12),))
        action = border if number % 4 == 1 else own_action(gm, place, number // 4)
        authority = Authority.SETUP
    before = gm.state
    time = timed(gm, lambda: gm.game.do(action, authority=authority))
    assert gm.state is not before, gm.report
    return time


def actions(folder):
    old = old_kingdom(folder / "old.hexcrown")
    state = old.campaign
    cities = cities_of(state, 1)
    lots = sum(len(district.lots) for city in cities for district in city.districts)
    lines = old.file.entries(1)[0][0]
    print(f"{len(hexes_of(state, 1))} hexes, {len(cities)} cities, {lots} buildings, {lines} journal lines")
    print(f"{f'{ACTIONS} actions, ms':<16}{'median':>8}{'slowest':>9}{'median, no history':>20}{'ratio':>7}")
    old.close()
    holds, windows = True, [Driver(folder), Driver(folder)]
    for place in ("map", "claim", *PAGES["kingdom"].content, "chronicle"):
        copy = shutil.copy(folder / "old.hexcrown", folder / f"{place}.hexcrown")
        sessions = Session.open(copy), without_history(folder / f"{place}-bare.hexcrown", state)
        for gm, session in zip(windows, sessions, strict=True):
            gm.window.show_session(session)
            gm.dice.seed(1)
            gm.game.select(cities[0].hex)
            if place in PAGES["kingdom"].content:
                gm.game.go("kingdom", tab=place)
            else:
                gm.game.go("map" if place == "claim" else place, tool="claim" if place == "claim" else "")
            timed(gm, gm.settle)
        # The two windows take turns, so that the machine's other work slows both alike.
        rounds = [[act(gm, place, number) for gm in windows] for number in range(ACTIONS)]
        aged, bare = zip(*rounds, strict=True)
        ratio = median(aged) / median(bare)
        holds &= median(aged) < LIMIT and ratio <= GROWTH
        print(
            f"{place:<16}{median(aged):>8.1f}{max(aged):>9.0f}{median(bare):>20.1f}{ratio:>7.2f}", flush=True
        )
    for gm in windows:
        gm.quit()
    return holds


def run_off_screen(measure):
    """`measure` is given a scratch folder, and says whether its limits hold. That is the exit code."""
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on every window
    _application = QApplication([])
    with TemporaryDirectory() as name:
        held = measure(Path(name))
    sys.exit(not held)


if __name__ == "__main__":
    run_off_screen(actions)
