"""The fields of a kingdom's standing orders."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.text.words import say, tr
from app.ui.widgets.fields import Picker, spin
from rules.core.state import State
from rules.kingdom.records import DIRECTIONS, POLICIES
from rules.kingdom.ruleset import figures
from rules.kingdom.steward.month import GiveOrders


def order_fields(
    state: State, current: Callable[[], GiveOrders], change: Callable[..., object], suffix: str = ""
) -> list[tuple[str, QWidget]]:
    """Each field with its title. `change` is called with the one that the GM edits, as a keyword."""
    orders = current()

    def keep(edict: str, level: str) -> None:
        change(edicts={each: kept for each, kept in {**current().edicts, edict: level}.items() if kept})

    policies = [(each, tr(f"policy.{each}")) for each in POLICIES]
    directions = [(each, tr(f"direction.{each}")) for each in DIRECTIONS]
    reserve = spin(orders.reserve, 0, name="reserve")
    reserve.setKeyboardTracking(False)
    reserve.valueChanged.connect(lambda value: change(reserve=value))
    fields: list[tuple[str, QWidget]] = [
        (tr("orders.policy"), Picker(policies, orders.policy, lambda it: change(policy=it), "policy")),
        (tr("orders.reserve"), reserve),
        (
            tr("orders.direction"),
            Picker(directions, orders.direction, lambda it: change(direction=it), "direction"),
        ),
    ]
    for edict in figures(state).edicts:
        levels = [
            ("", tr("orders.stewards_choice")),
            *((level.id, say(level.name)) for level in edict.levels),
        ]
        picker = Picker(levels, orders.edicts.get(edict.id, ""), partial(keep, edict.id), f"keep_{edict.id}")
        fields.append((say(edict.name), picker))
    for title, widget in fields:
        widget.setAccessibleName(title)
        widget.setObjectName(widget.objectName() + suffix)
    return fields
