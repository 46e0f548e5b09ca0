"""The tool that measures between two hexes."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from app.render.art import pen
from app.text.words import tr
from app.ui.map.canvas.camera import Camera
from app.ui.map.canvas.overlay import Highlight, paint_bubble
from app.ui.map.tools.tool import Spot, Tool
from rules.core.hexes import Hex
from rules.core.messages import Message, msg
from rules.hexmap.routes import FARTHEST_ROUTE, Routes, routes
from rules.war.marching import miles

LIVE_ROUTE = 20  # hexes; a longer route is found once the second end is fixed
_LAND, _ROAD, _CROW = "#b0362c", "#35568f", "#26302f"


class Ruler(Tool):
    """A drag, or two clicks."""

    id, icon, key = "ruler", "ruler", "D"
    looks_only = True
    _ends: tuple[Hex, Hex] | None = None
    _fixed = False
    _routes: Routes | None = None

    def point(self, spot: Spot) -> None:
        if self._ends and not self._fixed and self.on_map(spot.hex) and spot.hex != self._ends[1]:
            self._ends, self._routes = (self._ends[0], spot.hex), None

    def press(self, spot: Spot) -> None:
        if self.on_map(spot.hex) and (self._fixed or not self._ends):
            self._ends, self._fixed, self._routes = (spot.hex, spot.hex), False, None

    def release(self) -> None:
        self._fixed = self._ends is not None and self._ends[0] != self._ends[1]

    def cancel(self) -> bool:
        had_ends, self._ends, self._routes = self._ends is not None, None, None
        return had_ends

    def forget(self) -> None:
        self._routes = None
        if self._ends and not all(map(self.on_map, self._ends)):
            self.cancel()

    def _found(self, start: Hex, end: Hex) -> Routes | None:
        if self._routes is None and (self._fixed or start.distance(end) <= LIVE_ROUTE):
            self._routes = routes(self.game.state, start, end)
        return self._routes

    def _length(self, hexes: int) -> Message:
        return msg("ruler.with_miles", n=hexes, miles=miles(self.game.state, hexes))

    def reading(self) -> Iterator[str]:
        if not self._ends:
            return
        start, end = self._ends
        yield tr("ruler.straight", length=self._length(start.distance(end)))
        if start.distance(end) > FARTHEST_ROUTE:
            yield tr("ruler.too_far", most=FARTHEST_ROUTE)
        elif found := self._found(start, end):
            land, road = found
            yield tr("ruler.over_land", length=self._length(len(land) - 1)) if land else tr("ruler.no_way")
            if road:
                yield tr("ruler.by_road", length=self._length(len(road) - 1))

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        return [*(Highlight(hex, "legal") for hex in self._ends or ()), *super().highlights(hover, visible)]

    def paint(self, painter: QPainter, camera: Camera) -> None:
        if not self._ends or self._ends[0] == self._ends[1]:
            return
        land, road = self._found(*self._ends) or ([], [])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for hexes, ink, width, dashes in (
            (self._ends, _CROW, 1.5, (4, 4)),
            (road, _ROAD, 5, (0.1, 1.7)),
            (land, _LAND, 2.5, ()),
        ):
            line = QPolygonF([camera.position(hex) for hex in hexes])
            for each in (pen("#b0faf4e2", width + 2), pen(ink, width, dashes)):
                painter.setPen(each)
                painter.drawPolyline(line)
        at = camera.position(self._ends[1]) + QPointF(1, 1) * (camera.scale * 0.7 + 6)
        clear = QRectF(self.parent.rect()).adjusted(0, 0, 0, -180)  # of the controls at the map's foot
        paint_bubble(painter, "\n".join(self.reading()), at, clear, 340, refusal=False)
