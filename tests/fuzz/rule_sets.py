"""Damage rule sets at random, read them and play under them: `python -m tests.fuzz.rule_sets text`.

`text` damages an exported file. `values` imports a well-formed one with odd and extreme figures. `campaign`
puts such figures straight into the demo, as a stranger's file might have them. Each case must be refused in
words, or leave a campaign that can be played and stored and that keeps every invariant.
The command caps memory and each case's CPU time, and so needs Linux.
"""

import re
from functools import cache
from random import Random

import msgspec

from app.demo import create_demo
from app.dice import AppDice
from app.errors import UserError
from app.formats.rules_text import rules_text
from app.formats.rulesets import import_rules
from app.storage.codec import DamageError, decode, encode
from app.text.translator import Translator
from rules.campaign.house_rules import ChangeRules, problems_with
from rules.campaign.invariants import faults
from rules.campaign.month import AdvanceMonth
from rules.campaign.sheet_changes import sheet_changes
from rules.core.actions import Done, perform
from rules.core.refusals import ImpossibleError
from rules.core.state import Change
from rules.house.problems import grave
from tests.fuzz.running import run
from tests.random_actions import Picker, generators
from tests.support.house import DEFAULTS, mutated
from tests.support.words import assert_outcome_reads, render

KINDS = ("text", "values", "campaign")
_VALUES = [
    "", "0", "-1", "1", "13", "999999", "-1000001", "9" * 30, "9" * 5000, "0x" + "f" * 5000, "1e308", "nan",
    "inf", "0.5", "true", "1979-05-27", "07:32:00", '""', '" "', '"any"', '"1d1"', '"\\u0000"',
    '"{name}"', "[]", "{}", "[[1]]", "[{}]", "{ a = {} }", "[" * 2000, '"' + "я" * 30_000 + '"',
    '"""', "'", "\n", "\0", "\ufeff", "\u2028", "[[", "]", ".", "=", "#", "a." * 3000, "code", "id",
    "map", "terrains",
]  # fmt: skip
_TOKENS = (
    r"(?<== )-?\d+",
    r'"[^"\n]*"',
    r"(?m)(?<== ).+$",
    r"(?m)^\w+",
    r"\b\w+(?= =)",
    r"\{[^{}]*\}",
    r"(?m)^\[.*\n",
    r"(?m)^\w.*\n",
    r"(?m)^\[\[.*\n(?:.+\n)+",
)


@cache
def _default_text():
    return rules_text(DEFAULTS, DEFAULTS, Translator("en"))


def damaged(random):
    text = _default_text()
    for _ in range(random.choice((1, 1, 2, 3, 8))):
        found = list(re.finditer(random.choice(_TOKENS), text))
        spot, other = random.choice(found), random.choice(found)
        new = random.choice((random.choice(_VALUES), random.choice(_VALUES), other[0], spot[0] * 2, ""))
        text = text[: spot.start()] + new + text[spot.end() :]
    data = bytearray(text.encode(random.choice(("utf-8", "utf-8", "utf-16", "cp1251")), "replace"))
    if random.random() < 0.15:
        at = random.randrange(len(data))
        data[at : random.choice((at + 1, len(data)))] = random.randbytes(random.randrange(3))
    return bytes(data)


def odd_rules(state, random):
    """Many changes that the checks allow, so that extremes meet, and now and then one that is not checked."""
    rules = DEFAULTS
    for _ in range(random.choice((1, 4, 12, 30))):
        candidate = mutated(rules, random)
        rules = rules if grave(problems_with(state, candidate)) else candidate
    return mutated(rules, random) if random.random() < 0.4 else rules


def _after(state, action, random):
    outcome = perform(state, action, AppDice(random))
    assert_outcome_reads(outcome)
    if not isinstance(outcome, Done):
        return state
    for value in (*outcome.entries, *(change.after for change in outcome.changes if change.after)):
        encode(value)
    return state.after(outcome.changes)


def play(state, random):
    makers = [make for kind, make in generators().items() if kind is not ChangeRules]
    for _ in range(2):
        for make in random.sample(makers, 25):
            try:
                action = make(Picker(state, random, nonsense=0))
            except (IndexError, ValueError, ImpossibleError):  # what the generator draws from is empty
                continue
            state = _after(state, action, random)
        state = _after(state, AdvanceMonth(), random)
    assert faults(state) == []


def _imported(state, data, folder):
    (folder / "rules.toml").write_bytes(data)
    try:
        rules, findings = import_rules(folder / "rules.toml", state)
    except UserError as error:
        assert render(error.message)
        return None
    assert rules or findings
    for each in findings:
        assert render(each.where) and render(each.problem.what) and render(each.problem.mend)
    if rules is None:
        return None
    outcome = perform(state, ChangeRules(rules))
    assert isinstance(outcome, Done), outcome
    assert_outcome_reads(outcome)
    after = state.after(outcome.changes)
    for sheet in sheet_changes(state, after):
        assert all(render(part) for line in sheet.lines for part in line)
    return after


def _opened(state, rules):
    try:
        records = [decode(type(each), msgspec.json.encode(each)) for each in rules.records()]
    except DamageError:
        return None
    after = state.after(Change(type(each), 0, None, each) for each in records)
    return None if faults(after) else after


def attempt(kind, seed, folder):
    """Whether the case was played or refused. Anything else raises."""
    random, demo = Random(seed), _demo(folder)
    if kind == "text":
        state = _imported(demo, damaged(random), folder)
    elif kind == "values":
        text = rules_text(odd_rules(demo, random), DEFAULTS, Translator("ru"))
        state = _imported(demo, text.encode(), folder)
    else:
        state = _opened(demo, odd_rules(demo, random))
    if state is None:
        return "refused"
    play(state, random)
    return "played"


@cache
def _demo(folder):
    session = create_demo(folder / "demo.hexcrown", "en")
    session.close()
    return session.campaign


if __name__ == "__main__":
    run(__doc__, KINDS, attempt)
