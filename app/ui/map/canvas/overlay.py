"""What a tool draws over the map: lit hexes, prices and remarks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRegion

from app.render.art import pen
from app.render.geometry import Geometry
from app.render.signs import Name, Placed, Town
from app.ui.widgets import theme
from app.ui.widgets.basics import breakable
from app.ui.widgets.painting import rounded, write
from rules.core.hexes import Hex

# A tone's fill, its line, and whether the line is dashed. The map is a picture, so both themes share them.
_TONES = {
    "legal": (QColor(255, 250, 205, 115), QColor("#1f6a4a"), False),
    "later": (QColor(255, 205, 110, 95), QColor("#8f5c00"), True),
    "harm": (QColor(200, 50, 40, 105), QColor("#9c261d"), True),
    "network": (QColor(70, 110, 190, 50), QColor("#35568f"), False),
    "cursor": (QColor(255, 255, 255, 60), QColor(255, 255, 255, 230), False),
}
PRICES = 13  # pixels a radius at which a lit hex has room for its text


class Highlight(NamedTuple):
    hex: Hex
    tone: str  # legal, later, harm, cursor or network
    text: str = ""


def paint_highlights(
    painter: QPainter,
    geometry: Geometry,
    place: Callable[[Hex], QPointF],
    scale: float,
    lit: Sequence[Highlight],
) -> None:
    shape = geometry.outline(0, max(scale * 0.9, 2))
    for hex, tone, _ in lit:
        fill, line, dashed = _TONES[tone]
        painter.setBrush(fill)
        painter.setPen(pen(line, 1.8 if scale > PRICES else 1, (3, 2.5) if dashed else ()))
        painter.drawPolygon(shape.translated(place(hex)))


def _clear_of(box: QRectF, taken: QRegion, reach: float) -> QRectF | None:
    """The box, moved down or up by as little as it takes."""
    shifts = (shift * way for shift in range(0, round(reach) + 1, 2) for way in (1, -1))
    return next((at for by in shifts if not taken.intersects((at := box.translated(0, by)).toRect())), None)


def paint_prices(
    painter: QPainter,
    place: Callable[[Hex], QPointF],
    scale: float,
    lit: Sequence[Highlight],
    signs: Sequence[Placed],
) -> None:
    """A price gives way to counters and badges. With no room left, it shows only under the pointer."""
    priced, taken = [each for each in lit if each.text and scale >= PRICES], QRegion()
    for centre, sign in signs if priced else ():
        if not isinstance(sign, Name | Town):
            taken += sign.box().translated(centre).toAlignedRect()
    font = painter.font()
    font.setPixelSize(round(min(max(scale * 0.36, 9), 13)))
    font.setBold(True)
    painter.setFont(font)
    for hex, tone, text in priced:
        wanted = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 9, font.pixelSize() + 6)
        wanted.moveCenter(place(hex))
        if box := _clear_of(wanted, taken, scale):
            rounded(painter, box, 6, _TONES[tone][1])
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def paint_selection(painter: QPainter, geometry: Geometry, centre: QPointF, scale: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ink, width in (("#26302f", 5), ("#ffdf80", 2.4)):
        painter.setPen(pen(ink, width))
        painter.drawPolygon(geometry.outline(complex(centre.x(), centre.y()), max(scale * 0.97, 4)))


def paint_bubble(
    painter: QPainter, text: str, at: QPointF, within: QRectF, widest: float, refusal: bool
) -> None:
    flags, text = Qt.TextFlag.TextWordWrap, breakable(text)
    box = painter.boundingRect(QRectF(0, 0, widest, 1000), flags, text).adjusted(-9, -5, 10, 5)
    left = at.x() if at.x() + box.width() < within.right() else max(at.x() - box.width() - 30, within.left())
    top = at.y() if at.y() + box.height() < within.bottom() else at.y() - box.height() - 36
    box.moveTopLeft(QPointF(left, top))
    rounded(
        painter,
        box,
        6,
        theme.faded("bad_tint" if refusal else "card", 240),
        pen(theme.colour("bad" if refusal else "border"), 1),
    )
    write(painter, "text", box.adjusted(9, 5, -8, 0), flags, text)
