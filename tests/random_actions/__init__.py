"""Random actions for the property tests and the proofs.

Every action of `rules` is made by `Picker.make` from its fields, and needs no entry here. A module may have:

- `GENERATORS`: an action's class to a function of a `Picker`, if made that way it would seldom be done;
- `WEIGHTS`, for actions that should come up more or less often than 1;
- `prepare(table)`, which gives the random game something to work on;
- `breakdowns(state)`, which yields its derived numbers.
"""

import importlib
import pkgutil
from functools import cache
from operator import methodcaller

from tests.random_actions.picker import Picker
from tests.support.actions import concrete_actions

__all__ = ["Picker", "call_all", "gathered", "generators"]


def systems():
    names = sorted(found.name for found in pkgutil.iter_modules(__path__))
    return [importlib.import_module(f"{__name__}.{name}") for name in names]


def gathered(name):
    return {kind: value for system in systems() for kind, value in getattr(system, name, {}).items()}


def call_all(name, *arguments):
    return [getattr(system, name)(*arguments) for system in systems() if hasattr(system, name)]


@cache
def generators():
    kinds = sorted(concrete_actions(), key=lambda kind: kind.__name__)
    return {kind: methodcaller("make", kind) for kind in kinds} | gathered("GENERATORS")
