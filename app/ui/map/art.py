"""The map's pictures, scaled once for each zoom."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer

from app.ui.map.geometry import Geometry
from resources import ROOT
from rules.hexmap.grid import Grid

BLANK = "#efe8d6"  # an unpainted hex
INK = "#3b322a"
PAPER = "#faf4e2"


@cache
def _files() -> frozenset[str]:
    return frozenset(path.stem for path in (ROOT / "art").glob("*.svg"))


@cache
def variants(name: str) -> tuple[str, ...]:
    """The pictures `name-1`, `name-2` and so on. Only files that the app ships are ever opened."""
    return tuple(sorted(file for file in _files() if name and file.rpartition("-")[0] == name)) or ("",)


@cache
def drawing(name: str) -> QSvgRenderer:
    return QSvgRenderer(str(ROOT / "art" / f"{name}.svg"))


def pen(ink: QColor | str, width: float, dashes: tuple[float, ...] = (), square: bool = False) -> QPen:
    cap = Qt.PenCapStyle.FlatCap if square else Qt.PenCapStyle.RoundCap
    result = QPen(QColor(ink), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setDashPattern(list(dashes))
    return result


def canvas(width: float, height: float) -> tuple[QImage, QPainter]:
    image = QImage(math.ceil(width), math.ceil(height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return image, painter


@lru_cache(maxsize=200)
def sprite(ground: str, picture: str, radius: float, pointy: bool) -> QImage:
    """A hex of a colour, a picture, or one on the other. The hex is a little too large, to hide seams."""
    half = math.ceil(radius) + 2
    image, painter = canvas(2 * half, 2 * half)
    if ground:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ground))
        painter.drawPolygon(Geometry(Grid(1, 1, pointy)).outline(complex(half, half), radius + 1.2))
    if picture:
        drawing(picture).render(painter, QRectF(half - radius, half - radius, 2 * radius, 2 * radius))
    painter.end()
    return image


@lru_cache(maxsize=600)
def lettering(text: str, size: int, town: bool, ratio: float) -> QImage:
    """A name with a halo: upright for a town, slanted for a place."""
    font = QFont()
    font.setFamilies(["Georgia", "Noto Serif", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(round(size * ratio))
    font.setBold(town)
    font.setItalic(not town)
    metrics, rim = QFontMetricsF(font), 3 * ratio
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, 16 * size * ratio)
    path = QPainterPath()
    path.addText(QPointF(rim, rim + metrics.ascent()), font, text)
    image, painter = canvas(metrics.horizontalAdvance(text) + 3 * rim, metrics.height() + 2 * rim)
    painter.strokePath(path, pen(QColor(250, 244, 226, 225), 3.6 * ratio))
    painter.fillPath(path, QColor(INK))
    painter.end()
    image.setDevicePixelRatio(ratio)
    return image
