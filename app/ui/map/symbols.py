"""Cities, features and names, drawn over the ground."""

from bisect import bisect_right
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from app.ui import theme
from app.ui.map.art import INK, PAPER, lettering, pen, sprite
from app.ui.words import say
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import State, derived
from rules.hexmap.records import HexNote, OwnerLayer
from rules.kingdom.holdings import city_at, feature_kind, features_by_hex, ready_districts
from rules.kingdom.records import City, Kingdom
from rules.kingdom.ruleset import KingdomRules
from rules.kingdom.sheet import city_population

GROWTH = (0, 1500, 5000, 12_000)  # the populations at which a city's symbol grows
BADGES = 20  # pixels a radius at which features appear
PLACE_NAMES = 9
TOWN_NAMES = 3


@derived(City, OwnerLayer, KingdomRules)
def _picture(state: State, city_id: int) -> str:
    city = state.get(City, city_id)
    size = max(bisect_right(GROWTH, city_population(state, city).value), 1)
    return f"city-{size if ready_districts(city) else 0}"


def _badge(painter: QPainter, centre: QPointF, size: float, icon: str, ink: str = INK) -> None:
    painter.setPen(pen(ink, 1.1))
    painter.setBrush(QColor(PAPER))
    painter.drawEllipse(centre, size * 0.66, size * 0.66)
    box = QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)
    theme.icon(icon, ink).paint(painter, box.toRect())


def paint_symbols(
    painter: QPainter, state: State, place: Callable[[Hex], QPointF], view: QRectF, scale: float
) -> None:
    """`place` gives a hex's centre in the painter's pixels. A name that would cover another is left out."""
    ratio = painter.device().devicePixelRatioF()
    near = view.adjusted(-150 - scale, -2 * scale, 150 + scale, 2 * scale)
    size = round(min(max(scale * 0.42, 11), 20))
    names: list[tuple[QPointF, str, bool]] = []
    capitals = {kingdom.capital: state.get(Realm, kingdom.realm).colour for kingdom in state.all(Kingdom)}
    for city in state.all(City):
        if near.contains(centre := place(city.hex)):
            radius = max(scale, 9)
            image = sprite("", _picture(state, city.id), radius * ratio, pointy=False)
            half = image.width() / ratio / 2
            painter.drawImage(QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half), image)
            if city.id in capitals and scale >= BADGES:
                _badge(painter, centre + QPointF(-0.6, -0.6) * scale, size * 0.9, "crown", capitals[city.id])
            if scale >= TOWN_NAMES:
                names.append((centre + QPointF(0, radius * 0.45 + size * 0.6), say(city.name), True))
    for hex, features in features_by_hex(state).items() if scale >= BADGES else ():
        if near.contains(centre := place(hex)):
            for index, feature in enumerate(features[:3]):
                spot = centre + QPointF(0.6 if city_at(state, hex) else 0.45, -0.5 + 0.45 * index) * scale
                _badge(painter, spot, size, feature_kind(state, feature).icon)
    for note in state.all(HexNote) if scale >= PLACE_NAMES else ():
        if near.contains(centre := place(note.hex)):
            if note.text and scale >= BADGES and not city_at(state, note.hex):
                _badge(painter, centre + QPointF(-0.48, -0.35) * scale, size * 0.8, "text")
            if note.name and not city_at(state, note.hex):
                names.append((centre + QPointF(0, scale * 0.3), note.name, False))
    taken: list[QRectF] = []
    for centre, name, town in names:
        image = lettering(name, size + (not town), town, ratio)
        box = QRectF(QPointF(), image.deviceIndependentSize())
        box.moveCenter(centre)
        if not any(box.adjusted(3, 5, -3, -5).intersects(other) for other in taken):
            taken.append(box)
            painter.drawImage(box.topLeft().toPoint(), image)
