"""The fields of a kingdom's standing orders."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.text.words import named_options, say, tr, word_options
from app.ui.widgets.basics import titled
from app.ui.widgets.fields import picker, spin
from rules.core.state import State
from rules.kingdom.records import DIRECTIONS, POLICIES
from rules.kingdom.ruleset import figures
from rules.kingdom.steward.month import GiveOrders

Change = Callable[..., object]
Field = tuple[str, QWidget]


def order_fields(
    state: State, current: Callable[[], GiveOrders], change: Change, suffix: str = ""
) -> list[Field]:
    """Each field with its title. `change` is called with the one that the GM edits, as a keyword."""
    orders = current()

    def keep(edict: str, level: str) -> None:
        change(edicts={each: kept for each, kept in {**current().edicts, edict: level}.items() if kept})

    def pick(name: str, title: str, options: Sequence[tuple[str, str]], chosen: str, then: Change) -> Field:
        return title, picker(options, chosen, then, name + suffix, title)

    policies = word_options("policy.", POLICIES)
    directions = word_options("direction.", DIRECTIONS)
    reserve = spin(orders.reserve, 0, name=f"reserve{suffix}", on_change=lambda it: change(reserve=it))
    fields = [
        pick("policy", tr("orders.policy"), policies, orders.policy, lambda it: change(policy=it)),
        (tr("orders.reserve"), titled(reserve, tr("orders.reserve"))),
        pick(
            "direction", tr("orders.direction"), directions, orders.direction, lambda it: change(direction=it)
        ),
    ]
    for edict in figures(state).edicts:
        levels = [("", tr("orders.stewards_choice")), *named_options(edict.levels)]
        kept = orders.edicts.get(edict.id, "")
        fields.append(pick(f"keep_{edict.id}", say(edict.name), levels, kept, partial(keep, edict.id)))
    return fields
