"""Reading a portrait from a picture file, and showing it."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.errors import UserError, explaining_files
from app.ui import theme
from app.ui.words import say
from rules.core.people import Person
from rules.core.state import State
from rules.court.records import Portrait

SIDE = 256
MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 50
_FORMATS = (b"png", b"jpeg", b"gif", b"bmp", b"webp")  # no SVG, which can name other files
_TINTS = ("#8c5a4a", "#4f6f8f", "#5f7f55", "#7a5f93", "#96763a", "#3f7d7a", "#93566f")


def _decode(data: bytes, name: str, most_pixels: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    if reader.format().data() not in _FORMATS or not reader.size().isValid():
        raise UserError("error.not_picture", file=name)
    if reader.size().width() * reader.size().height() > most_pixels:
        raise UserError("error.huge_picture", file=name, megabytes=MOST_MEGABYTES, megapixels=MOST_MEGAPIXELS)
    image = reader.read()
    if image.isNull():
        raise UserError("error.not_picture", file=name)
    return image


def read_portrait(path: Path) -> bytes:
    """A square JPEG of the picture's middle, or its upper part if it is tall. Content tells its kind."""
    with explaining_files(path):
        if path.stat().st_size > MOST_MEGABYTES << 20:
            raise UserError(
                "error.huge_picture", file=str(path), megabytes=MOST_MEGABYTES, megapixels=MOST_MEGAPIXELS
            )
        data = path.read_bytes() if path.is_file() else b""
    image = _decode(data, str(path), MOST_MEGAPIXELS * 10**6)
    side = min(image.width(), image.height())
    cut = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    square = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
    square.fill(Qt.GlobalColor.white)
    with QPainter(square) as painter:
        painter.drawImage(0, 0, cut.scaled(SIDE, SIDE, mode=Qt.TransformationMode.SmoothTransformation))
    out = QBuffer()
    out.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(out, QByteArray(b"jpeg"))
    writer.setQuality(88)
    if not writer.write(square):
        raise UserError("error.io", file=str(path), detail=writer.errorString())
    return bytes(out.data().data())


@lru_cache(maxsize=200)
def _picture(jpeg: bytes, side: int) -> QImage | None:
    try:
        return _decode(jpeg, "", SIDE * SIDE).scaled(
            side, side, mode=Qt.TransformationMode.SmoothTransformation
        )
    except UserError:
        return None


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
