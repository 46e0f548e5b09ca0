"""M2 to M4: a fight, the loser's check and retreat, and the cascade."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from msgspec.structs import replace

from rules.core.amounts import Amount, total
from rules.core.draft import Draft
from rules.core.journal import Entry
from rules.core.lines import tells
from rules.core.messages import Argument, exactly, msg
from rules.core.questions import Choice, Roll
from rules.core.refusals import ImpossibleError, Objection, against
from rules.core.state import State
from rules.morale.board import neighbours, require_standing, standing
from rules.morale.checks import throw_check, unit_roll
from rules.morale.records import Battle, Cell, MoraleAction, Unit, figures


def free_cells(battle: Battle, field: Mapping[Cell, Unit], cell: Cell) -> list[Cell]:
    return [other for other in neighbours(battle, cell) if other not in field and other not in battle.blocked]


class _Melee:
    """One action's course on the board. Each journal line names its unit, so that a board can replay them."""

    def __init__(self, draft: Draft, battle: Battle) -> None:
        self.draft, self.battle, self.rules = draft, battle, figures(draft)
        self.field = standing(draft, battle.id)
        self.broken: deque[tuple[Unit, Cell]] = deque()

    def _tell(self, key: str, unit: Unit, **args: Argument) -> None:
        self.draft.log(
            self.battle.sides[unit.side].realm, msg(key, name=unit.name, unit=unit.id, **args), tone="bad"
        )

    def holds(self, cell: Cell) -> bool:
        """A check. A failure costs a level."""
        unit = self.field[cell]
        passed, _ = throw_check(
            self.draft, self.battle.sides[unit.side].realm, unit_roll(self.draft, unit), unit.id
        )
        if not passed:
            self.weaken(cell, self.rules.failure_levels, "journal.shaken")
        return passed

    def weaken(self, cell: Cell, levels: int, key: str) -> None:
        unit = self.field[cell] = self.draft.put(
            replace(self.field[cell], readiness=max(self.field[cell].readiness - levels, 0))
        )
        self._tell(key, unit, readiness=unit.readiness)
        if not unit.readiness:
            del self.field[cell]
            self.broken.append((self.draft.put(replace(unit, cell=None)), cell))
            self._tell("journal.broken", unit)

    def retreat(self, cell: Cell, wanted: Cell | None) -> None:
        free, unit = free_cells(self.battle, self.field, cell), self.field[cell]
        if not free:
            self.weaken(cell, self.rules.cornered_levels, "journal.cornered")
            return
        if wanted not in free:
            options = tuple(msg("morale.retreat_to", cell=other.label) for other in free)
            choice = Choice(msg("morale.where_to", name=unit.name), options, tuple(free))
            wanted = free[self.draft.choose(choice) - 1 if free[1:] else 0]
        assert wanted is not None
        del self.field[cell]
        self.field[wanted] = self.draft.put(replace(unit, cell=wanted))
        self._tell("journal.retreated", unit, cell=wanted.label, column=wanted.column, row=wanted.row)
        if self.rules.everyone_checks:
            self.holds(wanted)

    def defeat(self, winner: Cell, loser: Cell, retreat_to: Cell | None) -> None:
        """M3."""
        unit = self.field[loser]
        self._tell("journal.lost_fight", unit, winner=self.field[winner].name)
        asks = self.rules.may_retreat_unchecked and free_cells(self.battle, self.field, loser)
        options = (msg("morale.stand"), msg("morale.withdraw"))
        leaves = asks and self.draft.choose(Choice(msg("morale.stand_or_go", name=unit.name), options)) == 2
        if leaves or (not self.holds(loser) and loser in self.field):
            self.retreat(loser, retreat_to)
        if self.rules.everyone_checks:
            self.holds(winner)

    def finish(self) -> None:
        """M4: the cascade, in the order in which they broke. The battle counts one fight more."""
        while self.broken:
            unit, cell = self.broken.popleft()
            for other in neighbours(self.battle, cell):
                if other in self.field and (self.rules.enemies_shaken or self.field[other].side == unit.side):
                    self.holds(other)
        self.draft.update(Battle, self.battle.id, fights=self.battle.fights + 1)


