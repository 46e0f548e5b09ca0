"""Cutting a portrait from a picture, and drawing it."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from app.render.art import blank
from app.render.rasters import decode, encode
from app.text.words import say
from rules.core.people import Person
from rules.court.records import Portrait

SIDE = 256

_TINTS = ("#8c5a4a", "#4f6f8f", "#5f7f55", "#7a5f93", "#96763a", "#3f7d7a", "#93566f")


def portrait_of(image: QImage) -> bytes:
    """A square JPEG of the picture's middle, or its upper part if it is tall."""
    side = min(image.width(), image.height())
    cut = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    square = blank(QSize(SIDE, SIDE), "white")
    with QPainter(square) as painter:
        painter.drawImage(0, 0, cut.scaled(SIDE, SIDE, mode=Qt.TransformationMode.SmoothTransformation))
    return encode(square, b"jpeg", 88)


@lru_cache(maxsize=200)
def _picture(jpeg: bytes, side: int) -> QImage | None:
    image = decode(jpeg, SIDE * SIDE)
    return image and image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def paint_face(painter: QPainter, person: Person, portrait: Portrait | None, side: int) -> None:
    """The portrait, or else the person's initials."""
    box, outline, name = QRectF(0, 0, side, side), QPainterPath(), say(person.name)
    outline.addRoundedRect(box, side / 5, side / 5)
    picture = portrait and _picture(portrait.jpeg, round(side * painter.device().devicePixelRatioF()))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(1 if person.status == "active" else 0.45)
    if isinstance(picture, QImage):
        painter.setClipPath(outline)
        painter.drawImage(box, picture)
        return
    painter.fillPath(outline, QColor(_TINTS[person.id % len(_TINTS)]))
    font = painter.font()
    font.setPixelSize(round(side * 0.38))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(Qt.GlobalColor.white)
    initials = [word[0] for word in name.split() if word[0].isupper()] or name[:1]
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "".join(initials[-2:]))
