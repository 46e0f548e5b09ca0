"""Where hexes lie on the plane. The unit is a hex's radius, and y grows downward."""

import cmath
import math
from collections.abc import Iterator
from functools import cached_property

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF
from PySide6.QtGui import QPolygonF

from rules.core.hexes import Hex, nearest_hex
from rules.hexmap.grid import Coordinate, Grid
from rules.hexmap.layers import Cells

ROOT3 = math.sqrt(3)


def scatter(q: Coordinate, r: Coordinate, salt: int = 0) -> Coordinate:
    """A number that looks random and is always the same for one hex."""
    mixed = (q * 73856093 ^ r * 19349663 ^ salt * 83492791) & 0xFFFFFFFF
    number: Coordinate = (mixed * 2654435761 & 0xFFFFFFFF) >> 16
    return number


class Geometry:
    """Points are complex numbers, which makes turning and averaging them short."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        turn = 0 if grid.pointy else 30
        self.normals = [cmath.rect(1, math.radians(turn + 60 * i)) for i in range(6)]
        # Side i runs clockwise from corner i to corner i + 1.
        self.corners = [(self.normals[i - 1] + self.normals[i]) / ROOT3 for i in range(6)]
        self._q, self._r = self.normals[0] * ROOT3, self.normals[1] * ROOT3
        self.step = complex(ROOT3, 1.5) if grid.pointy else complex(1.5, ROOT3)  # between columns, and rows

    def centre(self, hex: Hex) -> complex:
        return self._q * hex.q + self._r * hex.r

    def centres(self, q: Cells, r: Cells) -> Cells:
        return self._q * q + self._r * r

    def corner(self, hex: Hex, index: int) -> complex:
        return self.centre(hex) + self.corners[index % 6]

    def side_middle(self, hex: Hex, side: int) -> complex:
        return self.centre(hex) + self.normals[side % 6] * (ROOT3 / 2)

    def hex_at(self, place: complex) -> Hex:
        area = (self._q.conjugate() * self._r).imag
        return nearest_hex(
            (place.conjugate() * self._r).imag / area, (self._q.conjugate() * place).imag / area
        )

    def outline(self, centre: complex, radius: float = 1) -> QPolygonF:
        return QPolygonF([point(centre + corner * radius) for corner in self.corners])

    def bounds(self) -> QRectF:
        return QRectF(self._bounds)

    @cached_property
    def _bounds(self) -> QRectF:
        grid = self.grid
        columns = {0, min(1, grid.width - 1), max(grid.width - 2, 0), grid.width - 1}
        rows = {0, min(1, grid.height - 1), max(grid.height - 2, 0), grid.height - 1}
        rim = [point(self.centre(grid.hex_at(column, row))) for column in columns for row in rows]
        return QPolygonF(rim).boundingRect().adjusted(-1, -1, 1, 1)

    def span(self, area: QRectF) -> tuple[range, range]:
        """The columns and rows of the map whose hexes may reach into an area."""

        def lines(start: float, end: float, step: float, count: int) -> range:
            return range(max(math.floor(start / step) - 1, 0), min(math.ceil(end / step) + 2, count))

        area = area.translated(-point(self.centre(self.grid.corner)))
        return (
            lines(area.left(), area.right(), self.step.real, self.grid.width),
            lines(area.top(), area.bottom(), self.step.imag, self.grid.height),
        )

    def hexes_in(self, area: QRectF) -> Iterator[Hex]:
        columns, rows = self.span(area)
        return (self.grid.hex_at(column, row) for row in rows for column in columns)

    def window(self, area: QRectF) -> tuple[Hex, Hex]:
        """Axial bounds of those hexes and of their neighbours."""
        columns, rows = self.span(area)
        corners = [
            self.grid.hex_at(x, y) for x in (columns.start, columns.stop) for y in (rows.start, rows.stop)
        ]
        qs, rs = zip(*corners, strict=True)
        return Hex(min(qs) - 1, min(rs) - 1), Hex(max(qs) + 1, max(rs) + 1)


def point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def segments(starts: Cells, ends: Cells) -> list[QLineF]:
    return list(map(QLineF, *(part.tolist() for each in (starts, ends) for part in (each.real, each.imag))))


def divided(pixels: QRect, by: float) -> QRectF:
    return QRectF(QPointF(pixels.topLeft()) / by, pixels.size().toSizeF() / by)
