"""Everything that stands on the ground, in the order in which it is drawn."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from app.ui.map import symbols, war_marks
from app.ui.map.geometry import Geometry
from app.ui.map.look import Look
from app.ui.map.pieces import Placed, copy_piece
from app.ui.map.symbols import Sight
from rules.core.hexes import Hex
from rules.core.state import State

# Each kind of piece and its layer. Where names compete for room, the earlier one wins.
_KINDS = (
    (symbols.cities, "cities"),
    (symbols.labels, "labels"),
    (symbols.rumours, "markers"),
    (symbols.markers, "markers"),
    (symbols.notes, "names"),
    (war_marks.province_names, "realms"),
    (war_marks.banners, "armies"),
)


def pieces_in(sight: Sight) -> list[Placed]:
    return symbols.uncrowded(
        placed for pieces, layer in _KINDS if sight.look.shows(layer) for placed in pieces(sight)
    )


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
    sight, ratio = Sight(state, geometry, place, view, scale, look), painter.device().devicePixelRatioF()
    war_marks.paint_provinces(painter, sight)
    for centre, piece in pieces_in(sight):
        copy_piece(painter, centre, piece, ratio)
