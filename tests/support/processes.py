"""The app in a process of its own."""

import os
import subprocess
import sys

import resources

PROJECT = resources.ROOT.parent


def environment(**more):
    """English, with no display."""
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    return {**kept, "LANGUAGE": "en", "PYTHONPATH": str(PROJECT), "PYTHONIOENCODING": "utf-8", **more}


def hexcrown(*arguments, env=None, **options):
    command = [sys.executable, "-m", "app", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=environment(**env or {}), **options
    )


def script(source, *arguments):
    """A running script that the test can talk to."""
    command = [sys.executable, "-c", source, *map(str, arguments)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment()
    )
