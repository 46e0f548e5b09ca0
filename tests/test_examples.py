"""The worked examples: every `*.jsonl` in `tests/examples`, or in the folder that HEXCROWN_EXAMPLES names."""

import json
import os
from pathlib import Path

import pytest

from tests.example_kinds import RefusedError, players
from tests.support.dice import ScriptedDice

FOLDER = Path(os.environ.get("HEXCROWN_EXAMPLES") or Path(__file__).parent / "examples")
CASES = [
    pytest.param(case := json.loads(line), id=case.get("id", f"{path.stem}:{number}"))
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1)
    if line.strip()
]
PLAYERS = players()


def test_there_are_examples():
    assert CASES, f"no cases in {FOLDER}"


@pytest.mark.parametrize("case", CASES)
def test_example(case, new_table):
    assert case["kind"] in PLAYERS, f"unknown kind of example: {case['kind']}"
    assert case["then"], "the case expects nothing"
    dice = ScriptedDice(*case.get("dice", ()))
    try:
        seen = {"refused": False, **PLAYERS[case["kind"]](new_table, dice, **case["given"])}
    except RefusedError as refusal:
        assert case["then"] == {"refused": True}, refusal
    else:
        assert {name: seen[name] for name in case["then"]} == case["then"]
    dice.assert_used_up()
