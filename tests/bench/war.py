"""How long the war table's odds and a battle's cascade take: `python -m tests.bench.war`."""

import os
import tempfile
from statistics import median
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from rules.morale.fighting import Fight
from rules.morale.records import Unit
from rules.war.records import Host
from tests.support.court import YEARLY, Court, Field, lay_out, traits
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


def timed(gm, before, work):
    times = []
    for _ in range(RUNS):
        before()
        gm.settle()
        start = perf_counter()
        work()
        gm.settle()
        times.append(1000 * (perf_counter() - start))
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
        gm.quit()


if __name__ == "__main__":
    main()
