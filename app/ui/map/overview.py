"""The map from far away: two pixels a hex, laid like bricks and scaled by Qt."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from app.ui.map.art import BLANK
from app.ui.map.geometry import Geometry
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.layers import Cells, Layer, window
from rules.hexmap.records import (
    MARK_BITS,
    OwnerLayer,
    RiverLayer,
    RoadLayer,
    SurveyLayer,
    TerrainLayer,
    terrains_by_code,
)


def _mix(pixels: Cells, where: Cells, ink: Cells | int) -> None:
    """Halfway to another opaque colour."""
    pixels[where] = (pixels[where] >> 1 & 0x7F7F7F) + (ink >> 1 & 0x7F7F7F) | 0xFF000000


def paint_overview(painter: QPainter, state: State, geometry: Geometry, area: QRectF, survey: bool) -> None:
    grid = geometry.grid
    columns, rows = geometry.span(area)
    low, high = geometry.window(area)
    xs, ys = np.arange(columns.start, columns.stop), np.arange(rows.start, rows.stop)
    q, r = grid.axial(xs[np.newaxis, :], ys[:, np.newaxis])
    index = (r - low.r) * (high.q - low.q + 1) + (q - low.q)

    def read(layer: Layer) -> Cells:
        cells: Cells = window(state, layer, low, high).take(index)
        return cells

    palette = np.full(256, QColor(BLANK).rgb(), np.uint32)
    for code, terrain in terrains_by_code(state).items():
        palette[code] = QColor(terrain.colour).rgb()
    pixels = palette.take(read(TerrainLayer))
    for layer, ink in ((RiverLayer, 0x3F7FA8), (RoadLayer, 0x8B6B45)):
        if state.all(layer):
            _mix(pixels, read(layer) > 0, ink)
    if realms := state.all(Realm):
        inks = np.zeros(realms[-1].id + 1, np.uint32)
        inks[[realm.id for realm in realms]] = [QColor(realm.colour).rgb() for realm in realms]
        owners = read(OwnerLayer)
        _mix(pixels, owners > 0, inks.take(owners[owners > 0]))
    if survey:
        _mix(pixels, read(SurveyLayer) & MARK_BITS["explored"] == 0, 0x40444C)

    lines, first = (pixels, rows.start) if grid.pointy else (pixels.T, columns.start)
    bricks = np.zeros((lines.shape[0], 2 * lines.shape[1] + 1), np.uint32)
    for parity in (0, 1):
        shift = int(grid.shifted(first + parity))
        bricks[parity::2, shift : bricks.shape[1] - 1 + shift] = lines[parity::2].repeat(2, axis=1)
    bricks = np.ascontiguousarray(bricks if grid.pointy else bricks.T)
    height, width = bricks.shape
    image = QImage(bricks.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied)

    pixel = complex(geometry.step.real / 2, 1.5) if grid.pointy else complex(1.5, geometry.step.imag / 2)
    corner = geometry.centre(grid.hex_at(columns.start, rows.start)) - geometry.step / 2
    if grid.shifted(first):
        corner -= pixel.real if grid.pointy else pixel.imag * 1j
    painter.drawImage(QRectF(corner.real, corner.imag, width * pixel.real, height * pixel.imag), image)
