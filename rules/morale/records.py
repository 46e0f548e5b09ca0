"""Morale's figures, and what it stores."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.messages import Message
from rules.core.realms import Belonging, RealmRecord
from rules.core.records import Count, Data, Numbered, Positive, Record
from rules.core.state import State

LARGEST_BOARD = 26  # a column has a letter
Extent = Annotated[int, Meta(ge=1, le=LARGEST_BOARD)]
Camp: TypeAlias = Literal[0, 1]
CAMPS: tuple[Camp, Camp] = (0, 1)
Sides = Annotated[int, Meta(ge=2, le=100)]


class RecordBonus(Data, frozen=True):
    least: int
    bonus: int


class MoraleRules(Record, frozen=True):
    kind = "morale_rules"
    readiness: Annotated[int, Meta(ge=1, le=9)]
    fight_die: Sides
    die: Sides
    target: int
    natural_failure: int
    natural_success: int
    failure_levels: Count
    cornered_levels: Count
    everyone_checks: bool
    may_retreat_unchecked: bool
    enemies_shaken: bool
    record_bonuses: Annotated[tuple[RecordBonus, ...], Meta(min_length=1)]
    unproven: int
    seasons_a_level: Positive
    highest_corruption: Annotated[int, Meta(ge=0, le=20)]
    consecutive: bool
    morale_a_level: int
    decay_from: Count
    decay_percent: Annotated[int, Meta(ge=0, le=100)]
    revolt_from: Count
    revolt_die: Sides
    revolt_face: int
    tax_percent: Count
    highest_ideology: Annotated[int, Meta(ge=0, le=20)]
    aggressive_from: Count
    purge_percent: Annotated[int, Meta(ge=0, le=100)]


def figures(state: State) -> MoraleRules:
    return state.get(MoraleRules)


class MoraleAction(Action, frozen=True):
    topic = "battle"  # which, unlike "morale", is not among a year's news


class Cell(NamedTuple):
    column: int
    row: int

    @property
    def label(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"


class Command(Data, frozen=True):
    """One side of a battle."""

    name: str
    realm: Count = 0
    general: Count = 0
    modifier: int = 0


class Battle(Numbered, frozen=True):
    kind = "battle"
    name: str
    width: Extent
    height: Extent
    sides: tuple[Command, Command]
    hexes: bool = False
    blocked: tuple[Cell, ...] = ()
    fights: Count = 0  # and checks
    over: bool = False
    winner: Camp | None = None


class Unit(Numbered, frozen=True):
    kind = "unit"
    battle: int
    side: Camp
    name: str
    readiness: Count
    cell: Cell | None  # None once it is broken
    modifier: int = 0


class FieldCheck(Record, frozen=True):
    """The last check made without a board."""

    kind = "field_check"
    number: int
    passed: bool
    line: Message


class Morals(RealmRecord, frozen=True):
    kind = "morals"
    law: int = 0
    ideology: Count = 0
    coffers: int = 0  # what the provinces have paid


class Province(Belonging, frozen=True):
    kind = "province"
    name: str
    wealth: Count
    hexes: tuple[Hex, ...] = ()
    in_revolt: bool = False
