"""Dividing a world into named regions, and finding room for each name on the map."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.hexmap.generation.canvas import Canvas, Field, blurred
from rules.hexmap.generation.lands import LANDS, Land
from rules.hexmap.generation.lattice import Lattice, framed
from rules.hexmap.generation.names import MOST_REGIONS, Namer
from rules.hexmap.generation.towns import Settlement
from rules.hexmap.regions import Region

_MOST_LAKES = 12  # that get names
_STANDS_OUT = {
    "mountains": 1.9,
    "swamp": 1.5,
    "hills": 1.15,
}  # narrow lands, which their neighbours would drown
# A name may lean by these degrees, with their cosines and sines.
_LEANS = ((0, 1.0, 0.0), (-20, 0.94, -0.342), (20, 0.94, 0.342), (-45, 0.707, -0.707), (45, 0.707, 0.707))
_LETTER = 0.56  # a letter's width, in its height
_RADIUS = 0.577  # of a hex, in the distance between two centres
_MOST_ANCHORS = 300


class Tract(NamedTuple):
    """A region, and how its name is written."""

    name: Text
    land: str
    area: Region
    hex: Hex
    size: int
    angle: int


def _lands(canvas: Canvas, land: Land, lattice: Lattice) -> Iterator[tuple[str, Field]]:
    """Each stretch in which one land prevails. A vast one is cut into several, each round its heart."""
    dry, passes = ~(land.sea | land.lakes), 2 + int(canvas.span / canvas.stride / 60)
    shares = [
        blurred((land.lands == place).astype(np.float32), passes) * _STANDS_OUT.get(name, 1)
        for place, name in enumerate(LANDS[:-1])
    ]
    prevailing, most = np.argmax(shares, axis=0), max(canvas.grid.width * canvas.grid.height // 16, 60)
    for place, name in enumerate(LANDS[:-1]):
        canvas.pulse()
        share = framed(blurred(shares[place], passes))
        for part in lattice.parts(dry & (prevailing == place)):
            yield from ((name, each) for each in _cut(lattice, part, share, most))


def _cut(lattice: Lattice, part: Field, share: Field, most: int) -> list[Field]:
    if len(part) <= most * 1.4:
        return [part]
    left, hearts = np.zeros(len(share), np.bool_), list[int]()
    left[part] = True
    whole = left.copy()
    for _ in range(len(part) // most + 1):
        hearts.append(int(np.argmax((share + 1) * left)))
        taken = 0
        for ring in lattice.rings(np.array(hearts[-1:]), left):
            if (taken := taken + len(ring)) >= most * 0.9:
                break
    owner = np.zeros(len(share), np.int32)
    owner[hearts] = range(1, len(hearts) + 1)
    for ring in list(lattice.rings(np.array(hearts), whole))[1:]:
        owner[ring] = owner[lattice.around(ring)].max(axis=1)
    return [np.flatnonzero(owner == number) for number in range(1, len(hearts) + 1)]


class _Lettering:
    """It keeps names off the towns, each other and the map's rim."""

    def __init__(self, canvas: Canvas, lattice: Lattice, towns: list[Settlement]) -> None:
        grid = canvas.grid
        self._lattice, self._pitch = lattice, (1, 0.866) if grid.pointy else (0.866, 1)
        self._taken = np.pad(np.zeros((grid.height, grid.width), np.bool_), 1, constant_values=True)
        for column, row in (grid.offset(*town.hex) for town in towns):
            self._taken[row : row + 3, max(column - 1, 0) : column + 4] = True

    def _under(self, anchors: Field, length: float, height: float, cos: float, sin: float) -> Field:
        """For each anchor, the numbers of some hexes that the name would cover."""
        along, across = np.meshgrid(np.arange(-6, 7) * (length / 12), np.arange(-1, 2) * (height / 2))
        east, south = (along * cos - across * sin).ravel(), (along * sin + across * cos).ravel()
        rows, columns = self._taken.shape
        row, column = (each[:, np.newaxis] for each in np.divmod(anchors, columns))
        row = np.clip(row + np.rint(south / self._pitch[1]).astype(np.intp), 0, rows - 1)
        under: Field = row * columns + np.clip(
            column + np.rint(east / self._pitch[0]).astype(np.intp), 0, columns - 1
        )
        return under

    def place(self, hexes: Field, letters: int, size: int) -> tuple[int, int]:
        """The hex and the angle at which most of the name lies within its region."""
        inside, taken = np.zeros(self._taken.size, np.int32), self._taken.ravel()
        inside[hexes] = 1
        anchors, height = hexes[:: len(hexes) // _MOST_ANCHORS + 1], size / 100 * _RADIUS
        length, choices = height * _LETTER * letters, []
        rows, columns = (each - each.sum() // len(each) for each in np.divmod(anchors, self._taken.shape[1]))
        astray = (rows * rows + columns * columns) * 4 // len(hexes)
        for angle, cos, sin in _LEANS:
            under = self._under(anchors, length, height, cos, sin)
            merit = inside[under].sum(axis=1) * 2 - taken[under].sum(axis=1) * 8 - astray - abs(angle) // 4
            choices.append((int(merit.max()), int(anchors[merit.argmax()]), angle, cos, sin))
        _, anchor, angle, cos, sin = max(choices)
        for spread in (0.5, 1, 1.6, 2.2):
            for reach in (0.96, 1.04, 1.12):
                taken[self._under(np.array([anchor]), length * reach, height * spread, cos, sin)] = True
        return anchor, angle


def _area(lattice: Lattice, hexes: Field) -> Region:
    row, column = np.divmod(hexes, lattice.grid.width + 2)
    q, r = lattice.grid.axial(column - 1, row - 1)
    low = Hex(int(q.min()), int(r.min()))
    mask = np.zeros((r.max() - low.r + 1, q.max() - low.q + 1), np.bool_)
    mask[r - low.r, q - low.q] = True
    return Region.masked(low, mask)


def name_regions(canvas: Canvas, land: Land, towns: list[Settlement], namer: Namer) -> list[Tract]:
    """The largest stretches of each land, the largest lakes, and the sea."""
    lattice = Lattice(canvas.grid)
    least = max(13, canvas.grid.width * canvas.grid.height // 1500)
    seas = [each for each in sorted(lattice.parts(land.sea), key=len)[-2:] if len(each) >= least * 4]
    lakes = [
        each for each in sorted(lattice.parts(land.lakes), key=len)[-_MOST_LAKES:] if len(each) >= least / 2
    ]
    dry = sorted(
        (each for each in _lands(canvas, land, lattice) if len(each[1]) >= least),
        key=lambda each: -len(each[1]),
    )
    waters = [*(("lake", each) for each in lakes), *(("sea", each) for each in seas)]
    lettering, tracts = _Lettering(canvas, lattice, towns), []
    for sort, hexes in sorted(waters + dry[: MOST_REGIONS - len(waters)], key=lambda each: len(each[1])):
        name, broad = namer.region(sort), math.sqrt(len(hexes))
        size = min(int(55 + broad * (3.5 if sort == "sea" else 7)), 2000)
        anchor, angle = lettering.place(hexes, max(len(name.en), len(name.ru)), size)
        hex = canvas.grid.hex_at(*lattice.place(anchor))
        tracts.append(Tract(name, sort, _area(lattice, hexes), hex, size, angle))
    return tracts[::-1]
