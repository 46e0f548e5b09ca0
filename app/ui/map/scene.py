"""Everything that stands on the ground, in the order in which it is drawn."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from app.ui.map.geometry import Geometry
from app.ui.map.look import Look
from app.ui.map.symbols import paint_symbols
from app.ui.map.war_marks import paint_banners, paint_provinces
from rules.core.hexes import Hex
from rules.core.state import State


def paint_scene(
    painter: QPainter,
    state: State,
    geometry: Geometry,
    place: Callable[[Hex], QPointF],
    view: QRectF,
    scale: float,
    look: Look,
) -> None:
    """`place` gives a hex's centre in the painter's pixels, and `view` is the part of them in sight."""
    if look.shows("realms"):
        paint_provinces(painter, state, geometry, place, scale)
    paint_symbols(painter, state, place, view, scale)
    if look.shows("armies"):
        paint_banners(painter, state, place, scale)
