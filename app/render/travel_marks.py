"""Sites' signs, and parties with their trails, drawn over the ground."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from app.render.art import INK, PAPER, faded, pen
from app.render.signs import PARTY_INK, Name, Pip, Placed, Token
from app.render.symbols import BADGES, Viewport
from rules.core.hexes import Hex
from rules.hexmap.records import HexNote
from rules.key.records import HexSite, sites_at
from rules.kingdom.holdings import city_at
from rules.travel.records import journey_of, parties

# An icon and its ink. A hex shows the first sort that it has.
SITE_SIGNS = {
    "danger": ("skull", "#9c261d"),
    "hidden": ("key-variant", "#6a4d8f"),
    "site": ("rhombus-split", INK),
    "difficult": ("chevron-triple-up", "#7a5a2c"),
}
_ORDER = tuple(SITE_SIGNS)
SITE_NAMES = 22  # pixels a radius at which those of found sites appear
ROUTE_INK = "#1f6a4a"


def site_sort(site: HexSite) -> str:
    if site.threatens:
        return "danger"
    return (
        "hidden" if site.finding == "hidden" and not site.found else "difficult" if site.difficult else "site"
    )


def sites(viewport: Viewport) -> Iterator[Placed]:
    """One sign a hex, at its lower left. A found site is also named."""
    state, scale, size = viewport.state, viewport.scale, viewport.size
    for centre, first in viewport.find(HexSite) if scale >= BADGES else ():
        here = sites_at(state, first.hex)
        if first is not here[0]:
            continue
        icon, ink = SITE_SIGNS[min(map(site_sort, here), key=_ORDER.index)]
        yield centre + QPointF(-0.5, 0.2) * scale, Pip(icon, round(min(scale * 0.38, size)), ink)
        found = next((site for site in here if site.found), None) if scale >= SITE_NAMES else None
        if found and not (
            city_at(state, found.hex) or (state.find(HexNote, found.hex) or HexNote(found.hex)).name
        ):
            yield centre + QPointF(0, scale * 0.68), Name(found.title, size - 1)


def paint_way(
    painter: QPainter, places: Sequence[QPointF], ink: str, width: float, dashes: tuple[float, ...]
) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for each in (pen(faded(PAPER, 130), width + 2.5), pen(ink, width, dashes)):
        painter.setPen(each)
        painter.drawPolyline(QPolygonF(places))


def paint_trails(painter: QPainter, viewport: Viewport) -> None:
    """Dots behind a party, and dashes ahead of it."""
    state, width = viewport.state, min(max(viewport.scale / 9, 1.6), 4)
    for party in parties(state) if viewport.style.shows("parties") else ():
        behind, ahead = (*party.trail, party.hex), (party.supposed, *journey_of(state, party.id).route)
        for hexes, ink, dashes in ((behind, PARTY_INK, (0.1, 2.0)), (ahead, ROUTE_INK, (2.2, 2.0))):
            if hexes[1:]:
                paint_way(painter, list(map(viewport.place, hexes)), ink, width, dashes)


def tokens(viewport: Viewport) -> Iterator[Placed]:
    """Those that share a hex are fanned out. Where there are several parties, each is named."""
    size, everyone = round(min(max(viewport.scale * 0.9, 20), 44)), parties(viewport.state)
    stacked: dict[Hex, int] = {}
    for party in everyone:
        index = stacked[party.hex] = stacked.get(party.hex, -1) + 1
        centre = viewport.place(party.hex) + QPointF(0.45, -0.2) * size * index
        if party.supposed != party.hex:
            yield viewport.place(party.supposed), Token("help", size, pale=True)
        yield centre, Token("sail-boat" if party.boat else "hiking", size)
        if everyone[1:] and viewport.scale >= BADGES:
            yield centre + QPointF(0, size), Name(party.name, viewport.size, ink=PARTY_INK, rise=2 * size)
