"""The map's shape. Offset coordinates (column and row) exist only here."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import NDArray

from rules.core.hexes import Hex
from rules.core.records import Data, Record
from rules.core.refusals import ImpossibleError
from rules.core.state import State

LARGEST_SIDE = 2000
LARGEST_HEX_NUMBER = 99_999
MOST_DIGITS = 6
LONGEST_SEPARATOR = 3
USUAL_SIZE = (40, 30)
Side = Annotated[int, Meta(ge=1, le=LARGEST_SIDE)]
HexNumber = Annotated[int, Meta(ge=-LARGEST_HEX_NUMBER, le=LARGEST_HEX_NUMBER)]
Coordinate = TypeVar("Coordinate", int, NDArray[Any])


class Numbering(Data, frozen=True):
    """How hexes are labelled. It has no bearing on where they lie."""

    first_column: HexNumber = 1
    first_row: HexNumber = 1
    row_first: bool = False
    digits: Annotated[int, Meta(ge=0, le=MOST_DIGITS)] = 0  # the least; 0 pads to fit the map's size
    letters: bool = False  # columns are A, B … Z, AA, with A for 1
    separator: Annotated[str, Meta(max_length=LONGEST_SEPARATOR)] = "."


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


class Grid(Record, frozen=True):
    """A rectangle of hexes. Its columns and rows count from 0, whatever their labels say."""

    kind = "grid"
    width: Side
    height: Side
    pointy: bool = False
    odd: bool = True  # which columns (flat) or rows (pointy), counted from 0, are shifted by half a hex
    numbered: bool = True
    corner: Hex = Hex(0, 0)  # column 0, row 0; it moves when the map grows, so that no other hex does
    numbering: Numbering = Numbering()

    def _shift(self, line: Coordinate) -> Coordinate:
        shift: Coordinate = (line + (0 if self.odd else 1)) // 2
        return shift

    def axial(self, column: Coordinate, row: Coordinate) -> tuple[Coordinate, Coordinate]:
        q, r = (column - self._shift(row), row) if self.pointy else (column, row - self._shift(column))
        return q + self.corner.q, r + self.corner.r

    def offset(self, q: Coordinate, r: Coordinate) -> tuple[Coordinate, Coordinate]:
        q, r = q - self.corner.q, r - self.corner.r
        return (q + self._shift(r), r) if self.pointy else (q, r + self._shift(q))

    def hex_at(self, column: int, row: int) -> Hex:
        return Hex(*self.axial(column, row))

    def shifted(self, line: int) -> bool:
        return bool(line & 1) == self.odd

    def __contains__(self, hex: Hex) -> bool:
        column, row = self.offset(hex.q, hex.r)
        return 0 <= column < self.width and 0 <= row < self.height

    def covers(self, q: NDArray[Any], r: NDArray[Any]) -> NDArray[np.bool_]:
        column, row = self.offset(q, r)
        return (column >= 0) & (column < self.width) & (row >= 0) & (row < self.height)

    def hexes(self) -> Iterator[Hex]:
        return (self.hex_at(column, row) for row in range(self.height) for column in range(self.width))

    def bounds(self) -> tuple[Hex, Hex]:
        """The least and the greatest axial coordinates on the map."""
        corners = [self.hex_at(column, row) for column in (0, self.width - 1) for row in (0, self.height - 1)]
        qs, rs = zip(*corners, strict=True)
        return Hex(min(qs), min(rs)), Hex(max(qs), max(rs))

    def part(self, column: int, row: int, width: int, height: int) -> "Grid":
        """Another rectangle of the same hexes, with the same labels. It may reach beyond this one."""
        old = self.numbering
        numbering = replace(old, first_column=old.first_column + column, first_row=old.first_row + row)
        odd = self.odd != bool((row if self.pointy else column) & 1)
        part = Grid(width, height, self.pointy, odd, self.numbered, self.hex_at(column, row), numbering)
        if part.digits == self.digits:
            return part
        return replace(part, numbering=replace(numbering, digits=self.digits))

    def path(self, start: Hex, end: Hex) -> list[Hex]:
        """The straight line between two hexes of the map, bent inward where it would leave the map's rim."""
        path = [start]
        for aim in start.line_to(end)[1:]:
            steps = (hex for hex in path[-1].neighbours() if hex in self)
            path.append(min(steps, key=lambda hex: (hex.distance(end), hex.distance(aim))))
        return path

    def number(self, hex: Hex) -> tuple[int, int]:
        """The column and the row as the map numbers them."""
        column, row = self.offset(hex.q, hex.r)
        return column + self.numbering.first_column, row + self.numbering.first_row

    def hex_numbered(self, column: int, row: int) -> Hex:
        return self.hex_at(column - self.numbering.first_column, row - self.numbering.first_row)

    @property
    def digits(self) -> int:
        return self.numbering.digits or max(2, len(str(max(self.width, self.height))))

    def label(self, hex: Hex) -> str:
        numbering, (column, row) = self.numbering, self.number(hex)
        parts = ["-" * (number < 0) + f"{abs(number):0{self.digits}}" for number in (column, row)]
        if numbering.letters and column > 0:
            parts[0] = _letters(column)
        return numbering.separator.join(parts[::-1] if numbering.row_first else parts)

    def bearing(self, hex: Hex) -> tuple[int, int]:
        """How far east and south the hex lies, in tenths of a radius."""
        if self.pointy:
            return 9 * (2 * hex.q + hex.r), 15 * hex.r
        return 15 * hex.q, 9 * (2 * hex.r + hex.q)


def require_on_map(state: State, *hexes: Hex) -> None:
    grid = state.get(Grid)
    if not all(hex in grid for hex in hexes):
        raise ImpossibleError("refusal.off_map")
