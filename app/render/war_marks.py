"""Provinces' bounds and armies' counters, drawn over the ground."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from app.render.art import pen
from app.render.geometry import point
from app.render.signs import Badge, Counter, Name, Placed
from app.render.symbols import Viewport
from app.text.words import say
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
    if not land:
        return sides, None
    middle = Hex(*(sum(axis) // len(land) for axis in zip(*land, strict=True)))
    return sides, min(sorted(land), key=middle.distance)


def _provinces(viewport: Viewport) -> tuple[Province, ...]:
    shown = viewport.style.shows("realms") and plays(viewport.state, "morale") and viewport.scale >= PROVINCES
    return viewport.state.all(Province) if shown else ()


def paint_provinces(painter: QPainter, viewport: Viewport) -> None:
    corners = [point(corner * viewport.scale) for corner in viewport.geometry.corners]
    for province in _provinces(viewport):
        painter.setPen(pen(viewport.state.get(Realm, province.realm).colour, 1.6, (1, 2.5)))
        for hex, side in _outline(viewport.state, province.id)[0]:
            centre = viewport.place(hex)
            painter.drawLine(centre + corners[side], centre + corners[(side + 1) % 6])


def province_names(viewport: Viewport) -> Iterator[Placed]:
    taken: list[QRectF] = []
    for province in _provinces(viewport):
        if middle := _outline(viewport.state, province.id)[1]:
            name = Name(province.name.upper(), 10)
            box = name.box().translated(viewport.place(middle) - QPointF(0, viewport.scale * 0.95))
            while any(box.intersects(other) for other in taken):
                box.translate(0, -box.height())
            taken.append(box.adjusted(-16, 1, 16, -1))
            yield box.center(), name
            if province.in_revolt:
                yield QPointF(box.right() + 8, box.center().y()), Badge("fire", 14, "#b0362c")


def banners(viewport: Viewport) -> Iterator[Placed]:
    """A counter in its realm's colour, with its power. Those that share a hex are fanned out."""
    state, size = viewport.state, round(min(max(viewport.scale * 1.05, 22), 52))
    stacked: dict[Hex, int] = {}
    for banner in state.all(Banner) if plays(state, "war") else ():
        index = stacked[banner.hex] = stacked.get(banner.hex, -1) + 1
        colour, strength = state.get(Realm, banner.realm).colour, power(state, banner.realm, banner.arm)
        counter = Counter(ARM_ICONS[banner.arm], size, colour, say(strength))
        yield viewport.place(banner.hex) + QPointF(0.3, 0.2) * size * index, counter
