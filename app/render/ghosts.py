"""What is only planned, drawn faintly over the map and numbered as in the plan."""

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from app.render.art import PAPER, ROAD_EDGE, ROAD_PAVING, faded, pen, set_inks, sprite
from app.render.geometry import Geometry, point
from app.render.stamps import improvement_pictures
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.hexmap.lines import linked
from rules.hexmap.records import RoadLayer
from rules.kingdom.cities import FoundCity
from rules.kingdom.improvements import ROAD
from rules.kingdom.plans.preview import PlanItem, PlanPreview
from rules.kingdom.territory import AbandonHex, ClaimHex
from rules.kingdom.works import BuildImprovement

NOW, LATER, BARRED = "#2f5496", "#8f5c00", "#9c261d"
GHOSTLY = 0.6
TAGS = 13  # pixels a radius at which a hex has room for them
MOST_TAGS = 3
LARGEST_PICTURE = 250  # pixels a radius

Numbered = list[tuple[int, PlanItem]]


def ink_of(item: PlanItem) -> str:
    return BARRED if item.barred else LATER if item.hindrance else NOW


def paint_tag(painter: QPainter, box: QRectF, text: str, item: PlanItem) -> None:
    """Filled if the commit does it, and hollow if it waits."""
    ink, hollow = ink_of(item), item.hindrance is not None
    set_inks(painter, pen(ink, 1.2), QColor(PAPER if hollow else ink))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setPen(QColor(ink if hollow else "white"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def paint_planned(painter: QPainter, box: QRectF, going: bool = False) -> None:
    """The dashed frame of a building or a wall that is to come. One that is to go is crossed out."""
    set_inks(painter, pen(BARRED if going else NOW, 2, (2.5, 2)))
    painter.drawRoundedRect(box, 5, 5)
    if going:
        painter.drawLines(
            [QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())]
        )


def _by_hex(preview: PlanPreview, geometry: Geometry) -> dict[Hex, Numbered]:
    found = defaultdict(list)
    for number, each in enumerate(preview.items, 1):
        if (hex := each.project.hex) and hex in geometry.grid:
            found[hex].append((number, each))
    return found


def paint_ghosts(
    painter: QPainter, preview: PlanPreview, geometry: Geometry, place: Callable[[Hex], QPointF], scale: float
) -> None:
    """Land, pictures and roads. They go under the map's names and counters."""
    pictures = {row.id: art[0] for row, art in improvement_pictures(preview.whole)}
    colour, shape = preview.whole.get(Realm, preview.realm).colour, geometry.outline(0, max(scale * 0.93, 2))
    roads: set[tuple[Hex, Hex]] = set()
    for hex, here in _by_hex(preview, geometry).items():
        actions = [each.project.action for _, each in here if not each.barred]
        claimed, left = (any(isinstance(a, kind) for a in actions) for kind in (ClaimHex, AbandonHex))
        line = pen(colour if claimed else ink_of(here[0][1]), 2.2 if scale > TAGS else 1, (2.5, 2))
        set_inks(painter, line, faded(colour, 70) if claimed else faded(PAPER, 170 if left else 45))
        painter.drawPolygon(shape.translated(place(hex)))
        painter.setOpacity(GHOSTLY)
        for action in actions:
            row = action.improvement if isinstance(action, BuildImprovement) else ""
            if row == ROAD:
                ends = linked(preview.whole, RoadLayer, hex) or [hex]
                roads.update((min(hex, end), max(hex, end)) for end in ends)
            elif picture := "city-1" if isinstance(action, FoundCity) else pictures.get(row):
                image = sprite("", picture, round(min(scale * 0.9, LARGEST_PICTURE)), geometry.grid.pointy)
                painter.drawImage(place(hex) - QPointF(image.rect().center()), image)
        painter.setOpacity(1)
    width, stub = max(scale * 0.085, 1.2), QPointF(scale * 0.4, 0)
    lines = [
        QLineF(place(start) - stub, place(end) + stub) if start == end else QLineF(place(start), place(end))
        for start, end in sorted(roads)
    ]
    for stroke in (pen(faded(ROAD_PAVING, 190), width * 2), pen(ROAD_EDGE, width, (1.2, 2))):
        painter.setPen(stroke)
        painter.drawLines(lines)


def paint_tags(
    painter: QPainter, preview: PlanPreview, geometry: Geometry, place: Callable[[Hex], QPointF], scale: float
) -> None:
    """Each project's number, in a row at the top of its hex."""
    if scale < TAGS:
        return
    painter.save()
    font = painter.font()
    font.setPixelSize(size := round(min(max(scale * 0.3, 9), 15)))
    font.setBold(True)
    painter.setFont(font)
    for hex, here in _by_hex(preview, geometry).items():
        tags = [(str(number), each) for number, each in here[:MOST_TAGS]]
        if len(here) > MOST_TAGS:
            tags[-1] = f"+{len(here) - MOST_TAGS + 1}", here[-1][1]
        widths = [max(painter.fontMetrics().horizontalAdvance(text) + 6, size + 5) for text, _ in tags]
        corner = place(hex) + point(complex(-sum(widths) / 2, -scale * 0.62 - size / 2))
        for (text, each), width in zip(tags, widths, strict=True):
            paint_tag(painter, QRectF(corner.x(), corner.y(), width - 1, size + 4), text, each)
            corner += QPointF(width, 0)
    painter.restore()
