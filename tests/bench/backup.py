"""What a backup costs a GM who is painting a million hexes: python -m tests.bench.backup"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import count, islice, takewhile
from pathlib import Path
from subprocess import DEVNULL, Popen

from app.session import Session
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.grid import Grid
from tests.support.processes import hexcrown

STROKES_APART = 0.1  # seconds


def strokes(session):
    """The milliseconds that each takes to store."""
    hex = session.campaign.get(Grid).hex_at(500, 500)
    for number in count():
        time.sleep(STROKES_APART)
        start = time.perf_counter()
        session.play(PaintTerrain((hex,), ("hills", "forest")[number % 2]))
        yield (time.perf_counter() - start) * 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEXCROWN_HOME"], path = folder, Path(folder, "world.hexcrown")
        hexcrown("new", path, "--size", "1000x1000", "--generate", "7", check=True)
        with closing(Session.open(path)) as session:
            painting, during = strokes(session), []
            alone = list(islice(painting, 50))
            for _ in range(5):
                with Popen([sys.executable, "-m", "app", "backup", path], stdout=DEVNULL) as child:
                    during += takewhile(lambda _, child=child: child.poll() is None, painting)
                assert child.returncode == 0
    for name, times in (("strokes alone", alone), ("during backups", during)):
        print(f"{len(times)} {name}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")


if __name__ == "__main__":
    main()
