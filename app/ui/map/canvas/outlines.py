"""The line round a selection."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from app.render.art import pen
from app.render.geometry import Geometry, point
from app.ui.map.canvas.camera import Camera
from rules.core.hexes import Hex
from rules.hexmap.grid import Grid
from rules.hexmap.layers import across
from rules.hexmap.regions import Region

FINE = 5  # pixels a radius at which the line is smooth and dashed; further out it has too many sides
_TINT = QColor(255, 250, 205, 48)


@lru_cache(maxsize=2)
def _rim(region: Region, pointy: bool) -> QPainterPath:
    """The outer sides of the region's hexes, joined end to end."""
    geometry, mask = Geometry(Grid(1, 1, pointy)), region.mask
    onward: dict[complex, complex] = {}
    for side in range(6):
        rs, qs = (mask & ~across(mask, side)).nonzero()
        centres = geometry.centres(qs + region.low.q, rs + region.low.r)
        starts, ends = (np.round(centres + geometry.corners[i % 6], 2).tolist() for i in (side, side + 1))
        onward.update(zip(starts, ends, strict=True))
    path = QPainterPath()
    while onward:
        loop = list(onward.popitem())
        while loop[-1] in onward:
            loop.append(onward.pop(loop[-1]))
        path.addPolygon(QPolygonF(list(map(point, loop))))
    return path


def paint_outline(painter: QPainter, camera: Camera, region: Region, step: Hex) -> None:
    if not region:
        return
    path, fine = _rim(region, camera.geometry.grid.pointy), camera.scale >= FINE
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    painter.translate(camera.to_widget(camera.geometry.centre(step)))
    painter.scale(camera.scale, camera.scale)
    painter.fillPath(path, _TINT)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, fine)
    for line in (pen("#26302f", 3.4), pen("#ffffff", 1.6, (3, 3))) if fine else (pen("#26302f", 1),):
        line.setCosmetic(True)
        painter.strokePath(path, line)
    painter.restore()
