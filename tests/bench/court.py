"""A large court in the window: `python -m tests.bench.court`.

A move is timed in CPU time, from the key or the action until the window has nothing left to lay out or paint.
The exit code is 1 if a median is over the limit.
"""

import os
from statistics import median
from time import process_time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


from app.formats.rulesets import default_rule_set
from rules.campaign.new import new_campaign
from rules.court.batches import EnterOrders, WriteCharacters
from rules.court.characters import WriteCharacter
from rules.court.orders import AttachConsequences, ResolveOrder, ResolveOrders
from rules.court.records import Plan, Shift, Trait
from rules.court.shifts import MakeChanges
from rules.court.states import FoundState
from rules.hexmap.grid import Grid
from tests.bench.window_action import run_off_screen
from tests.ui.driver import Driver

LIMIT = 100  # milliseconds
CHARACTERS, ORDERS_EACH, MOVES = 200, 3, 15


def large_court(gm):
    """Each character has a player, and orders of about 1,000 characters."""
    gm.begin(new_campaign(default_rule_set(), Grid(12, 10), systems=("court", "war", "morale")))
    people, traits = range(1, CHARACTERS + 1), (Trait("Bold", 2, "any"),)
    cast = (
        WriteCharacter(1, f"Courtier {n}", f"Player {n}", values={"funds": 5}, traits=traits) for n in people
    )
    plans = (
        Plan("action", n, 2, f"Order {n}.{each}. " + "A word. " * 125, secret=not each, comfortable=2)
        for n in people
        for each in range(ORDERS_EACH)
    )
    gm.arrange(FoundState("Bench", {}, (0, 0)), WriteCharacters(tuple(cast)), EnterOrders(tuple(plans)))


def moves(gm):
    """Each one's name, its tab and what it does on a turn. They are played in this order."""
    do = gm.game.do

    def key(name, keys):
        gm.find(name).setFocus()
        gm.press(keys)

    def search(name, turn):
        gm.find(f"{name}_search").setText("" if turn % 2 else "1")

    def resolve(turn):
        gm.game.view.places["order"] = turn + 1
        do(ResolveOrder(turn + 1))

    yield "choose a character", "characters", lambda turn: key("roster", "Down")
    yield "change a character", "characters", lambda turn: do(MakeChanges((Shift("person", 16, "funds", 1),)))
    yield "search the characters", "characters", lambda turn: search("roster", turn + 1)
    yield "choose an order", "orders", lambda turn: key("orders", "Down")
    yield "search the orders", "orders", lambda turn: search("orders", turn + 1)
    yield "resolve an order", "orders", resolve
    do(ResolveOrders(1))
    yield "choose a result, all resolved", "orders", lambda turn: key("orders", "Down")
    yield "attach a consequence", "orders", lambda turn: do(AttachConsequences(30, False, words=f"So {turn}"))


def measure(folder):
    gm, holds = Driver(folder), True
    large_court(gm)
    print(f"{CHARACTERS} characters, {CHARACTERS * ORDERS_EACH} orders")
    print(f"{f'{MOVES} moves, ms of CPU':<32}{'median':>8}{'slowest':>9}")
    for name, tab, move in moves(gm):
        gm.game.go("court", tab=tab)
        gm.settle()
        times = []
        for turn in range(MOVES):
            start = process_time()
            move(turn)
            gm.settle()
            times.append((process_time() - start) * 1000)
            assert not gm.game.report.objections, gm.report
        holds &= median(times) < LIMIT
        print(f"{name:<32}{median(times):>8.1f}{max(times):>9.0f}", flush=True)
    gm.quit()
    return holds


if __name__ == "__main__":
    run_off_screen(measure)
