"""Writes a PNG band by band, so that a huge picture never lies in memory whole.

Qt's own writer takes four times as long as drawing does. Here each band is deflated on another thread
while the next is drawn, and the pieces are joined into one stream.
"""

import struct
import zlib
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_THREADS = 2


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(kind)))


def _deflated(rows: NDArray[np.uint8]) -> bytes:
    packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    return _chunk(b"IDAT", packer.compress(rows.data) + packer.flush(zlib.Z_SYNC_FLUSH))


def write_png(out: BinaryIO, width: int, height: int, bands: Iterable[NDArray[np.uint8]]) -> None:
    """Each band is rows of red, green and blue bytes."""
    out.write(_SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)))
    out.write(_chunk(b"IDAT", _ZLIB_HEADER))
    checksum = zlib.adler32(b"")
    waiting: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for band in bands:
            rows = np.empty((len(band), 3 * width + 1), np.uint8)
            rows[:, 0], rows[:, 1:] = 0, band  # each row begins with its filter: none
            waiting.append(pool.submit(_deflated, rows))
            checksum = zlib.adler32(rows.data, checksum)
            if len(waiting) > _THREADS:
                out.write(waiting.popleft().result())
        out.writelines(each.result() for each in waiting)
    out.write(_chunk(b"IDAT", _LAST_BLOCK + struct.pack(">I", checksum)) + _chunk(b"IEND", b""))
