"""Provinces' bounds and armies' counters, drawn over the ground."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from app.ui import theme
from app.ui.map.art import INK, PAPER, lettering, pen
from app.ui.map.geometry import Geometry, point
from app.ui.words import say
from rules.core.hexes import Hex
from rules.core.joins import JoinRules
from rules.core.realms import Realm
from rules.core.state import State, derived
from rules.core.systems import plays
from rules.hexmap.records import OwnerLayer, owner_of
from rules.morale.law import land_of
from rules.morale.records import Province
from rules.war.forces import power
from rules.war.records import Banner

ARM_ICONS = {"army": "sword-cross", "navy": "sail-boat"}
PROVINCES = 20  # pixels a radius at which they appear


@derived(Province, OwnerLayer, JoinRules)
def _outline(state: State, province_id: int) -> tuple[list[tuple[Hex, int]], Hex | None]:
    """The sides that part a province from the rest of its realm, and the hex for its name: far from those."""
    province = state.get(Province, province_id)
    land = set(land_of(state, province))
    sides = [
        (hex, side)
        for hex in sorted(land)
        for side, other in enumerate(hex.neighbours())
        if other not in land and owner_of(state, other) == province.realm
    ]
    middle = (
        Hex(sum(hex.q for hex in land) // len(land), sum(hex.r for hex in land) // len(land))
        if land
        else None
    )
    return sides, middle and min(sorted(land), key=middle.distance)


def paint_provinces(
    painter: QPainter, state: State, geometry: Geometry, place: Callable[[Hex], QPointF], scale: float
) -> None:
    taken: list[QRectF] = []
    for province in state.all(Province) if plays(state, "morale") and scale >= PROVINCES else ():
        sides, middle = _outline(state, province.id)
        painter.setPen(pen(state.get(Realm, province.realm).colour, 1.6, (1, 2.5)))
        for hex, side in sides:
            ends = (place(hex) + point(geometry.corners[corner % 6] * scale) for corner in (side, side + 1))
            painter.drawLine(QLineF(*ends))
        if middle:
            name = lettering(province.name.upper(), 10, False, painter.device().devicePixelRatioF())
            box = QRectF(QPointF(), name.deviceIndependentSize())
            box.moveCenter(place(middle) - QPointF(0, scale * 0.6))
            while any(box.intersects(other) for other in taken):
                box.translate(0, -box.height())
            taken.append(box.adjusted(-16, 1, 16, -1))
            painter.drawImage(box.topLeft().toPoint(), name)
            if province.in_revolt:
                theme.icon("fire", "#b0362c").paint(painter, QRectF(box.right(), box.top(), 20, 20).toRect())


def paint_banners(painter: QPainter, state: State, place: Callable[[Hex], QPointF], scale: float) -> None:
    """A counter in its realm's colour, with its power. Those that share a hex are fanned out."""
    size, seen = min(max(scale * 1.05, 22), 52), Counter[Hex]()
    font = painter.font()
    font.setPixelSize(round(size * 0.36))
    font.setBold(True)
    painter.setFont(font)
    for banner in state.all(Banner) if plays(state, "war") else ():
        box = QRectF(0, 0, size, size)
        box.moveCenter(place(banner.hex) + QPointF(0.3, 0.2) * size * seen[banner.hex])
        seen[banner.hex] += 1
        painter.setPen(pen(INK, 1))
        painter.setBrush(QColor(state.get(Realm, banner.realm).colour))
        painter.drawRoundedRect(box, 4, 4)
        theme.icon(ARM_ICONS[banner.arm], PAPER).paint(
            painter, box.adjusted(0, size * 0.06, 0, -size * 0.46).toRect()
        )
        painter.setPen(QColor(PAPER))
        lower = box.adjusted(-size, size * 0.48, size, 0)
        painter.drawText(lower, Qt.AlignmentFlag.AlignCenter, say(power(state, banner.realm, banner.arm)))
