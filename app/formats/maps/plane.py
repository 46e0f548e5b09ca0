"""Where a map file puts its hexes in pixels. Points are complex numbers, and y grows downward."""

from typing import NamedTuple

from rules.core.hexes import Hex, nearest_hex
from rules.hexmap.grid import Grid


class Plane(NamedTuple):
    """Hexes may be stretched, so the two axial steps are given apart."""

    origin: complex  # the centre of the hex at q 0, r 0
    along_q: complex
    along_r: complex

    @classmethod
    def of(cls, pointy: bool, odd: bool, box: complex, side: float) -> "Plane":
        """`box` is a hex's width and height, and `side` the length of the sides that lie square to it."""
        shifted = not odd  # the first row or column
        if pointy:
            step = complex(box.real / 2, (box.imag - side) // 2 + side)
            return cls(box / 2 + shifted * box.real / 2, box.real, step)
        step = complex((box.real - side) // 2 + side, box.imag / 2)
        return cls(box / 2 + shifted * box.imag / 2 * 1j, step, box.imag * 1j)

    @property
    def radius(self) -> float:
        return (abs(self.along_q) + abs(self.along_r)) / 2 / 3**0.5

    def centre(self, hex: Hex) -> complex:
        return self.origin + self.along_q * hex.q + self.along_r * hex.r

    def axial(self, point: complex) -> tuple[float, float]:
        place, area = point - self.origin, (self.along_q.conjugate() * self.along_r).imag
        return (place.conjugate() * self.along_r).imag / area, (self.along_q.conjugate() * place).imag / area

    def hex_at(self, point: complex) -> Hex:
        return nearest_hex(*self.axial(point))

    def moved_to(self, grid: Grid) -> "Plane":
        """The same plane for a grid whose first hex is not at q 0, r 0."""
        return self._replace(origin=2 * self.origin - self.centre(grid.corner))
