"""One long game of random actions over every system: python -m tests.proofs.long_game [ACTIONS] [SEED]

Every invariant is checked after every action. At the end the file is checked, and all of it is undone.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from app.storage.check import check
from rules.core.calendar import now
from tests.proofs.play import next_move
from tests.test_properties import GENERATORS, prepared


def main(actions=10_000, seed=1):
    random, kinds = Random(seed), set()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(prepared(Path(folder, "game.hexcrown"), seed)) as table,
    ):
        start, first = table.state, check(table.path).steps
        for _ in range(actions):
            action, authority, outcome = next_move(table.state, random)
            before = table.state
            assert table.perform(action, None, authority, outcome.answers) == outcome, action
            kinds.add(type(action))
            if random.random() < 0.02:
                table.undo()
                assert table.state == before, action
            if random.random() < 0.002:
                table.reopen()
        report, months = check(table.path), now(table.state)
        table.session.travel_to(first)
        assert table.state == start
    print(f"{actions} actions of {len(kinds)} kinds out of {len(GENERATORS)}, to month {months}: {report}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
