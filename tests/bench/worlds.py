"""How long a world takes to make, in processor time: `python -m tests.bench.worlds`.

The exit code is 1 if the stocked world is over its limit.
"""

import resource
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from app.formats.rulesets import default_rule_set
from rules.campaign.new import new_campaign
from rules.campaign.worlds import MakeWorld, starting_world
from rules.hexmap.generation.recipe import full_recipe
from rules.hexmap.grid import Grid
from tests.support.processes import hexcrown

LIMIT = 3  # seconds


def stocked(folder, seed):
    """The whole process, from its start to the closed file."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    hexcrown(
        "new", f"{seed}.hexcrown", "--size", "60x40", "--generate", seed, "--stock", cwd=folder, check=True
    )
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main():
    with TemporaryDirectory() as folder:
        times = [stocked(Path(folder), seed) for seed in "12345"]
    print(f"A stocked 60 × 40 world: median {median(times):.2f} s, worst {max(times):.2f} s, limit {LIMIT} s")
    blank, start = new_campaign(default_rule_set(), Grid(1000, 1000)), process_time()
    starting_world(blank, MakeWorld(full_recipe("7", "en")))
    print(f"1000 × 1000 with every stage, not stocked: {process_time() - start:.1f} s")
    return max(times) > LIMIT


if __name__ == "__main__":
    sys.exit(main())
