"""Draws the land itself: terrain, ways, farms and borders. Names and symbols are in `symbols`."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QTransform

from app.ui import theme
from app.ui.map.art import BLANK, pen, sprite, variants
from app.ui.map.geometry import Geometry, point, scatter
from app.ui.map.overview import paint_overview
from app.ui.map.patch import Patch
from app.ui.map.ways import coast, paint_ways
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.records import MARK_BITS, OwnerLayer, SurveyLayer
from rules.kingdom.holdings import city_at
from rules.kingdom.records import FarmLayer

# Pixels a radius at which each kind of detail appears.
PICTURES = 7
GRID = 8
NUMBERS = 27


def _stamp(painter: QPainter, patch: Patch, hexes: Iterable[Hex], scale: float) -> None:
    farms = patch.layer(FarmLayer)
    painter.save()
    painter.setTransform(QTransform.fromTranslate(painter.transform().dx(), painter.transform().dy()))
    for hex in hexes:
        terrain = patch.terrain.get(hex)
        pictures = variants("farm" if hex in farms else terrain.id if terrain else "")
        picture = "" if city_at(patch.state, hex) else pictures[scatter(hex) % len(pictures)]
        image = sprite(terrain.colour if terrain else BLANK, picture, scale, patch.geometry.grid.pointy)
        centre, half = patch.geometry.centre(hex) * scale, image.width() // 2
        painter.drawImage(round(centre.real) - half, round(centre.imag) - half, image)
    painter.restore()


def _grid(painter: QPainter, patch: Patch, scale: float) -> None:
    geometry = patch.geometry
    lines: dict[bool, list[QLineF]] = {False: [], True: []}
    for hex in patch.hexes:
        centre = geometry.centre(hex)
        corners = [point(centre + corner) for corner in geometry.corners[:4]]
        lines[hex in patch.water] += [QLineF(corners[side], corners[side + 1]) for side in range(3)]
    for wet, alpha in ((False, 42), (True, 20)):
        painter.setPen(pen(QColor(60, 50, 35, alpha), 0.99 / scale))
        painter.drawLines(lines[wet])


def _wash(painter: QPainter, geometry: Geometry, hexes: Iterable[Hex], brush: QBrush | QColor) -> None:
    """Without smoothing, so that neighbouring hexes meet with no seam."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    for hex in hexes:
        painter.drawPolygon(geometry.outline(geometry.centre(hex)))
    painter.restore()


def _border(patch: Patch, hexes: list[Hex], realm: int, inset: float) -> QPainterPath:
    """One line round the realm, a little inside it, so that two neighbours' lines lie side by side."""
    owners, geometry = patch.layer(OwnerLayer), patch.geometry
    path = QPainterPath()
    for hex in hexes:
        foreign = [owners.get(other) != realm for other in hex.neighbours()]
        for side in filter(foreign.__getitem__, range(6)):
            ends = []
            for corner, other, other_end in ((side, side - 1, side - 1), (side + 1, side + 1, side + 2)):
                # At a bend outward the line turns towards the centre; otherwise it runs on into the next hex.
                here = geometry.corners[corner % 6]
                towards = 0 if foreign[other % 6] else geometry.corners[other_end % 6]
                ends.append(point(geometry.centre(hex) + here + (towards - here) * inset))
            path.moveTo(ends[0])
            path.lineTo(ends[1])
    return path


def _realms(painter: QPainter, patch: Patch, scale: float) -> None:
    lands = defaultdict(list)
    for hex, realm in patch.within(OwnerLayer):
        lands[realm].append(hex)
    width = max(0.085, 2 / scale)
    for realm, hexes in lands.items():
        ink = patch.state.get(Realm, realm).colour
        _wash(painter, patch.geometry, hexes, theme.faded(ink, 15))
        painter.strokePath(_border(patch, hexes, realm, 0.17), pen(theme.faded(ink, 55), 0.26))
        painter.strokePath(_border(patch, hexes, realm, width * 0.6), pen(ink, width))


def _survey(painter: QPainter, patch: Patch) -> None:
    """Unexplored hexes are dimmed, and those not cleared of dangers are hatched."""
    marks = patch.layer(SurveyLayer)
    without = {
        mark: [hex for hex in patch.hexes if not marks.get(hex, 0) & bit] for mark, bit in MARK_BITS.items()
    }
    _wash(painter, patch.geometry, without["explored"], QColor(45, 50, 62, 105))
    hatching = QBrush(QColor(120, 40, 30, 110), Qt.BrushStyle.BDiagPattern)
    _wash(painter, patch.geometry, without["cleared"], hatching)


def _numbers(painter: QPainter, patch: Patch, scale: float) -> None:
    font = painter.font()
    font.setPixelSize(round(min(scale * 0.27, 9 + scale / 25)))
    painter.setFont(font)
    painter.setPen(QColor(55, 45, 35, 150))
    painter.setTransform(QTransform.fromTranslate(painter.transform().dx(), painter.transform().dy()))
    for hex in patch.hexes:
        place = (patch.geometry.centre(hex) - 0.68j) * scale
        box = QRectF(
            QPointF(place.real - scale, place.imag - scale), QPointF(place.real + scale, place.imag + scale)
        )
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, patch.geometry.grid.label(hex))


def paint_ground(
    painter: QPainter, state: State, geometry: Geometry, area: QRectF, scale: float, survey: bool = False
) -> None:
    """Draw an area, in hex radii, with its top left at the painter's origin. `scale` is pixels a radius."""
    if not all(geometry.span(area)):
        return
    painter.save()
    painter.translate(-round(area.left() * scale), -round(area.top() * scale))
    painter.scale(scale, scale)
    if scale < PICTURES:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 1.5)
        paint_overview(painter, state, geometry, area, survey)
    else:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        patch = Patch(state, geometry, area)
        shore = coast(patch)
        _stamp(painter, patch, (hex for hex in patch.hexes if hex in patch.water), scale)
        painter.strokePath(shore, pen("#a9cad3", 0.62))
        _stamp(painter, patch, (hex for hex in patch.hexes if hex not in patch.water), scale)
        if scale >= GRID:
            _grid(painter, patch, scale)
        painter.strokePath(shore, pen("#6f8f98", 0.27))
        painter.strokePath(shore, pen("#e6dbb0", 0.19))
        _realms(painter, patch, scale)
        paint_ways(painter, patch, scale)
        if survey:
            _survey(painter, patch)
        if geometry.grid.numbered and scale >= NUMBERS:
            _numbers(painter, patch, scale)
    painter.restore()
