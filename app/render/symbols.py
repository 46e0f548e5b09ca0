"""Where cities, features, markers and names go, and which of them there is room for."""

import textwrap
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple, TypeVar, cast

from PySide6.QtCore import QPointF, QRectF

from app.render.geometry import Geometry
from app.render.marker_icons import GLYPHS
from app.render.signs import Badge, Counter, Name, Placed, Token, Town
from app.render.style import MapStyle
from app.text.words import say
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import State, derived
from rules.hexmap.annotations import Label, Marker, Rumour
from rules.hexmap.records import HexNote, OwnerLayer
from rules.key.records import HexSite
from rules.kingdom.holdings import city_at, feature_kind, features_at, ready_districts
from rules.kingdom.records import City, Feature, Kingdom
from rules.kingdom.ruleset import KingdomRules
from rules.kingdom.sheet import city_population

GROWTH = (0, 1500, 5000, 12_000)  # the populations at which a city's symbol grows
# Pixels a radius at which each kind of symbol appears.
BADGES = 15
PLACE_NAMES = 9
MARKERS = 6
TOWN_NAMES = 3
LEGIBLE = range(7, 260)  # the heights of a label that is shown
RUMOUR_INK = "#7a3b5e"
_BLOCK = 16  # hexes a side
Sited = TypeVar("Sited", City, Feature, HexNote, HexSite, Marker, Rumour)


