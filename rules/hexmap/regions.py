"""A set of hexes as a mask in axial space, where moving it by any step keeps its shape."""

from collections.abc import Collection

import numpy as np

from rules.core.hexes import Hex
from rules.core.records import Data
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Cells, coordinates


class Region(Data, frozen=True):
    """The mask is laid out like a layer's `window`, and is no larger than its hexes need."""

    low: Hex = Hex(0, 0)
    columns: int = 1
    cells: bytes = b""

    @classmethod
    def masked(cls, low: Hex, mask: Cells) -> "Region":
        rs, qs = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        if not rs.size:
            return cls()
        tight = mask[rs[0] : rs[-1] + 1, qs[0] : qs[-1] + 1]
        return cls(Hex(low.q + int(qs[0]), low.r + int(rs[0])), tight.shape[1], tight.tobytes())

    @classmethod
    def of(cls, hexes: Collection[Hex]) -> "Region":
        if not hexes:
            return cls()
        places = np.array(list(hexes))
        low = places.min(axis=0)
        qs, rs = (places - low).T
        mask = np.zeros((rs.max() + 1, qs.max() + 1), np.bool_)
        mask[rs, qs] = True
        return cls.masked(Hex(*low.tolist()), mask)

    @classmethod
    def whole(cls, grid: Grid) -> "Region":
        low, high = grid.bounds()
        return cls.masked(low, grid.covers(*coordinates(low, high)))

    @classmethod
    def rectangle(cls, grid: Grid, one: Hex, other: Hex) -> "Region":
        """The map's hexes in the columns and rows from one hex to the other."""
        columns, rows = map(sorted, zip(grid.offset(*one), grid.offset(*other), strict=True))
        west, north = max(columns[0], 0), max(rows[0], 0)
        width, height = min(columns[1] + 1, grid.width) - west, min(rows[1] + 1, grid.height) - north
        return cls.whole(grid.part(west, north, width, height)) if min(width, height) > 0 else cls()

    @property
    def mask(self) -> Cells:
        return np.frombuffer(self.cells, np.bool_).reshape(-1, self.columns)

    @property
    def high(self) -> Hex:
        return Hex(self.low.q + self.columns - 1, self.low.r + len(self.cells) // self.columns - 1)

    @property
    def middle(self) -> Hex:
        return Hex((self.low.q + self.high.q) // 2, (self.low.r + self.high.r) // 2)

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __bool__(self) -> bool:
        return bool(self.cells)

    def __contains__(self, hex: Hex) -> bool:
        q, r = hex.q - self.low.q, hex.r - self.low.r
        index = r * self.columns + q
        return 0 <= q < self.columns and 0 <= index < len(self.cells) and bool(self.cells[index])

    def moved(self, by: Hex) -> "Region":
        return Region(shifted(self.low, by), self.columns, self.cells)

    def on(self, grid: Grid) -> "Region":
        """The part that lies on the map."""
        least, most = grid.bounds()
        if self.high.q < least.q or self.high.r < least.r or self.low.q > most.q or self.low.r > most.r:
            return Region()
        return Region.masked(self.low, self.mask & grid.covers(*coordinates(self.low, self.high)))

    def window(self, low: Hex, high: Hex) -> Cells:
        """The mask in a window that holds all of it."""
        before = self.low.r - low.r, self.low.q - low.q
        after = high.r - self.high.r, high.q - self.high.q
        return np.pad(self.mask, list(zip(before, after, strict=True)))

    def _beside(self, other: "Region") -> tuple[Hex, Cells, Cells]:
        low, high = Hex(*map(min, self.low, other.low)), Hex(*map(max, self.high, other.high))
        return low, self.window(low, high), other.window(low, high)

    def __or__(self, other: "Region") -> "Region":
        if not (self and other):
            return self or other
        low, mine, theirs = self._beside(other)
        return Region.masked(low, mine | theirs)

    def __sub__(self, other: "Region") -> "Region":
        if not (self and other):
            return self
        low, mine, theirs = self._beside(other)
        return Region.masked(low, mine & ~theirs)


def shifted(hex: Hex, by: Hex) -> Hex:
    return Hex(hex.q + by.q, hex.r + by.r)


def step_between(start: Hex, end: Hex) -> Hex:
    return Hex(end.q - start.q, end.r - start.r)


def require_some(state: State, region: Region) -> Region:
    """The region's part on the map, which must not be empty."""
    if part := region.on(state.get(Grid)):
        return part
    raise ImpossibleError("refusal.off_map")
