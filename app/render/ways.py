"""Coasts, rivers, trails, roads and bridges as smooth joined curves."""

import cmath
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations

import numpy as np
from PySide6.QtGui import QPainter, QPainterPath, QPen, QTransform

from app.render.art import (
    LANE,
    RIVER_EDGE,
    RIVER_WATER,
    ROAD_EDGE,
    ROAD_PAVING,
    TRAIL,
    TRAIL_DASHES,
    moved,
    pen,
    set_inks,
)
from app.render.geometry import Geometry, point, scatter
from app.render.patch import LAND, UNPAINTED, WATER, Patch
from app.render.style import MapStyle
from rules.core.hexes import Hex, opposite, sides_in
from rules.hexmap.layers import cell
from rules.hexmap.records import (
    WIDEST_RIVER,
    EdgeRiverLayer,
    RiverLayer,
    RiverWidthLayer,
    RoadLayer,
    TrailLayer,
)

FINE = 14  # pixels a radius at which ways get their two colours, and bridges
DECK = "#d9cdb4"
ROAD_COURSE = -0.06, 0.11  # its lean to one side, which keeps it off a river, and its wander
RIVER_COURSE = 0.14, 0.12
RIVER_WIDTHS = 0.12, 0.07, 0.11, 0.15, 0.21, 0.28, 0.36  # by the layer's value
Curve = tuple[complex, complex, complex, complex]  # a cubic Bézier curve


def _along(curve: Curve, t: float) -> complex:
    a, b, c, d = curve
    return a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t * t * (1 - t) + d * t**3


def path_of(curves: Iterable[Curve]) -> QPainterPath:
    path = QPainterPath()
    for start, *rest in curves:
        path.moveTo(point(start))
        path.cubicTo(*map(point, rest))
    return path


def stroke_each(painter: QPainter, paths: Iterable[QPainterPath], ink: QPen) -> None:
    """Qt strokes many short paths several times faster than one long one."""
    set_inks(painter, ink)
    for path in paths:
        painter.drawPath(path)


def _crossing(geometry: Geometry, hex: Hex, side: int, lean: float, wander: float) -> complex:
    """Where a line crosses a side. Both hexes must get the same point, so one of them decides."""
    if side > 2:
        hex, side = hex.neighbour(side), opposite(side)
    shift = lean + wander * (scatter(hex.q, hex.r, side) % 21 / 10 - 1)
    return geometry.side_middle(hex, side) + geometry.normals[side] * 1j * shift


def _through(geometry: Geometry, hex: Hex, bits: int, lean: float, wander: float) -> list[Curve]:
    """The straightest pair of sides makes the main line, and the other sides run into its middle."""
    centre, sides = geometry.centre(hex), sides_in(bits)
    if not sides:
        return [(centre - 0.45, centre - 0.15 - 0.2j, centre + 0.15 + 0.2j, centre + 0.45)]
    ends = {side: _crossing(geometry, hex, side, lean, wander) for side in sides}
    inward = {side: ends[side] - geometry.normals[side] * 0.5 for side in sides}
    curves = []
    if len(sides) > 1:
        one, other = min(combinations(sides, 2), key=lambda pair: abs(pair[1] - pair[0] - 3))
        curves.append((ends[one], inward[one], inward[other], ends[other]))
        centre = _along(curves[0], 0.5)
        sides = [side for side in sides if side not in (one, other)]
    return curves + [(ends[side], inward[side], centre, centre) for side in sides]


def _meander(geometry: Geometry, hex: Hex, widths: dict[int, int]) -> dict[int, Curve]:
    """A generated river's arm for each side, given its width beyond. The two widest make one smooth line.

    It crosses a side aslant, unless it meets a drawn river there, or the sea.
    """
    ends, inward = {}, {}
    for side, width in widths.items():
        ends[side] = _crossing(geometry, hex, side, *((0, 0.3) if width else RIVER_COURSE))
        (q, r), shared = (hex, side) if side < 3 else (hex.neighbour(side), opposite(side))
        slant = (scatter(q, r, shared + 7) % 21 / 10 - 1) * 0.75 * bool(width)
        inward[side] = ends[side] - geometry.normals[side] * cmath.rect(0.62, slant)
    first, *others = sorted(widths, key=lambda side: -(widths[side] or WIDEST_RIVER))
    if not others:
        return {first: (ends[first], inward[first], geometry.centre(hex), geometry.centre(hex))}
    middle = _along((ends[first], inward[first], inward[others[0]], ends[others[0]]), 0.5)
    arms = {side: (ends[side], inward[side], middle, middle) for side in others[1:]}
    for side, other in ((first, others[0]), (others[0], first)):
        near = (ends[side] + inward[side]) / 2
        arms[side] = ends[side], near, (2 * near + inward[side] + inward[other]) / 4, middle
    return arms


