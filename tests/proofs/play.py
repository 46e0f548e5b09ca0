"""What the proofs share: random play, and a child process to do it in."""

import os
import sys
import traceback

from app.session import if_playable
from rules.core.actions import Done, perform
from tests.random_actions import Picker
from tests.test_properties import AUTHORITIES, GENERATORS, WEIGHTS, RandomTable


def next_move(state, random):
    """A random action that changes something, its authority and its outcome."""
    while True:
        kind = random.choices(list(GENERATORS), WEIGHTS)[0]
        action = GENERATORS[kind](Picker(state, random, nonsense=0))
        authority = random.choice(AUTHORITIES)
        outcome = if_playable(state, perform(state, action, RandomTable(random), (), authority))
        if isinstance(outcome, Done) and outcome.changes:
            return action, authority, outcome


def make_move(session, random):
    action, authority, outcome = next_move(session.campaign, random)
    assert session.perform(action, None, outcome.answers, authority) == outcome


def fork(work):
    """The id of a child that runs `work(say)`, and the lines that it says."""
    heard, said = os.pipe()
    sys.stdout.flush()
    if child := os.fork():
        os.close(said)
        return child, os.fdopen(heard, encoding="utf-8")
    status = 1
    try:
        work(lambda line: os.write(said, f"{line}\n".encode(errors="replace")))
        status = 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def in_child(work):
    """For work that gives up a right for good."""
    child, lines = fork(lambda say: work())
    lines.close()
    assert os.waitpid(child, 0)[1] == 0
