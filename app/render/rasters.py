"""Reading pictures from the GM's files and from a campaign. Content tells their kind, never the name."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from app.errors import UserError, explaining_files

MOST_MEGABYTES = 40
MOST_MEGAPIXELS = 50
_FORMATS = (b"png", b"jpeg", b"gif", b"bmp", b"webp")  # no SVG, which can name other files


def _read(data: bytes, most_pixels: int) -> QImage | None:
    """None if it has too many pixels, which is known before decoding. A null image if it is no picture."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    if reader.format().data() not in _FORMATS or not reader.size().isValid():
        return QImage()
    return reader.read() if reader.size().width() * reader.size().height() <= most_pixels else None


def decode(data: bytes, most_pixels: int) -> QImage | None:
    """A picture that a campaign holds, or None if it cannot be shown."""
    image = _read(data, most_pixels)
    return None if image is None or image.isNull() else image


def read_picture(path: Path) -> QImage:
    image = None
    with explaining_files(path):
        if path.stat().st_size <= MOST_MEGABYTES << 20:
            image = _read(path.read_bytes() if path.is_file() else b"", MOST_MEGAPIXELS * 10**6)
    if image is None:
        raise UserError(
            "error.large_picture", file=str(path), megabytes=MOST_MEGABYTES, megapixels=MOST_MEGAPIXELS
        )
    if image.isNull():
        raise UserError("error.not_picture", file=str(path))
    return image


def encode(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    out = QBuffer()
    out.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(out, QByteArray(kind))
    writer.setQuality(quality)
    if not writer.write(image):
        raise UserError("error.picture_not_kept", detail=writer.errorString())
    return bytes(out.data().data())
