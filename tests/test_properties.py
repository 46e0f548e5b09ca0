"""What holds of every action, tried on seeded random games. HEXCROWN_SEEDS=200 plays more of them."""

import os
from contextlib import suppress
from itertools import chain
from random import Random

import pytest

from app.session import if_playable
from app.storage.check import check
from app.storage.codec import decode, encode
from rules.campaign.invariants import faults
from rules.core.actions import Asked, Authority, Done, Refused, first_objection, perform
from rules.core.questions import Roll
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError
from rules.core.systems import SYSTEMS
from rules.hexmap.grid import Grid
from tests.random_actions import Picker, call_all, gathered
from tests.support.actions import concrete_actions
from tests.support.table import Table
from tests.support.words import assert_amount_reads, assert_outcome_reads, assert_question_reads

GENERATORS = gathered("GENERATORS")
WEIGHTS = [gathered("WEIGHTS").get(kind, 1) for kind in GENERATORS]
SEEDS = range(int(os.environ.get("HEXCROWN_SEEDS", "8")))
ACTIONS_A_GAME = 150


class RandomTable:
    """Rolls every die and makes every choice."""

    def __init__(self, random):
        self.random = random

    def answer(self, question):
        assert_question_reads(question)
        return self.random.randint(1, question.sides if isinstance(question, Roll) else len(question.options))


def prepared(path, seed):
    table = Table(path, Grid(10, 9, pointy=bool(seed & 1), odd=bool(seed & 2)), systems=SYSTEMS)
    call_all("prepare", table)
    return table


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    table = prepared(tmp_path_factory.mktemp("start") / "game.hexcrown", 0)
    table.close()
    return table.state


def assert_preview_agrees(state, action, authority, outcome):
    """The quick "why not" and the price that the window shows come from the rule that runs."""
    if objection := first_objection(state, action, authority):
        assert isinstance(outcome, Refused), action
        assert objection in outcome.objections or not outcome.overridable, action
    with suppress(*([] if isinstance(outcome, Done) else [ImpossibleError])):
        if price := action.price(state):
            assert_amount_reads(price)


def type_in(table, action, authority, rolled, random):
    """Play the action with the same dice typed at the table, after giving up once at some question."""
    if rolled.answers:
        typed = rolled.answers[: random.randrange(len(rolled.answers))]
        stored = table.path.read_bytes()
        asked = table.perform(action, None, authority, typed)
        assert isinstance(asked, Asked) and asked.answers == typed, action
        assert asked.entries == rolled.entries[: len(asked.entries)], action
        assert table.path.read_bytes() == stored, action
    assert table.perform(action, None, authority, rolled.answers) == rolled, action


def test_no_action_is_left_without_a_generator():
    assert set(GENERATORS) == concrete_actions()


@pytest.mark.parametrize("kind", GENERATORS, ids=lambda kind: kind.__name__)
def test_an_action_with_any_arguments_is_done_soundly_or_refused(kind, start):
    random, done = Random(kind.__name__), 0
    for attempt in range(60):
        action = GENERATORS[kind](Picker(start, random, nonsense=0.4 * (attempt % 2)))
        authority = random.choice(list(Authority))
        outcome = if_playable(start, perform(start, action, RandomTable(random), (), authority))
        assert type(action) is kind
        assert_outcome_reads(outcome)
        assert_preview_agrees(start, action, authority, outcome)
        if isinstance(outcome, Done):
            done += 1
            after = start.after(outcome.changes)
            assert faults(after) == [], action
            assert after.after(change.reversed() for change in outcome.changes) == start
            for value in (*outcome.entries, *(change.after for change in outcome.changes if change.after)):
                assert decode(type(value), encode(value)) == value, action
            realms = {0, *(realm.id for realm in (*start.all(Realm), *after.all(Realm)))}
            assert not outcome.changes or {entry.realm for entry in outcome.entries} <= realms, action
    assert done, "the generator never made an action that could be done"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game(seed, tmp_path, request):
    random = Random(seed)
    table = prepared(tmp_path / "game.hexcrown", seed)
    request.addfinalizer(table.close)
    history = [(table.state, len(table.journal()))]
    for _ in range(ACTIONS_A_GAME):
        state = table.state
        kind = random.choices(list(GENERATORS), WEIGHTS)[0]
        action = GENERATORS[kind](Picker(state, random, nonsense=random.choice((0, 0, 0.3))))
        authority = random.choices(list(Authority), (3, 1, 1))[0]
        rolled = if_playable(state, perform(state, action, RandomTable(random), (), authority))
        assert_preview_agrees(state, action, authority, rolled)
        if isinstance(rolled, Refused):
            stored = table.path.read_bytes()
            assert_outcome_reads(rolled)
            assert isinstance(table.session.perform(action, RandomTable(random), (), authority), Refused)
            assert table.state is state and table.path.read_bytes() == stored, action
            continue
        type_in(table, action, authority, rolled, random)
        if rolled.changes:
            history.append((table.state, history[-1][1] + len(rolled.entries)))
        if random.random() < 0.1:
            for amount in chain.from_iterable(call_all("breakdowns", table.state)):
                assert_amount_reads(amount)
        if random.random() < 0.05 and len(history) > 1:  # the next action then starts a new branch
            table.undo()
            history.pop()
            assert table.state == history[-1][0]

    assert len(history) > ACTIONS_A_GAME // 5, "too little happened for this game to prove anything"
    for travel, stops in ((table.undo, history[-2::-1]), (table.redo, history[1:])):
        for state, lines in stops:
            travel()
            assert table.state == state
            if random.random() < 0.05:
                table.reopen()
                assert len(table.journal()) == lines
    assert check(table.path).records > 0
