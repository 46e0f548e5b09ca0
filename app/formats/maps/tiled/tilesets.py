"""What each tile number of a Tiled map stands for."""

import base64
import binascii
from bisect import bisect_right
from collections import Counter
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from xml.etree.ElementTree import Element

from app.errors import UserError
from app.formats.maps.decoding import read_text
from app.formats.maps.limits import MEGABYTE
from app.formats.maps.source import Ground, SourceMap, TilePicture, brief
from app.formats.maps.tiled.json_tree import parse_json
from app.formats.maps.tiled.properties import class_of, our_properties, properties, restored
from app.formats.maps.vocabulary import icon_of, line_of, means, only_terrain
from app.formats.maps.xml_tree import parse_xml, whole
from rules.core.messages import Text
from rules.hexmap.records import Terrain

GID_BITS = 0x0FFFFFFF  # the four above them turn and mirror the picture
_LARGEST_TILESET = 8 * MEGABYTE
_MOST_FILES = 100
_FEW_TILES = 8  # a tileset of no more, that is named for a terrain, holds nothing else


class SourceTile(NamedTuple):
    ground: Ground
    ours: dict[str, str]
    anchor: complex = 1j  # where an object's position lies in its picture, in shares of its size


def _beside(folder: Path, source: str) -> Path | None:
    """A file named relative to the map. Of a URL, a network share or a full path, only the name is used."""
    written = PureWindowsPath(source)
    parts = [written.name] if written.anchor or ":" in source else written.parts
    for path in (folder.joinpath(*parts), folder / written.name):
        with suppress(OSError, ValueError):
            if path.is_file():
                return path
    return None


def _unbase64(text: str) -> bytes:
    try:
        return base64.b64decode(text.encode("ascii", "ignore"))
    except binascii.Error:
        return b""


def _our_ground(values: dict[str, str]) -> Ground | None:
    name = Text(*(brief(values.get(language) or values.get("id", "")) for language in ("en", "ru")))
    terrain = restored(Terrain, {**values, "code": 1, "name": name, "art": brief(values.get("art", ""))})
    if not (terrain and name.en and name.ru):
        return None
    image = _unbase64(values.get("picture", ""))
    return Ground(name.en, (terrain.id,), TilePicture(image) if image else None, terrain)


def _anchor(alignment: str) -> complex:
    written = "bottomleft" if alignment in ("", "unspecified") else alignment
    across = 0 if "left" in written else 1 if "right" in written else 0.5
    return complex(across, 0 if "top" in written else 1 if "bottom" in written else 0.5)


class _Tileset:
    def __init__(self, element: Element, folder: Path, name: str) -> None:
        self.name, self._element, self._folder = name, element, folder
        self._tiles = {whole(tile, "id", 0): tile for tile in element.iterfind("tile")}
        self._sheet = element.find("image")
        self._sheet_image = self._image(self._sheet)
        sheet = "" if self._sheet is None else PureWindowsPath(self._sheet.get("source", "")).stem
        self._titles = (name, sheet) if 0 < whole(element, "tilecount", 0) <= _FEW_TILES else ()
        self._like = only_terrain(name) or only_terrain(sheet)
        self._anchor = _anchor(element.get("objectalignment", ""))
        self._painted: dict[int, list[str]] = {}  # the terrain sets' names for a tile's corners and sides
        for group in element.iter("wangset"):
            names = {str(n): colour.get("name", "") for n, colour in enumerate(group.findall("wangcolor"), 1)}
            for tile in group.iterfind("wangtile"):
                self._paint(whole(tile, "tileid", 0), tile.get("wangid", ""), names)
        names = {str(n): terrain.get("name", "") for n, terrain in enumerate(element.iter("terrain"))}
        for number, tile in self._tiles.items():
            self._paint(number, tile.get("terrain", ""), names)

    def _paint(self, tile: int, numbers: str, names: dict[str, str]) -> None:
        used = Counter(names[each] for each in numbers[:100].split(",") if each in names)
        self._painted.setdefault(tile, []).extend(name for name, _ in used.most_common(1))

    def _image(self, image: Element | None) -> Path | bytes | None:
        if image is None:
            return None
        source = image.get("source")
        return _beside(self._folder, source) if source else _unbase64(image.findtext("data", ""))

    def _picture(self, number: int, own: Element | None) -> TilePicture | None:
        if image := self._image(own):
            return TilePicture(image)
        if self._sheet is None or not self._sheet_image:
            return None
        names = ("tilewidth", "tileheight", "margin", "spacing")
        width, height, margin, spacing = (whole(self._element, name, 0) for name in names)
        return TilePicture(
            self._sheet_image, number, (width, height), margin, spacing, self._sheet.get("trans", "")
        )

    def tile(self, number: int) -> SourceTile:
        tile = self._tiles.get(number, Element("tile"))
        ours, values, image = our_properties(tile), properties(tile), tile.find("image")
        if ground := _our_ground(ours):
            return SourceTile(ground, {})
        stem = "" if image is None else PureWindowsPath(image.get("source", "")).stem
        named = [value for name, value in values.items() if means("terrain", name)]
        said = [class_of(tile), *named, stem, *self._painted.get(number, ()), *values.values()]
        said += (title for title in self._titles if only_terrain(title) or line_of(title) or icon_of(title))
        hints = dict.fromkeys(text[:200] for text in said if any(map(str.isalpha, text[:200])))
        name = class_of(tile) or stem or f"{self.name}#{number}"
        ground = Ground(name, tuple(hints)[:8], self._picture(number, image), like=self._like)
        return SourceTile(ground, ours, self._anchor)


class Tilesets:
    """A tileset's file is read when one of its tiles is first met. Without it, tiles go by their numbers."""

    def __init__(self, root: Element, folder: Path, source: SourceMap) -> None:
        self._listed = {whole(each, "firstgid", 1): each for each in root.iterfind("tileset")}
        self._firsts = sorted({1, *self._listed})
        self._folder, self._source = folder, source
        self._read: dict[int, _Tileset] = {}
        self._tiles: dict[int, SourceTile] = {}
        self._names: dict[str, int] = {}
        self._files = 0

    def _external(self, path: Path | None) -> Element | None:
        self._files += 1
        if path and self._files <= _MOST_FILES:
            with suppress(UserError):
                budget = self._source.budget
                text = read_text(path, budget.progress, _LARGEST_TILESET).text.lstrip()
                root = parse_json(text, "tileset", budget) if text[:1] == "{" else parse_xml(text, budget)
                return root if root.tag == "tileset" else None
        return None

    def _load(self, first: int) -> _Tileset:
        element, folder = self._listed.get(first, Element("tileset")), self._folder
        name = element.get("name", "")
        if written := element.get("source"):
            path, name = _beside(folder, written), PureWindowsPath(written).stem
            external = self._external(path)
            if path and external is not None:
                element, folder, name = external, path.parent, external.get("name") or name
            else:
                self._source.left_out.add("tilesets", PureWindowsPath(written).name)
        name = name[:60]
        taken = self._names.setdefault(name, first) != first
        return _Tileset(element, folder, f"{name} ({first})" if taken else name)

    def tile(self, gid: int) -> SourceTile:
        if gid not in self._tiles:
            self._source.budget.spend("terrains")
            first = self._firsts[bisect_right(self._firsts, gid) - 1]
            if first not in self._read:
                self._read[first] = self._load(first)
            self._tiles[gid] = self._read[first].tile(gid - first)
        return self._tiles[gid]
