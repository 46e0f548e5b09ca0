"""How each kind of worked example is played. Every module here has `PLAYERS`, by kind.

A player takes `(new_table, dice, **given)`. It builds the case with set-up actions, performs the
action with `dice` as its source, and returns all that it can read from the result. A `given` that it
has no parameter for is an error.
"""

import importlib
import pkgutil

from rules.core.actions import Done, Refused


class RefusedError(Exception):
    """The case's action was refused with a reason, and the campaign is unchanged."""


def play(table, action, dice):
    outcome = table.perform(action, dice)
    if isinstance(outcome, Refused):
        raise RefusedError(outcome)
    assert isinstance(outcome, Done), outcome
    return outcome


def players():
    modules = (
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {kind: player for module in modules for kind, player in module.PLAYERS.items()}
