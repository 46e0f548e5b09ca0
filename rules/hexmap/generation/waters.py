"""Where water runs. Hexes are numbered in rows, inside a frame that saves checking for the rim."""

from array import array
from collections.abc import Callable
from heapq import heapify, heappop, heappush

import numpy as np

from rules.core.hexes import opposite
from rules.hexmap.generation.canvas import Field
from rules.hexmap.grid import Grid
from rules.hexmap.records import PRESENT

_STEPS = 1 << 16  # into which a height of 1 is cut
_HEXES_A_PULSE = 20_000
_SHORTEST_RIVER = 3


def _framed(field: Field, frame: int = 0) -> Field:
    return np.pad(field, 1, constant_values=frame).ravel()


class Drainage:
    """A priority flood from the open sea, or from the lowest of the rim where there is none.

    Each hex drains into the one from which the flood reached it. A hollow fills to its lowest pass.
    """

    def __init__(self, grid: Grid, height: Field, flooded: Field, pulse: Callable[[], None]) -> None:
        self._grid, self._pulse = grid, pulse
        row, column = np.indices(height.shape, np.int32)
        self._parity = _framed(np.array((row if grid.pointy else column) & 1, np.uint8))
        self._steps = [self._steps_from(line) for line in (0, 1)]
        rim = (row % max(grid.height - 1, 1) == 0) | (column % max(grid.width - 1, 1) == 0)
        self.sea = self._spread(rim & flooded, flooded) if (rim & flooded).any() else flooded
        outlets = self.sea if self.sea.any() else rim & (height <= np.sort(height[rim])[rim.sum() // 3])
        self._flood(_framed((height * _STEPS).astype(np.int64)), outlets)
        self.surface = self._unframed(self._level) / np.float32(_STEPS)

    def _steps_from(self, line: int) -> list[int]:
        """What to add to a hex's number to cross each of its sides."""
        grid = self._grid
        places = (grid.offset(*hex) for hex in grid.hex_at(line, line).neighbours())
        return [(row - line) * (grid.width + 2) + column - line for column, row in places]

    def _unframed(self, cells: Field) -> Field:
        return cells.reshape(self._grid.height + 2, -1)[1:-1, 1:-1]

    def _around(self, hexes: Field) -> Field:
        around: Field = hexes[:, np.newaxis] + np.array(self._steps)[self._parity[hexes]]
        return around

    def _spread(self, start: Field, through: Field) -> Field:
        unreached, front = _framed(through & ~start), np.flatnonzero(_framed(start))
        while len(front):
            around = self._around(front)
            front = np.unique(around[unreached[around]])
            unreached[front] = False
        reached: Field = through & ~self._unframed(unreached)
        return reached

    def _flood(self, height: Field, outlets: Field) -> None:
        count, closed = len(height), _framed(outlets, frame=1)
        dry = np.flatnonzero(~closed)
        shore = np.zeros_like(closed)
        for side in range(6):
            shore[dry + np.array(self._steps)[self._parity[dry], side]] = True
        self._level, self._down = height.copy(), np.zeros(count, np.int32)
        self._order = array("i")
        # A memoryview gives plain integers, several times faster than an array's own indexing.
        keys, level, down = (height * count + np.arange(count)).data, self._level.data, self._down.data
        seen, parity, order, steps = bytearray(closed.data), self._parity.data, self._order, self._steps
        front = [keys[hex] for hex in np.flatnonzero(shore & _framed(outlets)).tolist()]
        heapify(front)
        while front:
            hex = heappop(front) % count
            order.append(hex)
            if not len(order) % _HEXES_A_PULSE:
                self._pulse()
            for step in steps[parity[hex]]:
                if not seen[other := hex + step]:
                    seen[other], down[other] = 1, hex
                    if level[other] < level[hex]:
                        level[other] = level[hex]
                    heappush(front, keys[other])

    def flow(self, rain: Field) -> Field:
        """The rain, in whole drops, that passes through each hex."""
        total = _framed(rain.astype(np.int64))
        drops, down = total.data, self._down.data
        for hex in reversed(self._order):
            drops[down[hex]] += drops[hex]
        return self._unframed(total)

    def rivers(self, streams: Field, water: Field) -> Field:
        """A river layer's cells for the streams, less the stubs. Water has only the mouths."""
        running = _framed(streams)
        fed = np.zeros_like(running)
        fed[self._down[running]] = True
        cells = np.zeros(len(running), np.uint8)
        bits, down, wet, parity = cells.data, self._down.data, _framed(water).data, self._parity.data
        springs, taken = (running & ~fed).data, set()
        self._pulse()
        for spring in [hex for hex in reversed(self._order) if springs[hex]]:
            course = [spring]
            while down[course[-1]] and course[-1] not in taken:
                course.append(down[course[-1]])
            if sum(not wet[hex] for hex in course[:-1]) >= _SHORTEST_RIVER:
                taken.update(course)
                for hex in course[:-1]:
                    if not (wet[hex] and wet[down[hex]]):
                        side = self._steps[parity[hex]].index(down[hex] - hex)
                        bits[hex] |= PRESENT | 1 << side
                        bits[down[hex]] |= PRESENT | 1 << opposite(side)
        return self._unframed(cells)
