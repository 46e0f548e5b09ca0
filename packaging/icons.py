"""The logo as Windows' and macOS's icon files. Both hold PNGs of several sizes; Qt writes only one."""

import struct

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from project import ROOT

LOGO = ROOT / "resources" / "art" / "logo.svg"
ICO_SIDES = (16, 24, 32, 48, 64, 256)
ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def _png(side: int) -> bytes:
    image, out = QImage(side, side, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(LOGO)).render(painter)
    QImageWriter(out, QByteArray(b"png")).write(image)
    return bytes(out.data().data())


def ico() -> bytes:
    pictures = [_png(side) for side in ICO_SIDES]
    head, offset = struct.pack("<HHH", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for side, picture in zip(ICO_SIDES, pictures, strict=True):
        head += struct.pack("<BBBBHHII", side % 256, side % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return b"".join([head, *pictures])


def icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", len(content) + 8) + content

    return block(b"icns", b"".join(block(kind, _png(side)) for kind, side in ICNS_SIDES.items()))
