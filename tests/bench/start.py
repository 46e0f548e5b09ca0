"""From launch until the start screen is on the display, as read from the display's own pixels.

xvfb-run -a -s "-noreset -screen 0 1366x768x24" python -m tests.bench.start [PROGRAM [ARGUMENT ...]]
"""

import os
import statistics
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np
from PySide6.QtGui import QGuiApplication

RUNS, PATIENCE_SECONDS = 11, 60
LOGO_GREEN, LEAST_PIXELS = 0x2F6B66, 1000  # more than a window's small icon has


def logo_shows(screen):
    image = screen.grabWindow(0).toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return np.count_nonzero(pixels & 0xFFFFFF == LOGO_GREEN) >= LEAST_PIXELS


def seconds_until(holds, otherwise):
    begun = perf_counter()
    while not holds():
        if perf_counter() - begun > PATIENCE_SECONDS:
            sys.exit(otherwise)
        sleep(0.01)
    return perf_counter() - begun


def launch(command, screen, home):
    seconds_until(lambda: not logo_shows(screen), "Another start screen is on this display.")
    places = dict.fromkeys(("XDG_CONFIG_HOME", "HEXCROWN_HOME"), home)
    begun = perf_counter()
    with subprocess.Popen(command, env=os.environ | places) as process:
        try:
            seconds_until(lambda: logo_shows(screen), "The start screen never showed.")
            return perf_counter() - begun
        finally:
            process.kill()


def main():
    command = sys.argv[1:] or [sys.executable, "-m", "app"]
    application = QGuiApplication([])
    with TemporaryDirectory() as home:
        first, *later = (launch(command, application.primaryScreen(), home) for _ in range(RUNS))
    print(
        f"First launch {first:.2f} s; then median {statistics.median(later):.2f} s, worst {max(later):.2f} s"
    )


if __name__ == "__main__":
    main()
