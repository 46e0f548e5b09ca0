"""A grid's hexes numbered in rows, inside a frame that saves checking for the rim."""

from collections.abc import Iterator

import numpy as np

from rules.hexmap.generation.canvas import Field
from rules.hexmap.grid import Grid


def framed(field: Field, frame: int = 0) -> Field:
    """From an array indexed [row, column] to one indexed by number."""
    return np.pad(field, 1, constant_values=frame).ravel()


class Lattice:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        row, column = np.indices((grid.height, grid.width), np.int32)
        self.parity = framed(np.array((row if grid.pointy else column) & 1, np.uint8))
        self.steps = [self._steps_from(line) for line in (0, 1)]
        self._lines = self.parity.data  # a memoryview gives plain integers, and quickly

    def _steps_from(self, line: int) -> list[int]:
        """What to add to a hex's number to cross each of its sides."""
        grid = self.grid
        places = (grid.offset(*hex) for hex in grid.hex_at(line, line).neighbours())
        return [(row - line) * (grid.width + 2) + column - line for column, row in places]

    def unframed(self, cells: Field) -> Field:
        return cells.reshape(self.grid.height + 2, -1)[1:-1, 1:-1]

    def place(self, hex: int) -> tuple[int, int]:
        """Its column and row."""
        row, column = divmod(hex, self.grid.width + 2)
        return column - 1, row - 1

    def neighbours(self, hex: int) -> list[int]:
        """By side."""
        return [hex + step for step in self.steps[self._lines[hex]]]

    def around(self, hexes: Field) -> Field:
        around: Field = hexes[:, np.newaxis] + np.array(self.steps)[self.parity[hexes]]
        return around

    def beside(self, mask: Field) -> Field:
        """How many of each hex's neighbours are in the mask."""
        counts = np.bincount(self.around(np.flatnonzero(framed(mask))).ravel(), minlength=len(self.parity))
        return self.unframed(counts)

    def rings(self, start: Field, unreached: Field) -> Iterator[Field]:
        """The start, and then each ring of hexes round it that is in `unreached`, where it is struck off."""
        while len(start):
            unreached[start] = False
            yield start
            around = self.around(start)
            start = np.unique(around[unreached[around]])

    def spread(self, start: Field, through: Field) -> Field:
        unreached = framed(through)
        for _ in self.rings(np.flatnonzero(framed(start)), unreached):
            pass
        reached: Field = through & ~self.unframed(unreached)
        return reached

    def parts(self, mask: Field) -> Iterator[Field]:
        """The numbers of the hexes in each connected part of a mask."""
        unreached = framed(mask)
        for hex in np.flatnonzero(unreached).tolist():
            if unreached[hex]:
                yield np.concatenate(list(self.rings(np.array([hex]), unreached)))
