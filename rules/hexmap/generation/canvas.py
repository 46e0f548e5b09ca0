"""The plane on which a world is drawn, and its noise. Arrays are indexed [row, column]."""

import hashlib
import math
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.hexmap.grid import Grid

Field: TypeAlias = NDArray[Any]
Points: TypeAlias = tuple[Field, Field]
_ROWS_APART = 0.866  # of hexes whose centres are 1 apart
_LATTICE = 256
_FINEST_WAVE = 2  # hexes
_MOST_OCTAVES = 9
_BAND = 16_000  # hexes at a time, which stay in the processor's cache


class Canvas:
    """Lengths are in hexes of `whole`. A smaller `grid` samples the same plane more thinly."""

    def __init__(self, grid: Grid, whole: Grid, seed: str, pulse: Callable[[], None]) -> None:
        self.grid = grid
        self.pulse = pulse
        self._seed = seed
        row, column = np.indices((grid.height, grid.width), np.float32)
        lines = np.arange(grid.height if grid.pointy else grid.width)
        shift = np.where((lines & 1) == grid.odd, 0.25, -0.25).astype(np.float32)
        column, row = (column + shift[:, np.newaxis], row) if grid.pointy else (column, row + shift)
        self.east, self.south = (column + 0.5) / grid.width, (row + 0.5) / grid.height  # from 0 to 1
        width = whole.width * (1 if grid.pointy else _ROWS_APART)
        height = whole.height * (_ROWS_APART if grid.pointy else 1)
        self.points = self.east * width, self.south * height
        self.span = max(math.sqrt(width * height), 8)
        self.stride = max(whole.width / grid.width, whole.height / grid.height)

    def chance(self, purpose: str, count: int) -> Field:
        """Numbers between −1 and 1."""
        digest = hashlib.shake_128(f"{purpose} {self._seed}".encode()).digest(count)
        return (np.frombuffer(digest, np.uint8).astype(np.float32) - 127.5) / 128

    def wave(self, purpose: str, length: float, points: Points) -> Field:
        """Between about −1 and 1."""
        self.pulse()
        slopes = self.chance(purpose, 2 * _LATTICE**2).reshape(2, -1) * 1.8
        wave, rows = np.empty_like(self.east), _BAND // self.grid.width + 1
        for band in (slice(top, top + rows) for top in range(0, self.grid.height, rows)):
            x, y = (axis[band] / length + shift for axis, shift in zip(points, slopes[:, 0], strict=True))
            wave[band] = _gradient_noise(slopes, x, y)
        return wave

    def octaves(
        self, purpose: str, length: float, points: Points, most: int = _MOST_OCTAVES
    ) -> Iterator[Field]:
        """Waves half as long each time, and turned so that their lattices do not line up."""
        for octave in range(most):
            if octave and length < _FINEST_WAVE * self.stride:
                return
            x, y = points
            points = 0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y
            yield self.wave(f"{purpose} {octave}", length, points)
            length /= 2

    def noise(
        self,
        purpose: str,
        length: float,
        roughness: float = 0.5,
        points: Points | None = None,
        most: int = _MOST_OCTAVES,
    ) -> Field:
        total, weight = np.zeros_like(self.east), 1.0
        for wave in self.octaves(purpose, length, points or self.points, most):
            total += wave * weight
            weight *= roughness
        return total


def _gradient_noise(slopes: Field, x: Field, y: Field) -> Field:
    left, top = np.floor(x), np.floor(y)
    corner = (top * _LATTICE + left).astype(np.intp)
    x, y = x - left, y - top

    def slope(east: int, south: int) -> Field:
        index = (corner + (south * _LATTICE + east)) & (_LATTICE**2 - 1)
        rise: Field = slopes[0].take(index) * (x - east) + slopes[1].take(index) * (y - south)
        return rise

    across = smooth(x)
    upper, lower = (_mix(slope(0, south), slope(1, south), across) for south in (0, 1))
    return _mix(upper, lower, smooth(y))


def smooth(share: Field) -> Field:
    """An S-curve from 0 to 1, flat beyond them."""
    share = np.clip(share, 0, 1)
    curve: Field = share * share * (3 - 2 * share)
    return curve


def _mix(one: Field, other: Field, share: Field) -> Field:
    mixed: Field = one + (other - one) * share
    return mixed


def highest(field: Field, among: Field, share: float) -> Field:
    """That share of the hexes of a mask which has the highest values."""
    values = field[among]
    count = min(round(len(values) * share), len(values))
    if count <= 0:
        return np.zeros_like(among)
    chosen: Field = among & (field >= np.partition(values, -count)[-count])
    return chosen


def blurred(field: Field, passes: int) -> Field:
    for _ in range(passes):
        wide = np.pad(field, 1, "edge")
        wide = wide[:-2] + wide[1:-1] + wide[2:]
        field = (wide[:, :-2] + wide[:, 1:-1] + wide[:, 2:]) / 9
    return field