def _rounded(geometry: Geometry, hex: Hex, side: int, runs: Callable[[Hex, int], bool]) -> Iterable[Curve]:
    """Both halves of a line along one side, each bending into the next side that the line runs along."""
    middle, across = geometry.side_middle(hex, side), hex.neighbour(side)
    for turn, corner in ((-1, geometry.corner(hex, side)), (1, geometry.corner(hex, side + 1))):
        onward = [(hex, (side + turn) % 6), (across, (opposite(side) - turn) % 6)]
        ends = [geometry.side_middle(*edge) for edge in onward if runs(*edge)] or [corner]
        yield from ((middle, (middle + 2 * corner) / 3, (end + 2 * corner) / 3, end) for end in ends)


def coast(patch: Patch) -> list[QPainterPath]:
    """Each shore bends into the next, from the middle of one side to the middle of the other."""
    paths, geometry = [], patch.geometry
    wet = (patch.pick(patch.elements) == WATER).nonzero()[0]
    beyond = np.stack([patch.pick(patch.elements, side, wet) for side in range(6)])
    sides, which = (beyond == LAND).nonzero()
    centres = patch.centres(wet[which]).tolist()
    before, after = (beyond[(sides + turn) % 6, which].tolist() for turn in (-1, 1))
    for centre, side, last, following in zip(centres, sides.tolist(), before, after, strict=True):
        start, corner = geometry.corners[side], geometry.corners[(side + 1) % 6]
        middle = point(centre + (start + corner) / 2)
        paths.append(path := QPainterPath(point(centre + start) if last == UNPAINTED else middle))
        path.lineTo(middle)
        onward = {LAND: geometry.corners[(side + 2) % 6], WATER: 2 * corner, UNPAINTED: corner}[following]
        path.quadTo(point(centre + corner), point(centre + (corner + onward) / 2))
    return paths


def _once(curves: Iterable[Curve]) -> Iterable[Curve]:
    """A bend is found from both of its ends, and is drawn once."""
    middles = ((_along(curve, 0.5), curve) for curve in curves)
    return {(round(middle.real, 2), round(middle.imag, 2)): curve for middle, curve in middles}.values()


def _bridge(road: list[Curve], river: list[Curve], width: int) -> tuple[complex, complex]:
    """The ends of a bridge where the road comes nearest to the river."""
    steps = [step / 10 for step in range(1, 10)]
    water = [_along(curve, t) for curve in river for t in steps]
    curve, t = min(
        ((curve, t) for curve in road for t in steps),
        key=lambda at: min(abs(_along(*at) - drop) for drop in water),
    )
    heading = _along(curve, t + 0.05) - _along(curve, t - 0.05)
    reach = heading / (abs(heading) or 1) * (0.11 + RIVER_WIDTHS[width] / 2)
    return _along(curve, t) - reach, _along(curve, t) + reach


def _rivers(painter: QPainter, patch: Patch, scale: float) -> dict[Hex, list[Curve]]:
    geometry = patch.geometry

    def runs(hex: Hex, side: int) -> bool:
        return bool(cell(patch.state, EdgeRiverLayer, hex) >> side & 1)

    cells = patch.cells(RiverLayer)
    which = ((cells > 0) & (patch.pick(patch.elements) != WATER)).nonzero()[0]
    rivers: dict[Hex, list[Curve]] = {}
    water: dict[int, list[QPainterPath]] = defaultdict(list)  # by width
    widths = patch.cells(RiverWidthLayer)[which].tolist()
    for hex, bits, width in zip(patch.hexes(which), cells[which].tolist(), widths, strict=True):
        if width and (sides := sides_in(bits)):
            beyond = {side: cell(patch.state, RiverWidthLayer, hex.neighbour(side)) for side in sides}
            arms = _meander(geometry, hex, beyond)
            rivers[hex] = list(arms.values())
            for side, arm in arms.items():
                water[min(width, beyond[side] or width)].append(path_of([arm]))
        else:
            rivers[hex] = _through(geometry, hex, bits, *RIVER_COURSE)
            water[0].append(path_of(rivers[hex]))
    banks = (
        curve
        for hex, bits in patch.within(EdgeRiverLayer)
        for side in sides_in(bits)
        for curve in _rounded(geometry, hex, side, runs)
    )
    water[0] += (path_of([curve]) for curve in _once(banks))
    for ink, rim in ((RIVER_EDGE, 0.055), (RIVER_WATER, 0))[: 2 if scale >= FINE else 1]:
        for width, paths in sorted(water.items()):
            stroke_each(painter, paths, pen(ink, max(RIVER_WIDTHS[width], 1.3 / scale) + rim))
    return rivers


