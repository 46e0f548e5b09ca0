"""The pictures of a foreign map's tiles, for the GM to know them by and to keep."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage

from app.errors import UserError
from app.formats.maps.source import TilePicture
from app.formats.maps.terrains import TerrainChoice
from app.render.rasters import decode, encode, read_picture

_MOST_PIXELS = 32_000_000  # once a map's pictures come to this, no more are read
_SIDE = 128


class TilePictures:
    """Each file is read once. One that is missing, damaged or too large gives an empty image."""

    def __init__(self) -> None:
        self._files: dict[Path | bytes, QImage] = {}
        self._pixels = 0

    def _read(self, source: Path | bytes) -> QImage:
        image = None
        if self._pixels < _MOST_PIXELS:
            with suppress(UserError):
                image = decode(source, _MOST_PIXELS) if isinstance(source, bytes) else read_picture(source)
        self._pixels += image.width() * image.height() if image else 0
        return image or QImage()

    def cut(self, picture: TilePicture | None) -> QImage:
        if picture is None:
            return QImage()
        if picture.image not in self._files:
            self._files[picture.image] = self._read(picture.image)
        image = self._files[picture.image]
        if picture.size:
            (width, height), margin, gap = picture.size, picture.margin, picture.spacing
            if min(width, height) < 1 or min(margin, gap) < 0:
                return QImage()
            row, column = divmod(picture.number, max((image.width() - margin + gap) // (width + gap), 1))
            left, top = margin + column * (width + gap), margin + row * (height + gap)
            if left + width > image.width() or top + height > image.height():
                return QImage()
            image = image.copy(QRect(left, top, width, height))
        if image.isNull():
            return image
        small = max(image.width(), image.height()) <= _SIDE // 2  # pixel art stays crisp
        mode = (
            Qt.TransformationMode.FastTransformation if small else Qt.TransformationMode.SmoothTransformation
        )
        image = image.convertToFormat(QImage.Format.Format_ARGB32)
        if (clear := QColor("#" + picture.transparent.lstrip("#"))).isValid():
            pixels = np.frombuffer(image.bits(), np.uint32)
            pixels[pixels == clear.rgb()] = 0
        return image.scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio, mode)


def pictured(choice: TerrainChoice, image: QImage) -> TerrainChoice:
    """The choice with the tile's look. A plainly blue tile that no word explains is taken for water."""
    mean = image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
    if choice.own and 185 <= mean.hsvHue() <= 245 and mean.hsvSaturation() > 90:
        choice = choice._replace(terrain="water")
    return choice._replace(colour=mean.name() if mean.alpha() else "", image=encode(image, b"png"))
