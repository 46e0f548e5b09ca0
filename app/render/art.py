"""The map's pictures, scaled once for each zoom."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen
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
LANE = "#8c6b4a2a"  # alpha first: the land shows through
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


def set_inks(painter: QPainter, line: QPen | None = None, fill: QColor | QBrush | None = None) -> None:
    """For the outlines and the insides of the next shapes. What is not given is not drawn."""
    painter.setPen(Qt.PenStyle.NoPen if line is None else line)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)


@contextmanager
def moved(painter: QPainter, x: float = 0, y: float = 0, scale: float = 1) -> Iterator[None]:
    """The painter at another origin and scale. All its settings are put back afterwards."""
    painter.save()
    painter.translate(x, y)
    painter.scale(scale, scale)
    yield
    painter.restore()


def blank(size: QSize, ground: str) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor(ground))
    return image


def canvas(width: int, height: int) -> tuple[QImage, QPainter]:
    """A clear image, and a painter whose origin is in its middle."""
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(width / 2, height / 2)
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
    side = 2 * math.ceil(radius) + 4
    image, painter = canvas(side, side)
    paint_hex(painter, ground, picture, radius, pointy)
    painter.end()
    return image
