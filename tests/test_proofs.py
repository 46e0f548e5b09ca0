"""A little of each long trial."""

import os
import subprocess
import sys

import pytest

from tests.support.processes import environment


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the trials fork")
@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("proofs.kills 8", "kills: 8,"),
        ("proofs.hardships 1", "stale lock: 1 of 1"),
        ("proofs.long_game 60", "60 actions"),
        ("fuzz.campaigns 4", "faults: 0"),
    ],
)
def test_a_short_trial(command, verdict):
    module, count = command.split()
    run = [sys.executable, "-m", f"tests.{module}", count]
    result = subprocess.run(run, capture_output=True, encoding="utf-8", env=environment())
    assert result.returncode == 0 and verdict in result.stdout, result.stdout + result.stderr
