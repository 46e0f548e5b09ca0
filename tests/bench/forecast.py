"""How long the demo's forecast takes in the window: `python -m tests.bench.forecast`.

Times run from the click, so they include starting the processes. The exit code is 1 if one is over its limit.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

FIRST_BANDS, ALL_FUTURES = 2, 15  # seconds
LONGEST_STALL = 0.1


def forecast(gm):
    """The seconds to the first bands and to the end, and the longest that the window did not answer."""
    from PySide6.QtTest import QTest

    began = last = perf_counter()
    first, stall = None, 0.0
    gm.find("run_forecast").click()
    while gm.all("progress"):
        QTest.qWait(10)
        stall, last = max(stall, perf_counter() - last), perf_counter()
        if first is None and gm.all("debt_0"):
            first = last - began
    assert gm.text("debt_0").endswith("of 200)"), gm.text()
    return first, last - began, stall


def main():
    """Qt is imported here, because each of the forecast's processes imports this module again."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from app.demo import create_demo
    from tests.ui.driver import Driver

    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on every window
    application, holds = QApplication([]), True
    with TemporaryDirectory() as folder:
        gm = Driver(folder)
        gm.window.show_session(create_demo(Path(folder) / "demo.hexcrown", "en"))
        gm.settle()
        gm.tab("forecast")
        for plans in (1, 2):
            gm.fill(two_plans=plans == 2)
            spent = os.times()
            first, total, stall = forecast(gm)
            work = os.times().children_user - spent.children_user
            print(
                f"200 futures of 12 months, plans: {plans}; first bands {first:.1f} s, all {total:.1f} s "
                f"({work:.1f} s of CPU), longest stall {stall * 1000:.0f} ms",
                flush=True,
            )
            holds &= first < FIRST_BANDS and stall < LONGEST_STALL and total < ALL_FUTURES * plans
        gm.quit()
    application.quit()
    return not holds


if __name__ == "__main__":
    sys.exit(main())
