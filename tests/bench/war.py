"""How long the war table's odds, a battle's cascade and long lists take: `python -m tests.bench.war`."""

import os
import tempfile
from itertools import count
from statistics import median
from time import perf_counter, process_time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from rules.morale.checks import WriteGeneral
from rules.morale.fighting import Fight
from rules.morale.records import Unit
from rules.war.forces import Reinforce
from rules.war.records import Host
from tests.support.court import YEARLY, Court, Field, declare, lay_out, traits
from tests.support.table import Table
from tests.ui.driver import Driver

RUNS = 9


def prepare(path):
    """Three armies a side, two of each to be avoided; and 200 units that one loss will break."""
    table = Table(path, systems=YEARLY)
    courts = [Court(table, f"State {number}", npc=True, army=40 + 13 * number) for number in range(6)]
    hosts = [
        Host(
            court.id,
            court.add(npc=True, traits=traits(court.id - 2, tag="command")),
            shunned=court.id % 3 > 0,
        )
        for court in courts
    ]
    lay_out(table, hosts[:3], hosts[3:], home=0)
    field = Field(table, 21, 10)
    for number in range(200):
        field.deploy(f"Unit {number}", 0, divmod(number, 10), readiness=1)
    winner, loser = field.deploy("Winner", 1, (20, 9)), field.ids["Unit 199"]
    table.close()
    return Fight(winner, loser, loser)


def prepare_crowd(path):
    """100 states in 50 wars, and 200 people in the first state."""
    table = Table(path, systems=YEARLY)
    courts = [Court(table, f"State {number}", npc=number > 0, army=50, navy=20) for number in range(100)]
    for one, other in zip(courts[::2], courts[1::2], strict=True):
        declare(table, [one.id], [other.id])
    for number in range(200):
        courts[0].add(f"Person {number}")
    table.close()


def crowd(gm):
    """In processor time, from the action until the page is drawn."""
    prepare_crowd(gm.folder / "crowd.hexcrown")
    gm.open(gm.folder / "crowd.hexcrown")
    game, wins = gm.game, count(1)
    moves = (
        ("Generals, 200 people", "generals", lambda: game.do(WriteGeneral(1, "Person 0", next(wins), 0, 1))),
        ("Wars, 100 states", "wars", lambda: game.do(Reinforce(1, "army", 1, "grant"))),
    )
    for title, tab, move in moves:
        game.go("war_table", tab=tab)
        print(f"A move on {title}:", timed(gm, gm.settle, move, process_time))


def timed(gm, before, work, clock=perf_counter):
    times = []
    for _ in range(RUNS):
        before()
        gm.settle()
        start = clock()
        work()
        gm.settle()
        times.append(1000 * (clock() - start))
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms"


def main():
    _application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        gm = Driver(folder)
        fight = prepare(gm.folder / "war.hexcrown")
        gm.open(gm.folder / "war.hexcrown")
        game, start = gm.game, gm.state

        def show(tab):
            return lambda: game.go("war_table", tab=tab)

        print("The odds table, counted and drawn:", timed(gm, show("wars"), show("campaign")))

        def reset():
            show("battles")()
            if gm.state != start:
                game.travel(back=True)
            gm.dice.faces = [1] * 200

        print("A cascade, stored and its first step drawn:", timed(gm, reset, lambda: game.do(fight)))
        print("Units broken by it:", sum(not unit.cell for unit in gm.state.all(Unit)))
        crowd(gm)
        gm.quit()


if __name__ == "__main__":
    main()
