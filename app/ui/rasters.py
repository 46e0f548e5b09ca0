"""Reading pictures from the GM's files and from a campaign. Content tells their kind, never the name."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QBuffer, QByteArray, QIODevice
from PySide6.QtGui import QImage, QImageReader, QImageWriter
from PySide6.QtWidgets import QWidget

from app.errors import UserError, explaining_files
from app.ui.files import choose_file
from app.ui.widgets.basics import complain
from app.ui.widgets.progress import with_progress
from app.ui.words import say, tr

T = TypeVar("T")
MOST_MEGABYTES = 40
MOST_MEGAPIXELS = 50
_PATTERNS = "*.png *.jpg *.jpeg *.gif *.bmp *.webp"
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


def waited_for(parent: QWidget, title: str, work: Callable[[], T]) -> T | None:
    """A picture is decoded or scaled in one call, so that runs on a thread. None if the GM cancels."""
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work)
    pool.shutdown(wait=False)

    def watch(progress: Callable[[int, int], None]) -> T:
        while not wait([result], 0.03).done:
            progress(0, 0)
        return result.result()

    return with_progress(parent, title, watch)


def choose_picture(parent: QWidget, title: str, folder: Path, then: Callable[[QImage], object]) -> None:
    """Ask for a file and read it. If it cannot be read, the GM is told why."""

    def load(path: Path) -> None:
        try:
            if image := waited_for(parent, title, partial(read_picture, path)):
                then(image)
        except UserError as error:
            complain(parent, say(error.message))

    choose_file(parent, title, folder, load, saving=False, kinds=f"{tr('character.pictures')} ({_PATTERNS})")


def encode(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    out = QBuffer()
    out.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(out, QByteArray(kind))
    writer.setQuality(quality)
    if not writer.write(image):
        raise UserError("error.picture_not_kept", detail=writer.errorString())
    return bytes(out.data().data())
