"""Kill a process that is writing, again and again: python -m tests.proofs.kills [KILLS]

The writer plays random actions and undoes some. It names the step and the state that it is about to store,
and acknowledges them once stored. After each kill the file must pass `check` and hold the last acknowledged
state, or the whole of the one that was on its way.
"""

import hashlib
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from app.session import Session
from app.storage.check import check
from app.storage.codec import encode
from rules.campaign.kinds import KINDS
from tests.proofs.play import fork, next_move
from tests.test_properties import prepared

KILLS_A_CAMPAIGN = 25


def mark(steps, state):
    text = "".join(encode(record) for kind in KINDS.values() for record in state.all(kind))
    return f"{steps} {hashlib.sha256(text.encode()).hexdigest()}"


def write(path, steps, random, say):
    session, past = Session.open(path), []
    while True:
        if past and random.random() < 0.15:
            steps -= 1
            say(mark(steps, past.pop()))
            session.travel(back=True)
        else:
            action, authority, outcome = next_move(session.campaign, random)
            past.append(session.campaign)
            steps += 1
            say(mark(steps, session.campaign.after(outcome.changes)))
            session.perform(action, None, outcome.answers, authority)
        say("stored")


def found_in(path):
    steps = check(path).steps
    with closing(Session.open(path)) as session:
        return steps, mark(steps, session.campaign)


def kill_writer(path, steps, random):
    """All that it said. The kill comes at a random moment of a write, going by how long the last one took."""
    child, pipe = fork(partial(write, path, steps, Random(random.random())))
    with pipe:
        lines = []
        for _ in range(random.randint(1, 8)):
            lines.append(pipe.readline())
            start = time.perf_counter()
            lines.append(pipe.readline())
            took = time.perf_counter() - start
        lines.append(pipe.readline())
        time.sleep(random.uniform(0, took))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        return "".join([*lines, pipe.read()]).splitlines()


def main(kills=500):
    random, counts = Random(1), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for kill in range(kills):
            if kill % KILLS_A_CAMPAIGN == 0:
                path = Path(folder, f"{kill}.hexcrown")
                prepared(path, kill).close()
                steps, _ = found_in(path)
            lines = kill_writer(path, steps, random)
            half_written = Path(f"{path}-journal").exists()
            acknowledged, marks = lines.count("stored"), lines[::2]
            steps, found = found_in(path)
            assert found in marks[acknowledged - 1 :], f"kill {kill} lost an acknowledged action"
            counts.update(
                {"kills": 1, "inside a transaction": half_written, "acknowledged actions": acknowledged}
            )
    print(*(f"{name}: {count}" for name, count in counts.items()), "none lost", sep=", ")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
