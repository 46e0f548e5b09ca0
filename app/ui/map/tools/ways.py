"""The tools that draw rivers, trails and roads."""

from typing import ClassVar

from app.render.geometry import Geometry
from app.ui.map.tools.paint import Stroke
from app.ui.map.tools.tool import Spot
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.hexmap.edits import DrawEdgeRiver, DrawLine
from rules.hexmap.records import Line


class LineTool(Stroke[Hex]):
    line: ClassVar[Line]
    layer = "roads"
    removes = True

    def reach(self, start: Spot, end: Spot) -> list[Hex]:
        """Off the map the line waits at its last hex. A corner that is only clipped is not entered."""
        if not self.on_map(end.hex):
            return []
        if not self.targets:
            return [end.hex]
        if abs(end.place - Geometry(self.grid).centre(end.hex)) > 0.78:
            return []
        return self.grid.path(self.targets[-1], end.hex)[1:]

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return DrawLine(targets, self.line, self.adding)


class River(LineTool):
    id, icon, key = "river", "waves", "W"
    line, layer = "river", "rivers"


class Trail(LineTool):
    id, icon, key = "trail", "foot-print", "T"
    line = "trail"


class OldRoad(LineTool):
    id, icon, key = "old_road", "road-variant", "O"
    line = "road"


class EdgeRiver(Stroke[tuple[Hex, int]]):
    """Walks from corner to corner towards the pointer. A click without a drag takes the nearest side."""

    id, icon, key = "edge_river", "vector-polyline", "Q"
    layer = "rivers"
    removes = True
    _corner: tuple[Hex, int]

    def _on_map(self, hex: Hex, side: int) -> list[tuple[Hex, int]]:
        banks = ((hex, side % 6), (hex.neighbour(side), (side + 3) % 6))
        return [bank for bank in banks if self.on_map(bank[0])][:1]

    def press(self, spot: Spot) -> None:
        geometry = Geometry(self.grid)
        self._corner = spot.hex, min(range(6), key=lambda i: abs(geometry.corner(spot.hex, i) - spot.place))
        super().press(spot)

    def reach(self, start: Spot, end: Spot) -> list[tuple[Hex, int]]:
        geometry = Geometry(self.grid)
        gained: list[tuple[Hex, int]] = []
        while True:
            hex, i = self._corner
            # The three sides that meet at the corner, each with the corner at its other end.
            ways = [((hex, i), (hex, i + 1)), ((hex, i - 1), (hex, i - 1))]
            ways.append(((hex.neighbour(i - 1), i + 1), (hex.neighbour(i - 1), i + 1)))
            side, corner = min(ways, key=lambda way: abs(geometry.corner(*way[1]) - end.place))
            if abs(geometry.corner(*corner) - end.place) > abs(geometry.corner(hex, i) - end.place) - 0.05:
                return gained
            gained += self._on_map(*side)
            self._corner = corner

    def release(self) -> None:
        if self.last and not self.targets:
            hex, place = self.last.hex, self.last.place
            side = min(range(6), key=lambda side: abs(Geometry(self.grid).side_middle(hex, side) - place))
            self.targets = self._on_map(hex, side)
        super().release()

    def action(self, targets: tuple[tuple[Hex, int], ...]) -> Action:
        return DrawEdgeRiver(targets, self.adding)
