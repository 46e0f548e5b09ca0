"""The self-test passes on a sound app, and cannot pass, or hang, on a broken one."""

import subprocess
import sys

import pytest

from tests.support.processes import environment, hexcrown

BROKEN = """
import sys, time, threading
from PySide6.QtCore import QTimer
from app.cli import main
from app.self_test import runner, screens
from app.ui.widgets.basics import complain

def war(seat):
    {fault}

runner.STEPS, runner.STEP_SECONDS = (war, screens.leave), {seconds}
sys.exit(main(["--self-test"]))
"""


def broken(tmp_path, fault, seconds=60):
    command = [sys.executable, "-c", BROKEN.format(fault=fault, seconds=seconds)]
    env = environment(TMPDIR=str(tmp_path))
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=120)


def test_with_no_display_it_passes_and_leaves_nothing_behind(tmp_path):
    places = ("HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "HEXCROWN_HOME")
    result = hexcrown("--self-test", env=dict.fromkeys(places, str(tmp_path)) | {"LANGUAGE": "ru"})
    assert result.returncode == 0, result.stderr
    assert "offscreen" in result.stdout and result.stdout.endswith("Самопроверка пройдена.\n")
    assert "self_test" not in result.stdout, "a step has no name"
    assert [path.name for path in tmp_path.iterdir() if path.name != ".cache"] == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("QTimer.singleShot(0, lambda: 1 / 0)", "ZeroDivisionError"),
        ("thread = threading.Thread(target=lambda: [][0]); thread.start(); thread.join()", "IndexError"),
        ("complain(seat.window, 'The disk is full')", "The disk is full"),
        ("seat.click('surrender')", "no QAbstractButton surrender"),
    ],
)
def test_a_fault_ends_it_with_the_step_and_the_cause(tmp_path, fault, cause):
    result = broken(tmp_path, fault)
    assert result.returncode == 1 and "2/2" not in result.stdout
    assert f'hexcrown: The self-test has failed at "A war": {cause}' in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_step_that_hangs_ends_it_and_shows_where(tmp_path):
    result = broken(tmp_path, "time.sleep(100)", seconds=0.2)
    assert result.returncode == 1 and "Timeout" in result.stderr and "in war" in result.stderr
