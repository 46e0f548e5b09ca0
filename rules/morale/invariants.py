"""What must hold of battles and provinces."""

from collections.abc import Iterator

from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.morale.board import on_board
from rules.morale.checks import require_command
from rules.morale.records import Battle, Morals, Province, Unit, figures


def faults(state: State) -> Iterator[str]:
    for battle in state.all(Battle):
        for side in battle.sides:
            require_command(state, side)
        if not all(on_board(battle, cell) for cell in battle.blocked):
            yield f"battle {battle.id}"
    taken = set()
    for unit in state.all(Unit):
        battle, place = state.get(Battle, unit.battle), (unit.battle, unit.cell)
        misplaced = unit.cell and (
            place in taken or unit.cell in battle.blocked or not on_board(battle, unit.cell)
        )
        if (
            misplaced
            or (unit.cell is None) != (unit.readiness == 0)
            or unit.readiness > figures(state).readiness
        ):
            yield f"unit {unit.id}"
        taken.add(place)
    for province in state.all(Province):
        if not state.find(Morals, province.realm) or not all(
            hex in state.get(Grid) for hex in province.hexes
        ):
            yield f"province {province.id}"
