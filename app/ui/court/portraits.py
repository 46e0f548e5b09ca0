"""Cutting a portrait from a picture, and showing it."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.ui.rasters import decode, encode
from app.ui.words import say
from rules.core.people import Person
from rules.core.state import State
from rules.court.records import Portrait

SIDE = 256
_TINTS = ("#8c5a4a", "#4f6f8f", "#5f7f55", "#7a5f93", "#96763a", "#3f7d7a", "#93566f")


def portrait_of(image: QImage) -> bytes:
    """A square JPEG of the picture's middle, or its upper part if it is tall."""
    side = min(image.width(), image.height())
    cut = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    square = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
    square.fill(Qt.GlobalColor.white)
    with QPainter(square) as painter:
        painter.drawImage(0, 0, cut.scaled(SIDE, SIDE, mode=Qt.TransformationMode.SmoothTransformation))
    return encode(square, b"jpeg", 88)


@lru_cache(maxsize=200)
def _picture(jpeg: bytes, side: int) -> QImage | None:
    image = decode(jpeg, SIDE * SIDE)
    return image and image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


class Face(QWidget):
    """The portrait, or else the person's initials."""

    def __init__(self, state: State, person: Person, size: int) -> None:
        super().__init__()
        self._person, self._portrait = person, state.find(Portrait, person.id)
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, outline = QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(box, box.width() / 5, box.width() / 5)
        picture = self._portrait and _picture(
            self._portrait.jpeg, round(self.width() * self.devicePixelRatioF())
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self._person.status == "active" else 0.45)
            if isinstance(picture, QImage):
                painter.setClipPath(outline)
                painter.drawImage(box, picture)
                return
            painter.fillPath(outline, theme.colour(_TINTS[self._person.id % len(_TINTS)]))
            font = painter.font()
            font.setPixelSize(round(self.height() * 0.38))
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(Qt.GlobalColor.white)
            initials = [word[0] for word in say(self._person.name).split() if word[0].isupper()] or say(
                self._person.name
            )[:1]
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "".join(initials[-2:]))
