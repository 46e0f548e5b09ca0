"""Where water runs."""

from array import array
from collections.abc import Callable
from heapq import heapify, heappop, heappush

import numpy as np

from rules.core.hexes import opposite
from rules.hexmap.generation.canvas import Field
from rules.hexmap.generation.lattice import Lattice, framed
from rules.hexmap.grid import Grid
from rules.hexmap.records import PRESENT

_STEPS = 1 << 16  # into which a height of 1 is cut
_HEXES_A_PULSE = 20_000
_SHORTEST_RIVER = 3


class Drainage:
    """A priority flood from the open sea, or from the lowest of the rim where there is none.

    Each hex drains into the one from which the flood reached it. A hollow fills to its lowest pass.
    """

    def __init__(self, grid: Grid, height: Field, flooded: Field, pulse: Callable[[], None]) -> None:
        self.lattice, self._pulse = Lattice(grid), pulse
        row, column = np.indices(height.shape, np.int32)
        self._parity, self._steps = self.lattice.parity, self.lattice.steps
        rim = (row % max(grid.height - 1, 1) == 0) | (column % max(grid.width - 1, 1) == 0)
        self.sea = self.lattice.spread(rim & flooded, flooded) if (rim & flooded).any() else flooded
        outlets = self.sea if self.sea.any() else rim & (height <= np.sort(height[rim])[rim.sum() // 3])
        self._flood(framed((height * _STEPS).astype(np.int64)), outlets)
        self.surface = self.lattice.unframed(self._level) / np.float32(_STEPS)

    def _flood(self, height: Field, outlets: Field) -> None:
        count, closed = len(height), framed(outlets, frame=1)
        dry = np.flatnonzero(~closed)
        shore = np.zeros_like(closed)
        for side in range(6):
            shore[dry + np.array(self._steps)[self._parity[dry], side]] = True
        self._level, self._down = height.copy(), np.zeros(count, np.int32)
        self._order = array("i")
        # A memoryview gives plain integers, several times faster than an array's own indexing.
        keys, level, down = (height * count + np.arange(count)).data, self._level.data, self._down.data
        seen, parity, order, steps = bytearray(closed.data), self._parity.data, self._order, self._steps
        front = [keys[hex] for hex in np.flatnonzero(shore & framed(outlets)).tolist()]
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

    def feeders(self, hex: int) -> list[int]:
        return [other for other in self.lattice.neighbours(hex) if self._down[other] == hex]

    def level_out(self, lake: list[int]) -> None:
        """Give a lake the surface of its first hex, through which the others drain."""
        columns, rows = zip(*map(self.lattice.place, lake), strict=True)
        self.surface[rows, columns] = self.surface[rows[0], columns[0]]

    def flow(self, rain: Field) -> Field:
        """The rain, in whole drops, that passes through each hex."""
        total = framed(rain.astype(np.int64))
        drops, down = total.data, self._down.data
        for hex in reversed(self._order):
            drops[down[hex]] += drops[hex]
        return self.lattice.unframed(total)

    def rivers(self, streams: Field, water: Field) -> Field:
        """A river layer's cells for the streams, less the stubs. Water has only the mouths."""
        running = framed(streams)
        fed = np.zeros_like(running)
        fed[self._down[running]] = True
        cells = np.zeros(len(running), np.uint8)
        bits, down, wet, parity = cells.data, self._down.data, framed(water).data, self._parity.data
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
        return self.lattice.unframed(cells)
