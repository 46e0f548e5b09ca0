"""Arguments for an action, by its fields' names and annotations."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import fields

from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.records import Numbered
from rules.court.ruleset import CourtRules
from rules.hexmap.grid import Grid
from rules.hexmap.records import MapRules, hexes_of, owner_of
from rules.kingdom.improvements import improvements
from rules.kingdom.records import City
from rules.kingdom.ruleset import KingdomRules

ODD_NUMBERS = (0, -1, 1, 2, 7, 999, -(10**9), 10**9, 10**9 + 1, 2**31, 2**63, -(2**70))
ODD_TEXTS = ("", " \t", "a" * 81, "a" * 30_000, "{name}", "\x00\ud800", "<b>&", "е\u0308ж\r\n", "1d", "🏰")
ODD_HEXES = (Hex(-1, 0), Hex(0, -40), Hex(5000, 5000), Hex(2**70, 0))
# A string of this name is the id of a row of this table.
TABLES = {
    "terrain": lambda state: state.get(MapRules).terrains,
    "ground": lambda state: state.get(MapRules).terrains,
    "office": lambda state: state.get(KingdomRules).government.offices,
    "building": lambda state: state.get(KingdomRules).cities.buildings,
    "feature": lambda state: state.get(KingdomRules).features,
    "improvement": improvements,
    "tier": lambda state: state.get(KingdomRules).items,
    "tag": lambda state: state.get(CourtRules).tags,
}


_PARTS = {}


def makes(kind):
    """Registers a function of a `Picker` for the fields of a type whose own fields do not say enough."""
    return lambda make: _PARTS.setdefault(kind, make)


@cache
def _fields(kind):
    """Each one's name and annotation, and whether it has a default."""
    if issubclass(kind, Struct):
        return [(field.name, field.type, not field.required) for field in fields(kind)]
    return [(name, hint, name in kind._field_defaults) for name, hint in get_type_hints(kind).items()]


class Picker:
    """Arguments of the right type: mostly sensible, and nonsense with the given chance each.

    `random` is Hypothesis's in a test, which records every draw and shrinks it towards 0, and a plain
    `Random` in a long proof. So a low draw always stands for the simple case.
    """

    def __init__(self, state, random, nonsense):
        self.state = state
        self.random = random
        self.nonsense = nonsense
        self._realm = 0  # the last that was picked
        self._owner = 0  # of the last record that was picked by a field's name

    def odd(self):
        return self.nonsense and self.flag(self.nonsense)

    def flag(self, chance=0.5):
        return self.random.randrange(20) >= 20 * (1 - chance)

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
        self._realm = self.id(self.state.all(Realm))
        return self._realm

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

    def make(self, kind, /, **given):
        """An action or a part of one. A field that has a default keeps it half of the time."""
        for name, annotation, optional in _fields(kind):
            if name == "id" and issubclass(kind, Numbered):
                given[name] = self.flag() * self.id(self.state.all(kind))
            elif name not in (*given, "progress") and (not optional or self.flag()):
                given[name] = self.value(annotation, name)
        if issubclass(kind, Action) and "realm" in given and self._owner and not self.odd():
            given["realm"] = self._owner
        return kind(**given)

    def value(self, annotation, name):
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self.value(parts[0], name)
        if origin is Literal:
            return self.one(parts)
        if origin in (Union, UnionType):
            return self.value(str if parts[0] is str and NoneType not in parts else self.one(parts), name)
        if origin is Mapping:
            return {self.value(parts[0], name): self.value(parts[1], name) for _ in self._few()}
        if parts == (Hex, ...):
            return self.stroke(self._land())
        if origin is tuple:
            return tuple(
                self.value(part, name)
                for part in ([parts[0] for _ in self._few()] if ... in parts else parts)
            )
        if annotation in _PARTS:
            return _PARTS[annotation](self)
        plain = {
            NoneType: lambda: None,
            bool: self.flag,
            int: lambda: self._whole(name),
            str: lambda: self._string(name),
            Hex: lambda: self.hex(self._land()),
        }
        if annotation in plain:
            return plain[annotation]()
        return self.one(annotation) if issubclass(annotation, Enum) else self.make(annotation)

    def _land(self):
        return hexes_of(self.state, self._realm) if self._realm else ()

    def _few(self):
        return range(self.random.randint(0, 3))

    def _whole(self, name):
        """A number that is named after a kind of record, as `city` and `of_person` are, is an id."""
        word = "person" if name in ("told", "people") else name.removeprefix("of_")
        if word == "realm":
            return self.realm()
        for kind in self.state.tables:
            if issubclass(kind, Numbered) and kind.kind == word:
                number = self.id(self.state.all(kind))
                record = self.state.find(kind, number)
                placed = owner_of(self.state, record.hex) if isinstance(record, City) else 0
                self._owner = getattr(record, "realm", placed)
                return number
        return self.number(*self.one(((0, 1), (0, 2), (1, 2), (1, 5), (-9, 100))))

    def _string(self, name):
        if name in TABLES:
            return self.row(TABLES[name](self.state))
        return self.text("#12AB34", "#3b322a") if name == "colour" else self.text()
