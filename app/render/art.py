"""The map's pictures, scaled once for each zoom."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer

from app.render.geometry import Geometry
from app.render.rasters import decode
from resources import ROOT
from rules.core.state import State, derived
from rules.hexmap.annotations import TerrainPicture
from rules.hexmap.grid import Grid
from rules.hexmap.records import MapRules, terrains_by_code

BLANK = "#efe8d6"  # an unpainted hex
INK = "#3b322a"
PAPER = "#faf4e2"
MIST = "#e4d9bd"  # what the players do not know
RIVER_EDGE, RIVER_WATER = "#5d8aa0", "#94b9c9"
ROAD_EDGE, ROAD_PAVING = "#5f4529", "#fbf1d3"
TRAIL, TRAIL_DASHES = "#77593a", (1.6, 2.4)
LARGEST_PICTURE = 1024  # pixels a side

Picture = str | bytes  # the name of one that the app ships, or the GM's own as a PNG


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


def source(name: str) -> str:
    """A shipped picture's elements, in hundredths of a radius round the origin."""
    return (ROOT / "art" / f"{name}.svg").read_text("utf-8").partition(">")[2].rpartition("</svg>")[0]


def faded(ink: QColor | str, alpha: int) -> QColor:
    result = QColor(ink)
    result.setAlpha(alpha)
    return result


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


@derived(MapRules, TerrainPicture)
def pictures_of(state: State, code: int) -> tuple[Picture, ...]:
    """What a terrain is drawn with. A hex's place picks one of them."""
    if own := state.find(TerrainPicture, code):
        return (own.image,)
    terrain = terrains_by_code(state).get(code)
    if terrain is None or terrain.art == "none":
        return ("",)
    choices = (variants(name) for name in (terrain.art, terrain.id, terrain.counts_as))
    return next((each for each in choices if each[0]), ("",))


@lru_cache(maxsize=255)
def decoded(picture: bytes) -> QImage:
    """A campaign's picture. One that is too large, or no picture, is left empty."""
    return decode(picture, LARGEST_PICTURE**2) or QImage()


def paint_hex(painter: QPainter, ground: str, picture: Picture, radius: float, pointy: bool) -> None:
    """Round the painter's origin. The hex is a little too large, to hide seams."""
    outline = Geometry(Grid(1, 1, pointy)).outline(0j, radius + 1.2)
    box = QRectF(-radius, -radius, 2 * radius, 2 * radius)
    painter.setPen(Qt.PenStyle.NoPen)
    if ground:
        painter.setBrush(QColor(ground))
        painter.drawPolygon(outline)
    if isinstance(picture, str):
        if picture:
            drawing(picture).render(painter, box)
    elif not (image := decoded(picture)).isNull():
        side = min(2 * math.ceil(radius) + 2, LARGEST_PICTURE)
        image = image.scaled(
            side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        place = QRectF(QPointF(), image.size().toSizeF() * (2 * radius + 2) / side)
        shape = QPainterPath()
        place.moveCenter(QPointF())
        shape.addPolygon(outline)
        painter.setClipPath(shape)
        painter.drawImage(place, image)


@lru_cache(maxsize=300)
def sprite(ground: str, picture: Picture, radius: float, pointy: bool) -> QImage:
    """A hex of a colour, a picture, or one on the other."""
    half = math.ceil(radius) + 2
    image, painter = canvas(2 * half, 2 * half)
    painter.translate(half, half)
    paint_hex(painter, ground, picture, radius, pointy)
    painter.end()
    return image
