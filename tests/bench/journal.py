"""How long the chronicle takes: `python -m tests.bench.journal [search|report] [--file FILE] [--cpu]`.

Twenty years of a 300-hex kingdom with two rivals are played, and their lines are then repeated, with other
numbers and names, up to 100,000. Each repeat is a step of its own, which is the worst case for the index.
A search is timed from the keys until nothing is left to paint. The exit code is 1 if any is too slow.
"""

import argparse
import os
import sys
import time
from contextlib import closing
from itertools import cycle, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from msgspec.structs import replace
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sqlalchemy import insert, select, update

from app.export import report
from app.export.writers import job_for
from app.report.periods import USUAL_PARTS, Period, Scope
from app.session import Session
from app.storage.journal import write_lines
from app.storage.schema import history, steps
from rules.core.messages import msg
from tests.bench.timeline import twenty_years
from tests.ui.driver import LEFT, Driver

LIMIT = 200  # milliseconds
LINES = 100_000
WORDS = {
    "en": ("zzyzx", "e", "stability failed", "20.15", "e a t o i n s r h d l c"),
    "ru": ("щыщъ", "о", "стабильность провал", "20.15", "о е а и н т с р в л к м"),
}


def varied(entry, random):
    args = {
        name: random.randrange(20_000) if isinstance(value, int) and name != "sides" else value
        for name, value in entry.message.args.items()
    }
    if random.random() < 0.05:
        return replace(entry, message=msg("journal.army", name=f"Host {random.getrandbits(40):x}", upkeep=1))
    return replace(entry, message=msg(entry.message.key, **args))


def long_journal(path):
    twenty_years(path)
    with closing(Session.open(path)) as session:
        played, random = [entry for _, entry in session.file.entries(LINES)][::-1], Random(1)
        print(f"{len(played):,} lines were played, in a file of {path.stat().st_size / 1e6:.1f} MB")
        with session.file.transaction() as connection:
            last = connection.execute(select(steps).order_by(steps.c.id.desc()).limit(1)).one()._asdict()
            added = range(last["id"] + 1, last["id"] + 1 + LINES - len(played))
            connection.execute(insert(steps), [last | {"id": step, "joined": False} for step in added])
            for step, entry in zip(added, cycle(played)):
                write_lines(connection, step, [varied(entry, random)])
            connection.execute(update(history), {"head": added[-1]})


def timed(gm, clock, deed, *arguments):
    start = clock()
    deed(*arguments)
    gm.settle()
    return (clock() - start) * 1000


def choose(picker, index):
    picker.setCurrentIndex(index)
    picker.activated.emit(index)


def searches(folder, path, clock, language):
    """In a window that has just opened the file, so the first search finds nothing warm."""
    gm = Driver(folder, language)
    gm.open(path)
    gm.picture()
    times = []

    def step(name, deed, *arguments):
        times.append(timed(gm, clock, deed, *arguments))
        print(f"{language}  {name:<32}{times[-1]:>6.0f} ms   {gm.text('found')}", flush=True)

    def enter(name, text):
        field = gm.find(f"find_{name}")
        field.selectAll()
        field.insert(text)

    step("open", gm.game.go, "chronicle")
    for words in WORDS[language]:
        step(f"text: {words}", enter, "text", words)
    for name, index in (("realm", 1), ("person", 1), ("kind", 3), ("first", 24), ("last", 24), ("hex", None)):
        gm.click("clear_filters")
        step(name, *((choose, gm.find(f"find_{name}"), index) if index else (enter, name, "20.15")))
    gm.click("clear_filters")
    for name, index in (("realm", 1), ("kind", 5), ("first", 2), ("last", 2)):
        choose(gm.find(f"find_{name}"), index)
    step("four filters and a word", enter, "text", WORDS[language][1])
    step("clear", QTest.mouseClick, gm.find("clear_filters"), LEFT)
    gm.quit()
    return max(times) < LIMIT


def reports(folder, path, clock):
    scopes = {
        "20 years": Scope(),
        "year 10": Scope(Period("Year 10", range(108, 120))),
        "20 years, every line": Scope(parts=USUAL_PARTS | {"every_line"}),
    }
    with closing(Session.open(path)) as session:
        for name, scope in scopes.items():
            for out in (folder / "report.html", folder / "report.pdf"):
                calls = [clock()]
                job = job_for(
                    session, out, progress=lambda *_, calls=calls: calls.append(clock()), scope=scope
                )
                report.write(job)
                calls.append(clock())
                gap = max(later - earlier for earlier, later in pairwise(calls))
                cost = f"{calls[-1] - calls[0]:>6.1f} s{out.stat().st_size / 1e6:>6.1f} MB"
                print(f"{name:<22}{out.suffix:<6}{cost}   at most {gap:.1f} s without progress", flush=True)


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=("search", "report"))
    parser.add_argument("--file", type=Path, help="keep the campaign here, or reuse it")
    parser.add_argument("--cpu", action="store_true", help="count the processor's time, on a busy machine")
    options = parser.parse_args()
    path, clock = (
        options.file or folder / "long.hexcrown",
        time.process_time if options.cpu else time.perf_counter,
    )
    if not path.exists():
        long_journal(path)
    held = [searches(folder, path, clock, language) for language in WORDS if options.only != "report"]
    if options.only != "search":
        reports(folder, path, clock)
    return all(held)


if __name__ == "__main__":
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on every window
    application = QApplication([])
    with TemporaryDirectory() as name:
        os.environ["HEXCROWN_HOME"] = name
        sys.exit(not main(Path(name)))
