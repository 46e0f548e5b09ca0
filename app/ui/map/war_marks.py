"""Provinces' bounds and armies' counters, drawn over the ground."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from app.ui.map.art import pen
from app.ui.map.geometry import point
from app.ui.map.pieces import Badge, Counter, Name, Placed
from app.ui.map.symbols import Sight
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


def _provinces(sight: Sight) -> tuple[Province, ...]:
    shown = sight.look.shows("realms") and plays(sight.state, "morale") and sight.scale >= PROVINCES
    return sight.state.all(Province) if shown else ()


def paint_provinces(painter: QPainter, sight: Sight) -> None:
    corners = [point(corner * sight.scale) for corner in sight.geometry.corners]
    for province in _provinces(sight):
        painter.setPen(pen(sight.state.get(Realm, province.realm).colour, 1.6, (1, 2.5)))
        for hex, side in _outline(sight.state, province.id)[0]:
            centre = sight.place(hex)
            painter.drawLine(centre + corners[side], centre + corners[(side + 1) % 6])


def province_names(sight: Sight) -> Iterator[Placed]:
    taken: list[QRectF] = []
    for province in _provinces(sight):
        if middle := _outline(sight.state, province.id)[1]:
            name = Name(province.name.upper(), 10)
            box = name.box().translated(sight.place(middle) - QPointF(0, sight.scale * 0.95))
            while any(box.intersects(other) for other in taken):
                box.translate(0, -box.height())
            taken.append(box.adjusted(-16, 1, 16, -1))
            yield box.center(), name
            if province.in_revolt:
                yield QPointF(box.right() + 8, box.center().y()), Badge("fire", 14, "#b0362c")


def banners(sight: Sight) -> Iterator[Placed]:
    """A counter in its realm's colour, with its power. Those that share a hex are fanned out."""
    state, size = sight.state, round(min(max(sight.scale * 1.05, 22), 52))
    stacked: dict[Hex, int] = {}
    for banner in state.all(Banner) if plays(state, "war") else ():
        index = stacked[banner.hex] = stacked.get(banner.hex, -1) + 1
        colour, strength = state.get(Realm, banner.realm).colour, power(state, banner.realm, banner.arm)
        counter = Counter(ARM_ICONS[banner.arm], size, colour, say(strength))
        yield sight.place(banner.hex) + QPointF(0.3, 0.2) * size * index, counter