class Viewport(NamedTuple):
    """The part of the map that a painter shows."""

    state: State
    geometry: Geometry
    place: Callable[[Hex], QPointF]  # a hex's centre, in pixels
    view: QRectF  # the pixels in sight
    scale: float
    style: MapStyle

    @property
    def size(self) -> int:
        """Of names and badges."""
        return round(min(max(self.scale * 0.42, 11), 20))

    def find(self, kind: type[Sited]) -> Iterator[tuple[QPointF, Sited]]:
        """The records that may reach into the view, without looking at those that are far from it."""
        memo, scale = self.state.table(kind).memo, self.scale
        if Viewport not in memo:
            memo[Viewport] = defaultdict(list)
            for record in self.state.all(kind):
                memo[Viewport][record.hex.q // _BLOCK, record.hex.r // _BLOCK].append(record)
        near = self.view.adjusted(-150 - scale, -80 - 2 * scale, 150 + scale, 80 + 2 * scale)
        area = near.translated(-self.place(Hex(0, 0)))
        low, high = self.geometry.window(QRectF(area.topLeft() / scale, area.size() / scale))
        qs, rs = (range(a // _BLOCK, b // _BLOCK + 1) for a, b in zip(low, high, strict=True))
        blocks = cast("dict[tuple[int, int], list[Sited]]", memo[Viewport])
        for q, r in product(qs, rs) if len(qs) * len(rs) < len(blocks) else sorted(blocks):
            for each in blocks.get((q, r), ()) if q in qs and r in rs else ():
                if near.contains(at := self.place(each.hex)):
                    yield at, each


@derived(City, OwnerLayer, KingdomRules)
def _picture(state: State, city_id: int) -> str:
    city = state.get(City, city_id)
    size = max(bisect_right(GROWTH, city_population(state, city).value), 1)
    return f"city-{size if ready_districts(city) else 0}"


def cities(viewport: Viewport) -> Iterator[Placed]:
    state, scale, size = viewport.state, viewport.scale, viewport.size
    capitals = {kingdom.capital: state.get(Realm, kingdom.realm).colour for kingdom in state.all(Kingdom)}
    for centre, city in sorted(viewport.find(City), key=lambda found: found[1].id not in capitals):
        radius = round(max(scale, 9))
        yield centre, Town(_picture(state, city.id), radius)
        if city.id in capitals and scale >= BADGES:
            yield centre + QPointF(-0.6, -0.6) * scale, Badge("crown", round(size * 0.9), capitals[city.id])
        if scale >= TOWN_NAMES:
            name = Name(say(city.name), size, town=True, rise=round(radius * 1.2 + size * 1.2))
            yield centre + QPointF(0, radius * 0.45 + size * 0.6), name


def markers(viewport: Viewport) -> Iterator[Placed]:
    """Features stand at the hex's side. A marker takes its middle. Either is dark if it is secret."""
    state, scale, size = viewport.state, viewport.scale, viewport.size
    for centre, feature in viewport.find(Feature) if scale >= BADGES else ():
        if (index := features_at(state, feature.hex).index(feature)) < 3:
            spot = centre + QPointF(0.6 if city_at(state, feature.hex) else 0.45, -0.5 + 0.45 * index) * scale
            yield spot, Badge(feature_kind(state, feature).icon, size, solid=feature.secret)
    size = round(min(max(scale * 0.6, 9), 30))
    stacked: dict[Hex, int] = {}
    for centre, marker in viewport.find(Marker) if scale >= MARKERS else ():
        index = stacked[marker.hex] = stacked.get(marker.hex, 0 if city_at(state, marker.hex) else -1) + 1
        spot = centre + QPointF(-0.9, 0.35) * size * index
        yield spot, Badge(GLYPHS[marker.icon], size, marker.colour, solid=not marker.public)
        if marker.name and scale >= PLACE_NAMES:
            below = size * 0.7 + viewport.size * 0.6
            yield spot + QPointF(0, below), Name(marker.name, viewport.size, rise=round(2 * below))


def notes(viewport: Viewport) -> Iterator[Placed]:
    scale, size = viewport.scale, viewport.size
    for centre, note in viewport.find(HexNote) if scale >= PLACE_NAMES else ():
        if not city_at(viewport.state, note.hex):
            if note.text and scale >= BADGES:
                yield centre + QPointF(-0.48, -0.35) * scale, Badge("text", round(size * 0.8))
            if note.name:
                yield centre + QPointF(0, max(scale * 0.55, size)), Name(note.name, size + 1)


def rumours(viewport: Viewport) -> Iterator[Placed]:
    """The players read them on the map. The GM, who has the hex's card, sees only the sign."""
    size = viewport.size
    for centre, rumour in viewport.find(Rumour) if viewport.scale >= TOWN_NAMES else ():
        if not viewport.style.players:
            if viewport.scale >= PLACE_NAMES:
                yield centre + QPointF(0.1, -0.55) * viewport.scale, Badge("chat-question", size, RUMOUR_INK)
            continue
        yield centre, Badge("chat-question", size + 3, RUMOUR_INK)
        if viewport.scale >= PLACE_NAMES:
            for index, line in enumerate(textwrap.wrap(rumour.text, 26, max_lines=4, placeholder="…")):
                name = Name(line, size, ink=RUMOUR_INK, whole=True)
                yield centre + QPointF(0, size * (1.6 + 1.2 * index)), name


def labels(viewport: Viewport) -> Iterator[Placed]:
    scale = viewport.scale
    for label in viewport.state.all(Label):
        if (size := round(label.size * scale / 100)) in LEGIBLE:
            centre = viewport.place(label.hex) + QPointF(label.east, label.south) * scale / 100
            reach = size * len(label.text)
            if viewport.view.adjusted(-reach, -reach, reach, reach).contains(centre):
                yield centre, Name(label.text, size, ink=label.colour, angle=label.angle, whole=True)


class _Room:
    """The boxes that are taken, by bands of the screen."""

    def __init__(self) -> None:
        self._taken: dict[int, list[QRectF]] = defaultdict(list)

    def _bands(self, box: QRectF) -> Iterator[list[QRectF]]:
        return (self._taken[band] for band in range(int(box.top() // 32), int(box.bottom() // 32) + 1))

    def take(self, box: QRectF) -> None:
        for band in self._bands(box):
            band.append(box)

    def is_free(self, box: QRectF) -> bool:
        return not any(box.intersects(other) for band in self._bands(box) for other in band)


def _layer(placed: Placed) -> int:
    """Free lettering lies on the land. Then come symbols, their names, armies and parties."""
    sign = placed[1]
    return (
        (0 if sign.whole else 2) if isinstance(sign, Name) else 3 if isinstance(sign, Counter | Token) else 1
    )


def uncrowded(signs: Iterable[Placed]) -> list[Placed]:
    """A name moves over its symbol to clear a town, an army or an earlier name. If it would still cover a
    name, it is left out.
    """
    signs, lettered, built = list(signs), _Room(), _Room()
    kept: list[Placed] = [(centre, sign) for centre, sign in signs if not isinstance(sign, Name)]
    for centre, sign in kept:
        if isinstance(sign, Town | Counter | Token):
            half = sign.box().height() * (0.2 if isinstance(sign, Town) else 0.4)
            built.take(QRectF(-half, -half, 2 * half, 2 * half).translated(centre))
    for centre, name in ((centre, sign) for centre, sign in signs if isinstance(sign, Name)):
        inner = name.box().adjusted(3, 4, -3, -4)
        places = (centre, centre - QPointF(0, name.rise)) if name.rise else (centre,)
        if free := [at for at in places if name.whole or lettered.is_free(inner.translated(at))]:
            at = next((at for at in free if built.is_free(inner.translated(at))), free[0])
            kept.append((at, name))
            if not name.angle:
                lettered.take(inner.translated(at))
    return sorted(kept, key=_layer)
