"""Random actions for the property tests. Every module here has `GENERATORS`: an action's class to a
function that makes one from a `Picker`. It may also have `WEIGHTS`, for actions that should come up more
or less often than 1; `prepare(table)`, which gives the random game something to work on; and
`breakdowns(state)`, which yields its derived numbers.
"""

import importlib
import pkgutil

from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.hexmap.grid import Grid

ODD_NUMBERS = (0, -1, 1, 2, 7, 999, -(10**9), 10**9, 10**9 + 1, 2**31, 2**63, -(2**70))
ODD_TEXTS = ("", " \t", "a" * 81, "a" * 30_000, "{name}", "\x00\ud800", "<b>&", "е\u0308ж\r\n", "1d", "🏰")
ODD_HEXES = (Hex(-1, 0), Hex(0, -40), Hex(5000, 5000), Hex(2**70, 0))


def systems():
    names = sorted(found.name for found in pkgutil.iter_modules(__path__))
    return [importlib.import_module(f"{__name__}.{name}") for name in names]


def gathered(name):
    return {kind: value for system in systems() for kind, value in getattr(system, name, {}).items()}


def call_all(name, *arguments):
    return [getattr(system, name)(*arguments) for system in systems() if hasattr(system, name)]


class Picker:
    """Arguments of the right type: mostly sensible, and nonsense with the given chance each."""

    def __init__(self, state, random, nonsense):
        self.state = state
        self.random = random
        self.nonsense = nonsense

    def odd(self):
        return self.random.random() < self.nonsense

    def flag(self, chance=0.5):
        return self.random.random() < chance

    def one(self, options):
        return self.random.choice(list(options))

    def some(self, options, most=3):
        options = list(options)
        return tuple(self.random.sample(options, self.random.randint(0, min(most, len(options)))))

    def number(self, least, most):
        return self.one(ODD_NUMBERS) if self.odd() else self.random.randint(least, most)

    def text(self, *sensible):
        return self.one(ODD_TEXTS if self.odd() else sensible or ("Oakmere", "Заречье", "St. Anne's"))

    def row(self, rows):
        """The id of a row of a rule table."""
        return self.text(*(row.id for row in rows))

    def id(self, records):
        """The id of one of these records, if there is any."""
        ids = [record.id for record in records]
        return self.one(ids if ids and not self.odd() else ODD_NUMBERS)

    def realm(self):
        return self.id(self.state.all(Realm))

    def hex(self, likely=()):
        if self.odd():
            return self.one(ODD_HEXES)
        if likely and self.flag(0.85):
            return self.one(likely)
        grid = self.state.get(Grid)
        return grid.hex_at(self.random.randrange(grid.width), self.random.randrange(grid.height))

    def stroke(self, likely=()):
        """Hexes that follow one another."""
        if self.odd():
            return tuple(self.hex() for _ in range(self.random.randint(0, 3)))
        path, grid = [self.hex(likely)], self.state.get(Grid)
        for _ in range(self.random.randint(0, 4)):
            path.append(self.one([hex for hex in path[-1].neighbours() if hex in grid] or path))
        return tuple(path)
