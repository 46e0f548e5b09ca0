"""Where a map file puts its hexes in pixels. Points are complex numbers, and y grows downward."""

from typing import NamedTuple

from rules.core.hexes import Hex, nearest_hex


class Plane(NamedTuple):
    """Hexes may be stretched, so the two axial steps are given apart."""

    origin: complex  # the centre of the hex at q 0, r 0
    along_q: complex
    along_r: complex

    @classmethod
    def of(cls, pointy: bool, odd: bool, box: complex, side: float) -> "Plane":
        """`box` is a hex's width and height, and `side` the length of the sides that lie square to it."""
        along, across = (box.imag, box.real) if pointy else (box.real, box.imag)
        tip, half = (along - side) // 2, across // 2
        origin, step = complex(tip + side / 2, half if odd else 2 * half), complex(tip + side, half)
        if pointy:
            return cls(complex(origin.imag, origin.real), 2 * half, complex(step.imag, step.real))
        return cls(origin, step, 2j * half)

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

    def from_hex(self, hex: Hex) -> "Plane":
        """The same plane, counted from another hex."""
        return self._replace(origin=self.centre(hex))