@lru_cache(maxsize=4096)
def _road(geometry: Geometry, hex: Hex, bits: int) -> tuple[list[Curve], QPainterPath]:
    curves = _through(geometry, hex, bits, *ROAD_COURSE)
    return curves, path_of(curves)


@lru_cache(maxsize=4096)
def _lane(geometry: Geometry, hex: Hex, bits: int, main: int) -> tuple[list[Curve], QPainterPath]:
    """Where there is a main road, the lanes run into it."""
    if not main:
        return _road(geometry, hex, bits)
    road = _road(geometry, hex, main)[0][0]
    middle = _along(road, 0.5 if len(sides_in(main)) > 1 else 1)
    ends = ((_crossing(geometry, hex, side, *ROAD_COURSE), side) for side in sides_in(bits & ~main))
    curves = [(end, end - geometry.normals[side] * 0.5, middle, middle) for end, side in ends]
    return curves, path_of(curves)


def _spans(
    patch: Patch,
    ways: dict[Hex, list[Curve]],
    links: Iterable[tuple[Hex, int]],
    rivers: dict[Hex, list[Curve]],
) -> QPainterPath:
    """The bridges of these ways over the rivers in their hexes, and of these links over those along sides."""
    geometry = patch.geometry
    spans = [
        _bridge(way, rivers[hex], cell(patch.state, RiverWidthLayer, hex))
        for hex, way in ways.items()
        if hex in rivers
    ]
    for hex, bits in links if patch.state.table(EdgeRiverLayer).records else ():
        for side in sides_in(bits & cell(patch.state, EdgeRiverLayer, hex) & 0b111):
            middle, reach = _crossing(geometry, hex, side, *ROAD_COURSE), geometry.normals[side] * 0.17
            spans.append((middle - reach, middle + reach))
    return path_of((a, a, b, b) for a, b in spans)


def _roads(painter: QPainter, patch: Patch, scale: float, rivers: dict[Hex, list[Curve]] | None) -> None:
    geometry, paved = patch.geometry, patch.within(RoadLayer)
    mains = patch.pick(patch.main_roads)[patch.cells(RoadLayer) > 0].tolist() if paved else []
    graded = [(hex, bits, main) for (hex, bits), main in zip(paved, mains, strict=True)]
    roads = {hex: _road(geometry, hex, main) for hex, _, main in graded if main}
    lanes = {hex: _lane(geometry, hex, bits, main) for hex, bits, main in graded if bits & ~main}
    trails = (
        curve
        for hex, bits in patch.within(TrailLayer)
        for curve in _through(geometry, hex, bits, *ROAD_COURSE)
    )
    with moved(painter, scale=1 / scale):  # in an SVG, Qt loses the dashes of a pen narrower than 1
        dashed = pen(TRAIL, max(0.05 * scale, 1), TRAIL_DASHES)
        painter.strokePath(QTransform.fromScale(scale, scale).map(path_of(trails)), dashed)
    stroke_each(painter, (path for _, path in lanes.values()), pen(LANE, min(0.04, 2 / scale), square=True))
    bridged = rivers if scale >= FINE else None
    if bridged is not None:
        alone = {hex: curves for hex, (curves, _) in lanes.items() if hex not in roads}
        decks = _spans(patch, alone, ((hex, bits & ~main) for hex, bits, main in graded), bridged)
        for ink, thickness in ((TRAIL, 0.11), (DECK, 0.055)):
            painter.strokePath(decks, pen(ink, thickness, square=True))
    paving = [path for _, path in roads.values()]
    stroke_each(painter, paving, pen(ROAD_EDGE, max(0.15, 1.6 / scale)))
    if bridged is not None:
        ways = {hex: curves for hex, (curves, _) in roads.items()}
        decks = _spans(patch, ways, ((hex, main) for hex, _, main in graded), bridged)
        for ink, thickness in (("#4c3d2e", 0.27), (DECK, 0.18)):
            painter.strokePath(decks, pen(ink, thickness, square=True))
    if scale >= FINE:
        stroke_each(painter, paving, pen(ROAD_PAVING, 0.085))


def paint_ways(painter: QPainter, patch: Patch, scale: float, style: MapStyle) -> None:
    """The painter's unit is a hex's radius; `scale` is that in pixels."""
    rivers = _rivers(painter, patch, scale) if style.shows("rivers") else None
    if style.shows("roads"):
        _roads(painter, patch, scale, rivers)
