"""The tile numbers of one Tiled layer, in any of their encodings."""

import base64
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import zstandard

from app.errors import UserError
from app.formats.maps.limits import Budget, require_size
from app.formats.maps.source import brief
from app.formats.maps.tiled.tilesets import GID_BITS
from app.formats.maps.xml_tree import damaged, whole
from rules.hexmap.layers import Cells

_NOT_NUMBERS = re.compile(r"[^0-9,\s]|,\s*+,|[0-9]\s++[0-9]", re.ASCII)


class LayerChunk(NamedTuple):
    """A part of a layer, cut down to its painted cells."""

    column: int
    row: int
    gids: Cells


def _inflate(data: bytes, compression: str, size: int) -> bytes | None:
    """At most one byte more than is expected, so that a bomb never unfolds."""
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
        found = stream.decompress(data, size + 1)
        return found if stream.eof else None
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(data).read(size + 1)
    return None if compression else data


def _gids(data: Element, text: str, count: int) -> Cells | None:
    encoding, compression = (data.get(name, "").strip().lower() for name in ("encoding", "compression"))
    if encoding == "base64":
        try:
            found = _inflate(base64.b64decode(text), compression, 4 * count)
        except (ValueError, zlib.error, zstandard.ZstdError):
            return None
        return np.frombuffer(found, "<u4") if found and len(found) == 4 * count else None
    text = re.sub(r"\.0+\b", "", text).strip().removesuffix(",")  # a script may write 1 as 1.0
    if encoding not in ("csv", "") or not text[:1].isdigit() or text.count(",") != count - 1:
        return None
    if _NOT_NUMBERS.search(text + ","):
        return None
    numbers = np.fromstring(text, np.int64, sep=",")
    return numbers.astype(np.uint32) if len(numbers) == count and numbers.max() < 1 << 32 else None


def layer_chunks(layer: Element, size: tuple[int, int], budget: Budget) -> Iterator[LayerChunk]:
    """`size` is the map's, which a layer has unless it says otherwise."""
    data = layer.find("data")
    if data is None:
        raise damaged(layer, "name")
    parts = [(chunk, chunk.text) for chunk in data.iterfind("chunk")]
    if not parts and (size != (0, 0) or (data.text or "").strip()):
        parts = [(layer, data.text)]
    for part, text in parts:
        width, height = whole(part, "width", size[0]), whole(part, "height", size[1])
        require_size(width, height)
        budget.spend("cells", max(width * height, 256))
        gids = _gids(data, text or "", width * height)
        if gids is None:
            raise UserError("error.map_layer", layer=brief(layer.get("name", "")), width=width, height=height)
        gids = (gids & GID_BITS).reshape(height, width)
        rows, columns = (np.flatnonzero(gids.any(axis)).tolist() for axis in (1, 0))
        if rows:
            painted = gids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            yield LayerChunk(whole(part, "x", 0) + columns[0], whole(part, "y", 0) + rows[0], painted)
