"""The ground, cached in square tiles of pixels."""

import math
from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QPolygonF

from app.ui import theme
from app.ui.map.geometry import Geometry, point
from app.ui.map.ground import PICTURES, paint_ground
from app.ui.map.look import Look
from app.ui.map.overview import paint_overview
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.records import Record
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.layers import CHUNK, Chunk, window
from rules.hexmap.records import MapRules, SurveyLayer
from rules.kingdom.records import City

TILE = 256
MOST_TILES = 400  # 100 MB
FRAME_SECONDS = 0.018  # spent on new tiles in one frame; the rest come in the next
MANY_CHUNKS = 24
_WHOLE = QRect(0, 0, TILE, TILE)
_GLOBAL: tuple[type[Record], ...] = (Grid, MapRules, Realm)

Place = tuple[int, int]


def _differences(old: State, new: State, survey: bool) -> Iterator[tuple[Hex, Hex] | None]:
    """Axial boxes in which two states look different, or None for "everywhere"."""
    if any(old.all(kind) != new.all(kind) for kind in _GLOBAL):
        yield None
    for hex in {city.hex for city in old.all(City)} ^ {city.hex for city in new.all(City)}:
        yield hex, hex
    for kind in {*old.tables, *new.tables}:
        if (
            not issubclass(kind, Chunk)
            or old.table(kind) is new.table(kind)
            or (kind is SurveyLayer and not survey)
        ):
            continue
        keys = {chunk.key for chunk in (*old.all(kind), *new.all(kind))}
        changed = [key for key in keys if old.find(kind, key) != new.find(kind, key)]
        if len(changed) > MANY_CHUNKS:
            yield None
        for q, r in changed:
            low, high = Hex(q * CHUNK, r * CHUNK), Hex(q * CHUNK + CHUNK - 1, r * CHUNK + CHUNK - 1)
            rs, qs = (window(old, kind, low, high) != window(new, kind, low, high)).nonzero()
            yield (
                Hex(low.q + int(qs.min()), low.r + int(rs.min())),
                Hex(low.q + int(qs.max()), low.r + int(rs.max())),
            )


class Tiles:
    """A tile that is out of date, or from the last zoom, stands in until there is time to draw it again."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.geometry = Geometry(state.get(Grid))
        self._survey = False
        self._scale = 0.0
        self._tiles: dict[Place, QImage] = {}
        self._fresh: set[Place] = set()
        self._blots: dict[Place, QRect] = {}  # for a tile that is only partly out of date, that part
        self._backdrop: tuple[float, dict[Place, QImage]] = (1.0, {})
        self._complete = False

    def show(self, state: State, look: Look) -> None:
        survey = look.survey
        old, self.state = self.state, state
        if survey != self._survey:
            self._survey = survey
            self._fresh, self._blots = set(), {}
        for box in () if state is old else _differences(old, state, survey):
            if box is None:
                self.geometry = Geometry(state.get(Grid))
                self._fresh, self._blots = set(), {}
                return
            low, high = box
            corners = [
                point(self.geometry.centre(Hex(q, r))) for q in (low.q, high.q) for r in (low.r, high.r)
            ]
            area = QPolygonF(corners).boundingRect().adjusted(-2, -2, 2, 2)
            self._blot(area)

    def _blot(self, area: QRectF) -> None:
        scale = self._scale
        pixels = QRectF(area.topLeft() * scale, area.size() * scale).toAlignedRect()
        for place in (*self._fresh, *self._blots):
            part = pixels.translated(-place[0] * TILE, -place[1] * TILE) & _WHOLE
            if not part.isEmpty():
                self._fresh.discard(place)
                self._blots[place] = self._blots.get(place, part) | part if scale >= PICTURES else _WHOLE

    def _draw(self, place: Place) -> None:
        part, scale = self._blots.pop(place, _WHOLE), self._scale
        if place not in self._tiles:
            self._tiles[place] = QImage(TILE, TILE, QImage.Format.Format_RGB32)
        pixels = QRectF(part.translated(place[0] * TILE, place[1] * TILE))
        area = QRectF(pixels.topLeft() / scale, pixels.size() / scale)
        with QPainter(self._tiles[place]) as painter:
            painter.setClipRect(part)
            painter.fillRect(part, theme.colour("desk"))
            painter.translate(part.topLeft())
            paint_ground(painter, self.state, self.geometry, area, scale, self._survey)
        self._fresh.add(place)

    def _sketch(self, painter: QPainter, view: QRect) -> None:
        """The quick overview, in the place of tiles that are not drawn yet."""
        scale = self._scale
        area = QRectF(view.left() / scale, view.top() / scale, view.width() / scale, view.height() / scale)
        if scale >= PICTURES and all(self.geometry.span(area)):
            painter.save()
            painter.translate(-view.left(), -view.top())
            painter.scale(scale, scale)
            paint_overview(painter, self.state, self.geometry, area, self._survey)
            painter.restore()

    def paint(self, painter: QPainter, view: QRect, scale: float) -> bool:
        """Draw the pixels in `view` at the painter's origin, and say whether all of them are up to date."""
        if scale != self._scale:
            if self._complete or not self._backdrop[1]:
                self._backdrop = (self._scale, self._tiles)
            self._scale, self._tiles, self._fresh, self._blots = scale, {}, set(), {}
        places = [
            (x, y)
            for y in range(view.top() // TILE, view.bottom() // TILE + 1)
            for x in range(view.left() // TILE, view.right() // TILE + 1)
        ]
        middle = (view.center().x() / TILE - 0.5, view.center().y() / TILE - 0.5)
        deadline = perf_counter() + FRAME_SECONDS
        for place in sorted(set(places) - self._fresh, key=lambda place: math.dist(place, middle)):
            self._draw(place)
            if perf_counter() > deadline:
                break
        if not all(place in self._tiles for place in places):
            self._sketch(painter, view)
            old_scale, old_tiles = self._backdrop
            for (x, y), image in old_tiles.items():
                side = TILE * scale / old_scale
                painter.drawImage(QRectF(x * side - view.left(), y * side - view.top(), side, side), image)
        for x, y in places:
            if (x, y) in self._tiles:
                painter.drawImage(x * TILE - view.left(), y * TILE - view.top(), self._tiles[x, y])
        for place in [place for place in self._tiles if place not in places][
            : max(len(self._tiles) - MOST_TILES, 0)
        ]:
            del self._tiles[place]
            self._blots.pop(place, None)
            self._fresh.discard(place)
        self._complete = self._fresh.issuperset(places)
        if self._complete:
            self._backdrop = (scale, {})
        return self._complete
