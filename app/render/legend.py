"""The key to a printed map: whatever that map shows, and nothing that it does not."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from app.render.art import (
    BLANK,
    INK,
    LANE,
    MIST,
    RIVER_EDGE,
    RIVER_WATER,
    ROAD_EDGE,
    ROAD_PAVING,
    TRAIL,
    TRAIL_DASHES,
    Picture,
    faded,
    moved,
    paint_hex,
    pen,
    pictures_of,
    set_inks,
)
from app.render.geometry import Geometry
from app.render.main_roads import main_roads
from app.render.marker_icons import GLYPHS
from app.render.signs import Badge, Pip, Token, Town, typeface
from app.render.stamps import improvement_pictures
from app.render.style import MapStyle
from app.render.symbols import RUMOUR_INK
from app.render.travel_marks import SITE_SIGNS, site_sort
from app.text.words import say, tr
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.annotations import Marker, Rumour
from rules.hexmap.fog import codes_in
from rules.hexmap.grid import Grid
from rules.hexmap.records import (
    EdgeRiverLayer,
    MapRules,
    OwnerLayer,
    RiverLayer,
    RoadLayer,
    TerrainLayer,
    TrailLayer,
)
from rules.key.records import HexSite
from rules.kingdom.holdings import feature_kind
from rules.kingdom.improvements import hexes_with
from rules.kingdom.records import City, Feature
from rules.travel.records import parties

# In screen pixels, which the page scales like the map's own names.
RADIUS = 12
ROW = 29
COLUMN = 168
HEADING = 34


class Line(NamedTuple):
    draw: Callable[[QPainter], None]  # round the painter's origin
    text: str


def _hex(grid: Grid, ground: str, picture: Picture, painter: QPainter, border: str = "") -> None:
    with moved(painter, scale=0.25):  # a GM's own picture is scaled to the radius, so that is a generous one
        paint_hex(painter, ground, picture, 4 * RADIUS, grid.pointy)
    set_inks(painter, pen(border, 2) if border else pen(faded(INK, 90), 0.5))
    painter.drawPolygon(Geometry(grid).outline(0j, RADIUS))


def _way(inks: tuple[tuple[str, float], ...], dashes: tuple[float, ...], painter: QPainter) -> None:
    path = QPainterPath(QPointF(-RADIUS, 3))
    path.cubicTo(-3, -9, 3, 9, RADIUS, -3)
    for ink, width in inks:
        painter.strokePath(path, pen(ink, width, dashes))


def legend_lines(state: State, style: MapStyle) -> Iterator[Line]:
    grid, painted = state.get(Grid), codes_in(state, TerrainLayer)
    for terrain in state.get(MapRules).terrains:
        if terrain.code in painted:
            picture = pictures_of(state, terrain.code)[0] if style.shows("pictures") else ""
            yield Line(partial(_hex, grid, terrain.colour, picture), say(terrain.name))
    if style.players:
        yield Line(partial(_hex, grid, MIST, "cloud-2"), tr("legend.unknown"))
    for row, art in improvement_pictures(state) if style.shows("pictures") else ():
        if hexes_with(state, row):
            yield Line(partial(_hex, grid, BLANK, art[0]), say(row.name))
    if style.shows("rivers") and any(state.all(each) for each in (RiverLayer, EdgeRiverLayer)):
        yield Line(partial(_way, ((RIVER_EDGE, 4), (RIVER_WATER, 2.6)), ()), tr("legend.river"))
    if style.shows("roads") and main_roads(state).all(RoadLayer):
        yield Line(partial(_way, ((ROAD_EDGE, 3.6), (ROAD_PAVING, 2)), ()), tr("legend.road"))
    if style.shows("roads") and main_roads(state).all(RoadLayer) != state.all(RoadLayer):
        yield Line(partial(_way, ((LANE, 1.1),), ()), tr("legend.lane"))
    if style.shows("roads") and state.all(TrailLayer):
        yield Line(partial(_way, ((TRAIL, 1.2),), TRAIL_DASHES), tr("legend.trail"))
    if style.shows("cities") and state.all(City):
        yield Line(Town("city-2", RADIUS + 3).draw, tr("legend.city"))
    for realm in state.all(Realm) if style.shows("realms") else ():
        if realm.id in codes_in(state, OwnerLayer):
            yield Line(partial(_hex, grid, BLANK, "", border=realm.colour), realm.name)
    if style.shows("markers"):
        for kind in {each.feature: feature_kind(state, each) for each in state.all(Feature)}.values():
            yield Line(Badge(kind.icon, 14).draw, say(kind.name))
        for icon in sorted({marker.icon for marker in state.all(Marker)}):
            yield Line(Badge(GLYPHS[icon], 14).draw, tr(f"marker.{icon}"))
        if state.all(Rumour):
            yield Line(Badge("chat-question", 14, RUMOUR_INK).draw, tr("legend.rumour"))
    sorts = {site_sort(site) for site in state.all(HexSite)} if style.shows("sites") else set()
    for sort in (each for each in SITE_SIGNS if each in sorts):
        yield Line(Pip(SITE_SIGNS[sort][0], 14, SITE_SIGNS[sort][1]).draw, tr(f"key.sort.{sort}"))
    if style.shows("parties") and parties(state):
        yield Line(Token("hiking", 18).draw, tr("place.party"))


def legend_height(lines: int, width: float) -> float:
    return HEADING + -(-lines // max(int(width // COLUMN), 1)) * ROW


def write_text(painter: QPainter, box: QRectF, text: str, size: int, bold: bool = False) -> None:
    font = typeface(size, serif=True, bold=bold, hinted=True)
    painter.setFont(font)
    painter.setPen(QColor(INK))
    text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)


def paint_legend(painter: QPainter, title: str, lines: list[Line], width: float) -> None:
    """From the painter's origin, in as many columns as fit."""
    columns = max(int(width // COLUMN), 1)
    write_text(painter, QRectF(0, 0, width, HEADING), title, 16, bold=True)
    beside = QRectF(RADIUS + 7, -ROW / 2, width / columns - 2 * RADIUS - 10, ROW)
    for index, line in enumerate(lines):
        row, column = divmod(index, columns)
        with moved(painter, column * width / columns + RADIUS, HEADING + (row + 0.5) * ROW):
            write_text(painter, beside, line.text, 12)
            line.draw(painter)
