"""Which picture goes on which hex."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter, QTransform

from app.render.art import BLANK, MIST, Picture, moved, paint_hex, pictures_of, sprite, variants
from app.render.geometry import scatter
from app.render.patch import WATER, Patch
from app.render.style import MapStyle
from rules.core.state import State, derived
from rules.hexmap.fog import Fog
from rules.hexmap.layers import Cells
from rules.hexmap.records import TerrainLayer, terrains_by_code
from rules.kingdom.improvements import ROAD, improvements, stored_in
from rules.kingdom.records import City
from rules.kingdom.ruleset import Improvement, KingdomRules

_PLAIN, _BARE, _IMPROVED = range(3)  # and one more for each further improvement
LARGEST_SPRITE = 250  # pixels a radius; larger hexes are few, and are drawn one by one


class Stamp(NamedTuple):
    ground: str
    picture: Picture
    centres: Cells
    size: float = 1  # in radii


def _varied(patch: Patch, which: Cells, ground: str, pictures: tuple[Picture, ...]) -> Iterator[Stamp]:
    q, r = patch.axial(which)
    centres, choices = patch.geometry.centres(q, r), scatter(q, r) % len(pictures)
    for choice, picture in enumerate(pictures):
        if len(chosen := centres[choices == choice]):
            yield Stamp(ground, picture, chosen)


@derived(City)
def _sites(state: State) -> Cells:
    return np.sort(np.array([(city.hex.q << 32) + city.hex.r for city in state.all(City)], np.int64))


@derived(KingdomRules)
def improvement_pictures(state: State) -> list[tuple[Improvement, tuple[str, ...]]]:
    """All but the road, which is drawn as a line."""
    rows = (row for row in improvements(state) if row.id != ROAD)
    return [(row, variants(row.art if variants(row.art)[0] else "improvement")) for row in rows]


def land_stamps(patch: Patch, style: MapStyle, wet: bool) -> Iterator[Stamp]:
    """The water's, or else the land's. Improvements take the place of a terrain's picture, as does a city."""
    state = patch.state
    chosen = (patch.pick(patch.elements) == WATER) == wet
    if style.players:
        chosen &= patch.pick(patch.fog) > Fog.UNKNOWN
    which = chosen.nonzero()[0]
    uses = np.full(len(which), _PLAIN)
    if not style.shows("pictures"):
        uses[:] = _BARE
    elif style.shows("cities") and len(sites := _sites(state)):
        q, r = patch.axial(which)
        places = (q << 32) + r
        uses[sites.take(sites.searchsorted(places), mode="clip") == places] = _BARE
    drawn, overlays = improvement_pictures(state), list[Stamp]()
    for use, (row, art) in enumerate(drawn, _IMPROVED):
        layer, bits = stored_in(row)
        here = patch.pick(patch.around(layer), which=which) & bits > 0
        if use > _IMPROVED:
            overlays += _varied(patch, which[here & (uses >= _IMPROVED)], "", art)
        uses[here & (uses == _PLAIN)] = use
    kinds = uses * 256 + patch.pick(patch.around(TerrainLayer), which=which)
    for kind in np.bincount(kinds).nonzero()[0].tolist():
        use, code = divmod(kind, 256)
        terrain = terrains_by_code(state).get(code)
        pictures = (pictures_of(state, code), ("",), *(art for _, art in drawn))[use]
        yield from _varied(patch, which[kinds == kind], terrain.colour if terrain else BLANK, pictures)
    yield from overlays


def mist_stamps(patch: Patch) -> Iterator[Stamp]:
    which = (patch.pick(patch.fog) == Fog.UNKNOWN).nonzero()[0]
    yield Stamp(MIST, "", patch.centres(which))
    clouded = which[scatter(*patch.axial(which), 7) % 4 == 0]
    yield from _varied(patch, clouded, "", variants("cloud"))


def paint_stamps(painter: QPainter, stamps: Iterator[Stamp], scale: float, pointy: bool) -> None:
    """The painter's unit is a radius, but the sprites are copied pixel for pixel."""
    painter.save()
    painter.setTransform(QTransform.fromTranslate(painter.transform().dx(), painter.transform().dy()))
    draw = painter.drawImage
    for ground, picture, centres, size in stamps:
        if scale > LARGEST_SPRITE:
            for centre in (centres * scale).tolist():
                with moved(painter, centre.real, centre.imag):
                    paint_hex(painter, ground, picture, scale * size, pointy)
        elif len(centres):
            image = sprite(ground, picture, scale * size, pointy)
            corners = np.round(centres * scale) - image.width() // 2 * (1 + 1j)
            xs, ys = corners.real.astype(int).tolist(), corners.imag.astype(int).tolist()
            for x, y in zip(xs, ys, strict=True):
                draw(x, y, image)
    painter.restore()
