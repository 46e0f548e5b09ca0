"""What stands on the ground. Each sign draws itself round the painter's origin, in pixels."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QTransform

from app.render import icon_font
from app.render.art import INK, PAPER, canvas, drawing, faded, moved, pen, set_inks

SERIF = ["Georgia", "Noto Serif", "DejaVu Serif"]
PARTY_INK, PARTY_GOLD = "#4a2a12", "#f2c94c"
LONGEST = 16  # a name is cut short at this many times its height


@lru_cache(maxsize=200)
def _glyph(icon: str) -> QPainterPath:
    """An icon of the interface as an outline that fits a unit square."""
    path = QPainterPath()
    path.addText(QPointF(), *icon_font.letter(icon, 100))
    middle = path.boundingRect().center()
    return QTransform.fromScale(0.01, 0.01).map(path.translated(-middle))


def _fill_glyph(painter: QPainter, icon: str, size: float, ink: str, down: float = 0) -> None:
    painter.fillPath(QTransform(size, 0, 0, size, 0, down).map(_glyph(icon)), QColor(ink))


def typeface(size: int, serif: bool, bold: bool, italic: bool = False, hinted: bool = False) -> QFont:
    """Without hinting, its widths hold at any scale."""
    font = QFont()
    if serif:
        font.setFamilies(SERIF)
        font.setStyleHint(QFont.StyleHint.Serif)
    if not hinted:
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    return font


def _square(side: float) -> QRectF:
    return QRectF(-side / 2, -side / 2, side, side)


class Town(NamedTuple):
    picture: str
    radius: int

    def box(self) -> QRectF:
        return _square(2 * self.radius)

    def draw(self, painter: QPainter) -> None:
        drawing(self.picture).render(painter, self.box())


class Badge(NamedTuple):
    icon: str
    size: int
    ink: str = INK
    solid: bool = False  # the icon is cut out of a disc of ink

    def box(self) -> QRectF:
        return _square(self.size * 1.32 + 2)

    def draw(self, painter: QPainter) -> None:
        disc, ink = (self.ink, PAPER) if self.solid else (PAPER, self.ink)
        set_inks(painter, pen(ink, 1.1), QColor(disc))
        painter.drawEllipse(_square(self.size * 1.32))
        _fill_glyph(painter, self.icon, self.size, ink)


class Pip(NamedTuple):
    """An icon with a halo and no disc, for what stands on most hexes."""

    icon: str
    size: int
    ink: str

    def box(self) -> QRectF:
        return _square(self.size + 4)

    def draw(self, painter: QPainter) -> None:
        shape = QTransform.fromScale(self.size, self.size).map(_glyph(self.icon))
        painter.strokePath(shape, pen(faded(PAPER, 190), 2.2))
        painter.fillPath(shape, QColor(self.ink))


class Counter(NamedTuple):
    icon: str
    size: int
    colour: str
    text: str

    def box(self) -> QRectF:
        return _square(self.size + 2).adjusted(-self.size / 2, 0, self.size / 2, 0)

    def draw(self, painter: QPainter) -> None:
        set_inks(painter, pen(INK, 1), QColor(self.colour))
        painter.drawRoundedRect(_square(self.size), 4, 4)
        _fill_glyph(painter, self.icon, self.size * 0.48, PAPER, -self.size * 0.2)
        painter.setFont(typeface(round(self.size * 0.36), serif=False, bold=True, hinted=True))
        painter.setPen(QColor(PAPER))
        painter.drawText(
            self.box().adjusted(0, self.size * 0.48, 0, 0), Qt.AlignmentFlag.AlignCenter, self.text
        )


class Token(NamedTuple):
    """A party. A pale one is where a lost party believes it is."""

    icon: str
    size: int
    pale: bool = False

    def box(self) -> QRectF:
        return _square(self.size + 6)

    def draw(self, painter: QPainter) -> None:
        set_inks(painter, fill=faded(PAPER, 220))
        painter.drawEllipse(_square(self.size + 5))
        ring = pen(PARTY_INK, 1.6, (2, 2) if self.pale else ())
        set_inks(painter, ring, QColor(PAPER if self.pale else PARTY_GOLD))
        painter.drawEllipse(_square(self.size))
        _fill_glyph(painter, self.icon, self.size * 0.74, PARTY_INK)


class Name(NamedTuple):
    """Lettering with a halo: upright for a town, slanted for anything else."""

    text: str
    size: int
    town: bool = False
    ink: str = INK
    angle: int = 0
    whole: bool = False  # never cut short
    rise: int = 0  # to its other place, over the symbol that it names

    @property
    def halo(self) -> float:
        return 2.4 + self.size / 12

    def box(self) -> QRectF:
        return QRectF(_name_box(self))

    def draw(self, painter: QPainter) -> None:
        font, text, start = setting(self)
        path = QPainterPath()
        path.addText(start, font, text)
        painter.rotate(self.angle)
        painter.strokePath(path, pen(faded(PAPER, 225), self.halo))
        painter.setFont(font)
        painter.setPen(QColor(self.ink))
        painter.drawText(start, text)


@lru_cache(maxsize=4000)
def setting(name: Name) -> tuple[QFont, str, QPointF]:
    """The font, the letters that fit, and where their baseline starts."""
    font = typeface(name.size, serif=True, bold=name.town, italic=not name.town)
    metrics, text = QFontMetricsF(font), " ".join(name.text.split())
    if not name.whole:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, LONGEST * name.size)
    return font, text, QPointF(-metrics.horizontalAdvance(text) / 2, name.size * 0.35)


@lru_cache(maxsize=4000)
def _name_box(name: Name) -> QRectF:
    reach, height = name.halo + name.size * 0.15 - setting(name)[2].x(), name.size * 0.7 + name.halo / 2
    return QTransform().rotate(name.angle).mapRect(QRectF(-reach, -height, 2 * reach, 2 * height))


Sign = Town | Badge | Pip | Counter | Token | Name
Placed = tuple[QPointF, Sign]
LARGEST_KEPT = 150_000  # pixels; a larger sign is drawn afresh each time


@lru_cache(maxsize=1500, typed=True)
def _image(sign: Sign, ratio: float) -> QImage | None:
    box = sign.box()
    width, height = (2 * math.ceil(side * ratio / 2) for side in (box.width(), box.height()))
    if width * height > LARGEST_KEPT * ratio:
        return None
    image, painter = canvas(width, height)
    painter.scale(ratio, ratio)
    sign.draw(painter)
    painter.end()
    image.setDevicePixelRatio(ratio)
    return image


def draw_sign(painter: QPainter, centre: QPointF, sign: Sign) -> None:
    """As curves, for a page or a drawing."""
    with moved(painter, centre.x(), centre.y()):
        sign.draw(painter)


def copy_sign(painter: QPainter, centre: QPointF, sign: Sign, ratio: float) -> None:
    """From a picture that is made once, for a screen or an image."""
    if image := _image(sign, ratio):
        x, y = round(centre.x() * ratio) - image.width() // 2, round(centre.y() * ratio) - image.height() // 2
        painter.drawImage(QPointF(x / ratio, y / ratio), image)
    else:
        draw_sign(painter, centre, sign)
