"""The export for Tiled, with our terrain art as its tiles."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QColor, QPainter, QPainterPath

from app.formats.maps.tiled.writer import LayerTile, write_tmx
from app.render.art import (
    LANE,
    RIVER_EDGE,
    RIVER_WATER,
    ROAD_EDGE,
    ROAD_PAVING,
    TRAIL,
    TRAIL_DASHES,
    canvas,
    faded,
    moved,
    paint_hex,
    pen,
    pictures_of,
    set_inks,
)
from app.render.geometry import ROOT3, Geometry, point
from app.render.job import Job
from app.render.main_roads import main_roads
from app.render.rasters import encode
from app.text.words import say
from rules.core.hexes import sides_in
from rules.core.progress import Progress, unwatched
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Layer
from rules.hexmap.records import (
    EdgeRiverLayer,
    OwnerLayer,
    RiverLayer,
    RoadLayer,
    Terrain,
    TerrainLayer,
    TrailLayer,
    terrains_by_code,
)

_RADIUS = 64  # at which a terrain is drawn, before it is scaled to its tile
_WATER = ((RIVER_EDGE, 0.18), (RIVER_WATER, 0.12))
_STROKES: dict[Layer, tuple[tuple[str, float], ...]] = {
    RiverLayer: _WATER,
    EdgeRiverLayer: _WATER,
    TrailLayer: ((TRAIL, 0.05),),
    RoadLayer: ((ROAD_EDGE, 0.15), (ROAD_PAVING, 0.085)),
}


def _terrain(painter: QPainter, state: State, geometry: Geometry, terrain: Terrain) -> None:
    with moved(painter, scale=1 / _RADIUS):
        paint_hex(painter, terrain.colour, pictures_of(state, terrain.code)[0], _RADIUS, geometry.grid.pointy)
    set_inks(painter, pen(QColor(60, 50, 35, 30), 0.03))
    painter.drawPolygon(geometry.outline(0))


def _way(geometry: Geometry, tile: LayerTile) -> QPainterPath:
    sides = sides_in(tile.value)
    path = QPainterPath()
    if tile.layer is EdgeRiverLayer:
        for side in sides:
            path.moveTo(point(geometry.corners[side]))
            path.lineTo(point(geometry.corners[(side + 1) % 6]))
        return path
    ends = [geometry.normals[side] * ROOT3 / 2 for side in sides] or [-0.4, 0.4]
    for end in ends[1:] or [0]:
        path.moveTo(point(ends[0]))
        path.quadTo(point(0), point(end))
    return path


def _draw(state: State, tile: LayerTile) -> bytes:
    geometry = Geometry(state.get(Grid))
    box = geometry.outline(0).boundingRect()
    image, painter = canvas(tile.width, tile.height)
    painter.scale(tile.width / box.width(), tile.height / box.height())
    if tile.layer is TerrainLayer:
        _terrain(painter, state, geometry, terrains_by_code(state)[tile.value])
    elif tile.layer is OwnerLayer:
        set_inks(painter, fill=faded(state.get(Realm, tile.value).colour, 45))
        painter.drawPolygon(geometry.outline(0))
    else:
        if tile.layer is RoadLayer:
            painter.strokePath(_way(geometry, tile), pen(LANE, 0.04, square=True))
            tile = tile._replace(value=tile.main)
        for ink, width in _STROKES[tile.layer] if tile.value else ():
            painter.strokePath(
                _way(geometry, tile), pen(ink, width, TRAIL_DASHES * (tile.layer is TrailLayer))
            )
    painter.end()
    return encode(image, b"png")


def export_tmx(state: State, path: Path, progress: Progress = unwatched) -> None:
    write_tmx(state, path, say, partial(_draw, state), progress, main_roads(state))


def write(job: Job) -> None:
    export_tmx(job.state, job.path, job.progress)