def fight_odds(state: State, one: Unit, other: Unit) -> tuple[Fraction, Fraction]:
    """The chance that each wins a rolled fight."""
    sides = figures(state).fight_die
    leads = [a + one.readiness - b - other.readiness for a in range(sides) for b in range(sides)]
    return Fraction(sum(lead > 0 for lead in leads), len(leads)), Fraction(
        sum(lead < 0 for lead in leads), len(leads)
    )


class Fight(MoraleAction, frozen=True):
    """Two neighbours fight. With no `loser` named, each rolls and adds its readiness; a tie has none."""

    first: int
    second: int
    loser: int = 0
    retreat_to: Cell | None = None  # the loser's choice, if it is already known

    def objections(self, state: State) -> Iterator[Objection]:
        (battle, one, here), (same, other, there) = (
            require_standing(state, unit) for unit in (self.first, self.second)
        )
        if battle != same or one == other or self.loser not in (0, one.id, other.id):
            raise ImpossibleError("refusal.no_fight")
        if self.retreat_to:
            start = here if self.loser == one.id else there
            if not self.loser or self.retreat_to not in free_cells(battle, standing(state, battle.id), start):
                raise ImpossibleError("refusal.bad_retreat", rule="M3")
        if there not in neighbours(battle, here):
            yield against("M3", "refusal.not_neighbours")
        if one.side == other.side:
            yield against("M3", "refusal.same_side")

    def _rolled_loser(self, draft: Draft, battle: Battle, units: tuple[Unit, Unit]) -> int:
        sides, totals = figures(draft).fight_die, []
        for unit in units:
            what = msg("morale.fight_of", name=unit.name)
            bonus = total(msg("number.bonus"), [Amount(msg("morale.readiness"), unit.readiness)], "M10")
            face = draft.roll(Roll(what, sides, bonus=bonus))
            totals.append(face + bonus.value)
            line = msg(
                "journal.opposed",
                what=what,
                sides=sides,
                face=face,
                bonus=exactly(bonus.exact, signed=True),
                total=totals[-1],
                unit=unit.id,
            )
            draft.log(battle.sides[unit.side].realm, line)
        return 0 if totals[0] == totals[1] else units[totals[0] > totals[1]].id

    def apply(self, draft: Draft) -> None:
        (battle, one, here), (_, other, there) = (
            require_standing(draft, unit) for unit in (self.first, self.second)
        )
        melee = _Melee(draft, battle)
        if loser := self.loser or self._rolled_loser(draft, battle, (one, other)):
            melee.defeat(*((there, here) if loser == one.id else (here, there)), self.retreat_to)
        else:
            draft.log(battle.sides[0].realm, msg("journal.no_winner"))
        melee.finish()


class CallCheck(MoraleAction, frozen=True):
    """M2: the GM calls for a check."""

    unit: int

    def apply(self, draft: Draft) -> None:
        battle, _, cell = require_standing(draft, self.unit)
        melee = _Melee(draft, battle)
        melee.holds(cell)
        melee.finish()


def replay(units: Iterable[Unit], entries: Iterable[Entry]) -> Iterator[tuple[Entry, int, list[Unit]]]:
    """Each line of a fight, the unit that it is about, and the board as it stood just after it."""
    board = {unit.id: unit for unit in units}
    for entry in entries:
        numbers = {name: value for name, value in entry.message.args.items() if isinstance(value, int)}
        if unit := board.get(numbers.get("unit", 0)):
            cell = Cell(numbers["column"], numbers["row"]) if "column" in numbers else unit.cell
            cell_now = None if tells(entry.message, "unit_lost") else cell
            board[unit.id] = replace(unit, cell=cell_now, readiness=numbers.get("readiness", unit.readiness))
        yield entry, unit.id if unit else 0, list(board.values())
