"""Setting up a battle: its board, its units, and its end."""

from itertools import count

from msgspec.structs import replace

from rules.core.draft import Draft
from rules.core.messages import Message, msg
from rules.core.people import LARGEST_MODIFIER, record_result
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between, tidy_name
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.morale.checks import require_command
from rules.morale.records import (
    CAMPS,
    LARGEST_BOARD,
    Battle,
    Camp,
    Cell,
    Command,
    MoraleAction,
    Unit,
    figures,
)


def on_board(battle: Battle, cell: Cell) -> bool:
    return 0 <= cell.column < battle.width and 0 <= cell.row < battle.height


def board_grid(battle: Battle) -> Grid:
    return Grid(battle.width, battle.height, pointy=True)


def neighbours(battle: Battle, cell: Cell) -> list[Cell]:
    """The cells that share a side with one, by row and then by column."""
    column, row = cell
    around = [Cell(column, row - 1), Cell(column - 1, row), Cell(column + 1, row), Cell(column, row + 1)]
    if battle.hexes:
        grid = board_grid(battle)
        around = [Cell(*grid.offset(*hex)) for hex in grid.hex_at(column, row).neighbours()]
    return sorted((other for other in around if on_board(battle, other)), key=lambda other: other[::-1])


def units_of(state: State, battle: int) -> list[Unit]:
    return [unit for unit in state.all(Unit) if unit.battle == battle]


def standing(state: State, battle: int) -> dict[Cell, Unit]:
    return {unit.cell: unit for unit in units_of(state, battle) if unit.cell}


def require_raging(state: State, battle_id: int) -> Battle:
    battle = state.get(Battle, battle_id)
    if battle.over:
        raise ImpossibleError("refusal.battle_over")
    return battle


def _require_free(state: State, battle: Battle, cell: Cell, unit: int = 0) -> None:
    if not on_board(battle, cell) or cell in battle.blocked:
        raise ImpossibleError("refusal.impassable")
    other = standing(state, battle.id).get(cell)
    if other and other.id != unit:
        raise ImpossibleError("refusal.cell_taken", name=other.name)


def _realm_name(state: State, side: Command) -> str:
    return state.get(Realm, side.realm).name if side.realm else ""


class WriteBattle(MoraleAction, frozen=True):
    """A new battle, or new terms for the one numbered `battle`. A side with no name takes its realm's."""

    battle_name: str
    width: int
    height: int
    sides: tuple[Command, Command]
    hexes: bool = False
    battle: int = 0

    def apply(self, draft: Draft) -> None:
        for side in self.sides:
            require_command(draft, side)
        if self.sides[0].general and self.sides[0].general == self.sides[1].general:
            raise ImpossibleError("refusal.one_general")
        first, second = (
            replace(side, name=tidy_name(side.name.strip() or _realm_name(draft, side)))
            for side in self.sides
        )
        old = require_raging(draft, self.battle) if self.battle else None
        width, height = (require_between(extent, 1, LARGEST_BOARD) for extent in (self.width, self.height))
        number, name = self.battle or draft.new_id(Battle), tidy_name(self.battle_name)
        battle = Battle(number, name, width, height, (first, second), self.hexes)
        for cell, unit in standing(draft, battle.id).items():
            if not on_board(battle, cell):
                raise ImpossibleError("refusal.unit_off_board", name=unit.name)
        if old:
            blocked = tuple(cell for cell in old.blocked if on_board(battle, cell))
            battle = replace(battle, blocked=blocked, fights=old.fights)
        draft.put(battle)
        draft.log(first.realm, msg("journal.battle", name=battle.name, first=first.name, second=second.name))


class BlockCell(MoraleAction, frozen=True):
    battle: int
    cell: Cell
    blocked: bool = True

    def apply(self, draft: Draft) -> None:
        battle = require_raging(draft, self.battle)
        others = tuple(cell for cell in battle.blocked if cell != self.cell)
        if self.blocked:
            _require_free(draft, replace(battle, blocked=others), self.cell)
        draft.put(replace(battle, blocked=tuple(sorted((*others, self.cell))) if self.blocked else others))


class WriteUnit(MoraleAction, frozen=True):
    """Deploy a unit, or change the one numbered `unit`. Readiness None is full."""

    battle: int
    side: Camp
    cell: Cell
    unit_name: str = ""
    readiness: int | None = None
    modifier: int = 0
    unit: int = 0

    def apply(self, draft: Draft) -> None:
        battle, full = require_raging(draft, self.battle), figures(draft).readiness
        if self.unit and draft.get(Unit, self.unit).battle != battle.id:
            raise ImpossibleError("refusal.nothing_there")
        _require_free(draft, battle, self.cell, self.unit)
        taken = {unit.name for unit in units_of(draft, battle.id)}
        numbered = (f"{battle.sides[self.side].name[:60]} {number}" for number in count(1))
        name = tidy_name(self.unit_name, optional=True) or next(
            name for name in numbered if name not in taken
        )
        readiness = full if self.readiness is None else require_between(self.readiness, 1, full)
        modifier = require_between(self.modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER)
        draft.ruling |= bool(self.unit)
        draft.put(
            Unit(self.unit or draft.new_id(Unit), battle.id, self.side, name, readiness, self.cell, modifier)
        )
        line = msg("journal.unit", name=name, cell=self.cell.label, readiness=readiness, modifier=modifier)
        draft.log(battle.sides[self.side].realm, line)


def require_standing(state: State, unit_id: int) -> tuple[Battle, Unit, Cell]:
    unit = state.get(Unit, unit_id)
    if unit.cell is None:
        raise ImpossibleError("refusal.broken_unit", name=unit.name)
    return require_raging(state, unit.battle), unit, unit.cell


class MoveUnit(MoraleAction, frozen=True):
    unit: int
    cell: Cell

    def apply(self, draft: Draft) -> None:
        battle, unit, start = require_standing(draft, self.unit)
        _require_free(draft, battle, self.cell, unit.id)
        draft.put(replace(unit, cell=self.cell))
        line = msg("journal.unit_moved", name=unit.name, start=start.label, cell=self.cell.label)
        draft.log(battle.sides[unit.side].realm, line)


class RemoveUnit(MoraleAction, frozen=True):
    unit: int

    def apply(self, draft: Draft) -> None:
        unit = draft.get(Unit, self.unit)
        battle = require_raging(draft, unit.battle)
        draft.remove(unit, battle.sides[unit.side].realm, unit.name)


def outcome(battle: Battle) -> Message:
    """Of one that is over."""
    if battle.winner is None:
        return msg("journal.battle_drawn", name=battle.name)
    return msg("journal.battle_over", name=battle.name, winner=battle.sides[battle.winner].name)


class EndBattle(MoraleAction, frozen=True):
    """The win and the loss go into the generals' records. With no winner, neither does."""

    topic = "morale"
    battle: int
    winner: Camp | None

    def apply(self, draft: Draft) -> None:
        battle = draft.put(replace(require_raging(draft, self.battle), over=True, winner=self.winner))
        draft.log(battle.sides[0].realm, outcome(battle))
        for camp in CAMPS if self.winner is not None else ():
            if battle.sides[camp].general:
                record_result(draft, battle.sides[camp].general, won=camp == self.winner)
