"""The map from far away: a colour a hex, laid out as a small image and scaled by Qt."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from app.render.art import BLANK, MIST, pen
from app.render.geometry import ROOT3, Geometry, scatter, segments
from app.render.patch import LAND, WATER, Patch
from app.render.style import MapStyle
from rules.core.realms import Realm
from rules.core.state import State, derived
from rules.hexmap.fog import Fog
from rules.hexmap.layers import Cells, Layer
from rules.hexmap.records import (
    MARK_BITS,
    EdgeRiverLayer,
    MapRules,
    OwnerLayer,
    RiverLayer,
    RoadLayer,
    SurveyLayer,
    TerrainLayer,
    terrains_by_code,
)

# Pixels a radius at which rivers and roads become lines, and bricks become hexagons.
LINES = 1.6
HEXAGONS = 3.4
RIVER, ROAD = "#5689a6", "#6f5233"
_WAYS = (RiverLayer, "rivers", RIVER), (EdgeRiverLayer, "rivers", RIVER), (RoadLayer, "roads", ROAD)
_ROUGHNESS = {"mountains": 16, "forest": 9, "hills": 8, "swamp": 7}  # percent by which a hex's shade varies
_SHADES = 8


@derived(MapRules)
def _palette(state: State) -> Cells:
    """Several shades of each terrain, which give the land a grain where there is no room for pictures."""
    palette = np.full((256, _SHADES), QColor(BLANK).rgb(), np.uint32)
    for code, terrain in terrains_by_code(state).items():
        spread = 0 if terrain.water else _ROUGHNESS.get(terrain.counts_as or terrain.id, 2)
        for shade in range(_SHADES):
            palette[code, shade] = QColor(terrain.colour).darker(100 + spread * shade // (_SHADES - 1)).rgb()
    return palette


@derived(Realm)
def _inks(state: State) -> Cells:
    realms = state.all(Realm)
    inks = np.zeros(realms[-1].id + 1, np.uint32)
    inks[[realm.id for realm in realms]] = [QColor(realm.colour).rgb() for realm in realms]
    return inks


def _mix(pixels: Cells, where: Cells, ink: Cells | int, eighths: int) -> None:
    """Part of the way to another opaque colour."""
    old = pixels[where]
    pixels[where] = (old >> 3 & 0x1F1F1F) * (8 - eighths) + (ink >> 3 & 0x1F1F1F) * eighths + 0xFF030303


def _beside(patch: Patch, around: Cells, which: Cells, value: Cells | int, same: bool) -> Cells:
    """Whether each of the hexes has a neighbour whose value is, or is not, the given one."""
    found = np.zeros(len(which), np.bool_)
    for side in range(6):
        found |= (patch.pick(around, side, which) == value) == same
    return found


@cache
def _grain() -> Cells:
    lines = np.arange(128)
    grain: Cells = scatter(lines[np.newaxis, :], lines[:, np.newaxis]) % _SHADES
    return grain.astype(np.uint16)


def _ways(state: State, style: MapStyle) -> list[tuple[Layer, str]]:
    return [(layer, ink) for layer, name, ink in _WAYS if style.shows(name) and state.all(layer)]


def _way_cells(patch: Patch, layer: Layer) -> Cells:
    """Lanes are not seen from so far."""
    return patch.pick(patch.main_roads) if layer is RoadLayer else patch.cells(layer)


def _colours(patch: Patch, scale: float, style: MapStyle) -> Cells:
    state = patch.state
    grain = _grain().take(patch.rows, 0, mode="wrap").take(patch.columns, 1, mode="wrap").ravel()
    pixels: Cells = _palette(state).take(patch.cells(TerrainLayer).astype(np.uint16) * _SHADES + grain)
    wet = (patch.pick(patch.elements) == WATER).nonzero()[0]
    _mix(pixels, wet[_beside(patch, patch.elements, wet, LAND, same=True)], 0xD5ECEA, 3)
    if style.shows("realms") and state.all(OwnerLayer):
        owners = patch.cells(OwnerLayer)
        held = owners.nonzero()[0]
        rim = held[_beside(patch, patch.around(OwnerLayer), held, owners[held], same=False)]
        _mix(pixels, held, _inks(state).take(owners[held]), 2)
        _mix(pixels, rim, _inks(state).take(owners[rim]), 5)
    for layer, ink in _ways(state, style) if scale < LINES else ():
        if layer is not EdgeRiverLayer:
            _mix(pixels, _way_cells(patch, layer).nonzero()[0], QColor(ink).rgb(), 4)
    if style.players:
        fog = patch.pick(patch.fog)
        _mix(pixels, fog == Fog.SEEN, QColor(MIST).rgb(), 3)
        pixels[fog == Fog.UNKNOWN] = QColor(MIST).rgb()
    elif style.survey:
        _mix(pixels, patch.cells(SurveyLayer) & MARK_BITS["explored"] == 0, 0x2D323E, 3)
    elif style.shows("fog"):
        fog = patch.pick(patch.fog)
        _mix(pixels, fog == Fog.SEEN, 0x282D3E, 2)
        _mix(pixels, fog == Fog.UNKNOWN, 0x282D3E, 5)
    return pixels.reshape(len(patch.rows), len(patch.columns))


def _bricks(lines: Cells, first_shifted: bool) -> Cells:
    """Two pixels a hex along each line, every other line shifted by one."""
    bricks = np.zeros((lines.shape[0], 2 * lines.shape[1] + 1), np.uint32)
    for parity in (0, 1):
        shift = int(first_shifted != parity)
        for half in (0, 1):
            bricks[parity::2, shift + half : bricks.shape[1] - 1 + shift : 2] = lines[parity::2]
    return bricks


def _hexagons(bricks: Cells, first_shifted: bool) -> Cells:
    """Six pixels by eight a hex: where two lines meet, each hex pushes a point into the other line."""
    wide = bricks.repeat(4, axis=1)
    pixels = wide.repeat(6, axis=0)
    for parity in (0, 1):
        shift = 4 * (first_shifted != parity)
        upper, lower = wide[parity:-1:2], wide[parity + 1 :: 2]
        for x in (3, 4):
            pixels[6 * parity + 6 :: 12, shift + x :: 8] = upper[:, shift + x :: 8]
            pixels[6 * parity + 5 : -1 : 12, 4 - shift + x :: 8] = lower[:, 4 - shift + x :: 8]
    return pixels


def _paint_hexes(painter: QPainter, patch: Patch, scale: float, style: MapStyle) -> None:
    geometry, grid = patch.geometry, patch.geometry.grid
    colours = _colours(patch, scale, style)
    shifted = grid.shifted((patch.rows if grid.pointy else patch.columns).start)
    pixels = bricks = _bricks(colours if grid.pointy else colours.T, shifted)
    if scale >= HEXAGONS:
        pixels = _hexagons(bricks, shifted)
    pixels = np.ascontiguousarray(pixels if grid.pointy else pixels.T)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied)
    along, across = bricks.shape[1] * ROOT3 / 2, bricks.shape[0] * 1.5
    corner = geometry.centre(grid.hex_at(patch.columns.start, patch.rows.start)) - geometry.step / 2
    if shifted:
        corner -= ROOT3 / 2 * (1 if grid.pointy else 1j)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not LINES <= scale < HEXAGONS)
    painter.drawImage(
        QRectF(corner.real, corner.imag, *((along, across) if grid.pointy else (across, along))), image
    )
    painter.restore()


def _paint_lines(painter: QPainter, patch: Patch, scale: float, style: MapStyle) -> None:
    """Straight from centre to centre, with the bends cut where there is room, or from corner to corner."""
    normals, corners = np.array(patch.geometry.normals), np.array(patch.geometry.corners)
    for layer, ink in _ways(patch.state, style):
        cells = _way_cells(patch, layer)
        which = cells.nonzero()[0]
        bent = scale >= HEXAGONS and layer is not EdgeRiverLayer
        bits = cells[which] >> np.arange(6 if bent else 3)[:, np.newaxis] & 1
        sides, found = bits.nonzero()
        centres = patch.centres(which[found])
        if layer is EdgeRiverLayer:
            starts, ends = centres + corners[sides], centres + corners[sides + 1]
        elif bent:
            middles, count = normals * ROOT3 / 2, bits.sum(0)
            knots = middles @ bits / np.maximum(count, 1) * (count > 1)
            starts, ends = centres + knots[found], centres + middles[sides]
        else:
            starts, ends = centres, centres + normals[sides] * ROOT3
        painter.setPen(pen(ink, 0.99 / scale))
        painter.drawLines(segments(starts, ends))


def paint_far(painter: QPainter, patch: Patch, scale: float, style: MapStyle) -> None:
    """The painter's unit is a hex's radius; `scale` is that in pixels."""
    _paint_hexes(painter, patch, scale, style)
    if scale >= LINES:
        _paint_lines(painter, patch, scale, style)


def paint_overview(
    painter: QPainter, state: State, geometry: Geometry, area: QRectF, style: MapStyle
) -> None:
    """The quickest picture of an area, for a painter whose unit is a hex's radius."""
    if all(geometry.span(area)):
        _paint_hexes(painter, Patch(state, geometry, area), 0, style)
