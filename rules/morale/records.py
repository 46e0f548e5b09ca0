"""Morale's figures, and what it stores."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from rules.core.actions import Action
from rules.core.figures import Filled, Rule, Share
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
    readiness: Annotated[int, Meta(ge=1, le=9), Rule("M10", "house", after="unproven")]
    fight_die: Annotated[Sides, Rule("M10", "house", after="unproven")]
    die: Annotated[Sides, Rule("M1")]
    target: Annotated[int, Rule("M1")]
    natural_failure: Annotated[int, Rule("M1", face_of="die")]
    natural_success: Annotated[int, Rule("M1", face_of="die")]
    failure_levels: Annotated[Count, Rule("M2")]
    cornered_levels: Annotated[Count, Rule("M3")]
    everyone_checks: Annotated[bool, Rule("M2", "ruling", noted=True)]
    may_retreat_unchecked: Annotated[bool, Rule("M3", "ruling", noted=True)]
    enemies_shaken: Annotated[bool, Rule("M4", "ruling")]
    record_bonuses: Annotated[Filled[RecordBonus], Rule("M5", "house")]
    unproven: Annotated[int, Rule("M6")]
    seasons_a_level: Annotated[Positive, Rule("M7", chapter="corruption")]
    highest_corruption: Annotated[int, Meta(ge=0, le=20), Rule("M7", "ruling", chapter="corruption")]
    consecutive: Annotated[bool, Rule("M7", "ruling", chapter="corruption")]
    morale_a_level: Annotated[int, Rule("M7", "ruling", chapter="corruption")]
    decay_from: Annotated[Count, Rule("M8", chapter="corruption")]
    decay_percent: Annotated[Share, Rule("M8", "house", chapter="corruption")]
    revolt_from: Annotated[Count, Rule("M8", chapter="corruption")]
    revolt_die: Annotated[Sides, Rule("M8", "house", chapter="corruption")]
    revolt_face: Annotated[int, Rule("M8", "house", chapter="corruption", face_of="revolt_die")]
    tax_percent: Annotated[Count, Rule("M8", "house", chapter="corruption", before="decay_from")]
    highest_ideology: Annotated[int, Meta(ge=0, le=20), Rule("M9", "ruling", chapter="corruption")]
    aggressive_from: Annotated[Count, Rule("M9", chapter="corruption")]
    purge_percent: Annotated[Share, Rule("M9", chapter="corruption")]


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
    carried: bool = False  # its losses have been taken from the realms' armies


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
