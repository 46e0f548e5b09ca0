"""The editor's tools on a million hexes: `python -m tests.bench.map_editing`.

The window is 1920 x 1080, off screen. A time runs until every tile in sight is drawn. With BENCH_CPU_TIME=1
it is the processor's time, for a busy machine.
"""

import os
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QPointF, qInstallMessageHandler
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.render.rasters import encode
from rules.campaign.places import find_places
from rules.campaign.resizing import ResizeMap
from rules.core.hexes import Hex
from rules.core.state import Change
from rules.hexmap.clips import MoveRegion
from rules.hexmap.fog import Fog
from rules.hexmap.grid import Grid
from rules.hexmap.records import HexNote, hexes_of
from rules.hexmap.regions import Region
from rules.hexmap.revealing import FogRegion
from rules.hexmap.routes import routes
from rules.hexmap.tracing import LONGEST_SIDE, Pin, TracePicture, Tracing
from tests.bench.frames import PAN, frame, go_to, until_sharp
from tests.bench.tiled import world
from tests.ui.driver import LEFT, PLAIN, Driver

NOTES = 5000


def noted(state):
    grid, random = state.get(Grid), Random(1)
    hexes = (grid.hex_at(*divmod(index, grid.height)) for index in random.sample(range(10**6), NOTES))
    notes = [HexNote(hex, f"Place {number}", "Some words. " * 20) for number, hex in enumerate(hexes)]
    return state.after(Change(HexNote, note.key, None, note) for note in notes)


def took(gm, deed):
    return sum(until_sharp(gm, deed))


def gesture(gm, name):
    """Press in the middle, move ten times and let go; the medians of five such."""
    handle, middle = gm.window.windowHandle(), gm.map.mapTo(gm.window, gm.map.rect().center())
    runs = []
    for run in range(5):
        gm.game.view.terrain = ("desert", "tundra")[run % 2]
        gm.game.view.places["fog"] = (Fog.UNKNOWN, Fog.EXPLORED)[run % 2]
        path = [middle + QPointF(40 * step, 0).toPoint() for step in range(11)]
        path = path[::-1] if run % 2 else path
        press = took(gm, lambda path=path: QTest.mousePress(handle, LEFT, PLAIN, path[0]))
        moves = [took(gm, lambda at=at: QTest.mouseMove(handle, at)) for at in path[1:]]
        release = took(gm, lambda path=path: QTest.mouseRelease(handle, LEFT, PLAIN, path[-1]))
        runs.append((press, median(moves), release))
    yield from zip(
        (f"{name}: {part}" for part in ("press", "move", "release")),
        map(median, zip(*runs, strict=True)),
        strict=True,
    )


def pans(gm):
    steps = [QPointF(*way) * PAN for way in ((1, 0), (0, 1), (-1, 0), (0, -1)) for _ in range(12)]
    return quantiles([frame(gm, lambda step=step: gm.map.camera.pan(step)) for step in steps], n=20)[-1]


def trials(gm):
    game, grid, selection = gm.game, gm.state.get(Grid), gm.map.selection
    land = hexes_of(gm.state, 1)
    home = land[len(land) // 2]
    go_to(gm, 24)
    yield "Pan, 95th percentile", pans(gm)
    for tool in ("brush", "line", "fog"):
        game.go("map", tool=tool)
        gm.map.camera.pan(QPointF(0, 200))
        yield from gesture(gm, tool.capitalize())
    go_to(gm, 24)
    game.go("map", tool="region")
    gm.map.tool.select(Region.of(list(home.within(8))))
    yield from gesture(gm, "Move 217 hexes")
    yield "Select the whole map", took(gm, selection.select_all)
    yield "Pan with it selected, 95th percentile", pans(gm)
    yield "Copy it", took(gm, selection.copy)
    game.go("map", tool="select")
    for name, action in {
        "Move the whole map but its rim": MoveRegion(Region.whole(grid.part(1, 1, 997, 997)), Hex(1, 0)),
        "Grow by a hex on every side": ResizeMap(1, 1, 1, 1, "water"),
        "Reveal the whole map": FogRegion(Region.whole(grid), Fog.SEEN),
    }.items():
        before = gm.state
        yield name, took(gm, lambda action=action: game.do(action))
        assert gm.state is not before, gm.report
        yield "  undo it", took(gm, lambda: game.travel(back=True))
    routes(gm.state, home, home)  # loads networkx
    for far in (20, 100):
        goals = [Hex(home.q + far * step.q, home.r + far * step.r) for step in Hex(0, 0).neighbours()]
        times = [frame(gm, lambda goal=goal: routes(gm.state, home, goal)) for goal in goals if goal in grid]
        yield f"The ruler over {far} hexes, slowest way", max(times)
    for name in ("first", "next"):
        yield f"Search {NOTES} notes, {name} key", frame(gm, lambda: find_places(gm.state, "words", 100))
    shades = np.add.outer(*[np.arange(LONGEST_SIDE, dtype=np.uint32) // 16] * 2)
    image = encode(QImage(shades.data, LONGEST_SIDE, LONGEST_SIDE, QImage.Format.Format_RGB32), b"jpeg", 85)
    pins = (
        Pin(0, 0, Hex(home.q - 40, home.r - 20)),
        Pin(LONGEST_SIDE, LONGEST_SIDE, Hex(home.q + 40, home.r + 20)),
    )
    for turned in (False, True):
        gm.arrange(TracePicture(Tracing(pins, turned), image))
        yield f"Pan under a {'turned' if turned else 'stretched'} picture, 95th percentile", pans(gm)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(lambda *_: None)
    application = QApplication([])
    with TemporaryDirectory() as folder:
        driver = Driver(folder)
        driver.window.setGeometry(0, 0, 1920, 1080)
        driver.begin(noted(world(1000)))
        for work, milliseconds in trials(driver):
            print(f"{work}: {milliseconds:.0f} ms", flush=True)
        driver.quit()
