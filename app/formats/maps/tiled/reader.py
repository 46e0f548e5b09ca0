"""A Tiled map."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from msgspec.structs import replace

from app.errors import UserError
from app.formats.maps.limits import Budget, require_numbers, require_size
from app.formats.maps.plane import Plane
from app.formats.maps.source import SourceMap, TileSheet, brief, clamp, numbered_grid
from app.formats.maps.tiled import OURS
from app.formats.maps.tiled.layer_data import LayerChunk, layer_chunks
from app.formats.maps.tiled.objects import read_object
from app.formats.maps.tiled.properties import marked_secret, our_properties, properties, restored
from app.formats.maps.tiled.roles import in_role, lies
from app.formats.maps.tiled.tilesets import Tilesets
from app.formats.maps.vocabulary import means
from app.formats.maps.ways import agreed
from app.formats.maps.xml_tree import is_true, position, real, whole
from rules.core.messages import msg
from rules.hexmap.grid import Grid, Numbering
from rules.hexmap.layers import Cells
from rules.hexmap.records import LINKED_LAYERS, PRESENT, SIDE_BITS, EdgeRiverLayer

_OUR_WAYS = {layer.kind: layer for layer in LINKED_LAYERS}


class _Layer(NamedTuple):
    """With what it takes from the groups that it is in."""

    element: Element
    name: str = ""
    visible: bool = True
    secret: bool = False
    offset: complex = 0


def _layers(group: _Layer) -> Iterator[_Layer]:
    for element in group.element:
        if element.tag in ("layer", "objectgroup", "imagelayer", "group"):
            layer = _Layer(
                element,
                brief(element.get("name", "")),
                group.visible and is_true(element.get("visible"), True),
                group.secret or marked_secret(element) or means("secret", element.get("name", "")),
                group.offset + position(element, "offsetx", "offsety"),
            )
            yield from _layers(layer) if element.tag == "group" else [layer]


def _extent(painted: list[LayerChunk]) -> tuple[range, range]:
    if not painted:
        raise UserError("error.map_empty")
    return (
        range(min(p.column for p in painted), max(p.column + p.gids.shape[1] for p in painted)),
        range(min(p.row for p in painted), max(p.row + p.gids.shape[0] for p in painted)),
    )


def _assemble(source: SourceMap, parts: list[LayerChunk], columns: range, rows: range) -> Cells:
    source.budget.spend("cells", max(source.cells.size - sum(part.gids.size for part in parts), 0))
    gids = np.zeros(source.cells.shape, np.uint32)
    for column, row, cells in parts:
        top, left = row - rows.start, column - columns.start
        inside = cells[max(-top, 0) : max(len(rows) - top, 0), max(-left, 0) : max(len(columns) - left, 0)]
        source.left_out.add("off_map", count=int(np.count_nonzero(cells) - np.count_nonzero(inside)))
        gids[max(top, 0) :, max(left, 0) :][: inside.shape[0], : inside.shape[1]] = inside
    return gids


def _paint(source: SourceMap, layer: _Layer, gids: Cells, tilesets: Tilesets, land: Cells) -> None:
    """`land` is the terrain so far, as it is guessed."""
    used = np.union1d(np.unique(gids), [0]).astype(np.uint32)
    source.budget.spend("parts", len(used) + len(source.grounds) // 8)
    tiles = {index: tilesets.tile(gid) for index, gid in enumerate(used.tolist()) if gid}
    indices = np.searchsorted(used, gids)
    lying = lies(source, land, indices, gids)
    codes, sides = np.zeros(len(used), np.uint16), np.zeros(len(used), np.uint8)
    kinds, is_land = np.full(len(used), "", "U16"), np.zeros(len(used), np.bool_)
    for index, (ground, ours, _) in tiles.items():
        if ours.get("way") in _OUR_WAYS:
            kinds[index] = ours["way"]
            sides[index] = whole(Element("tile", ours), "sides", 0) & SIDE_BITS
        elif "realm" in ours:
            source.left_out.add("realms", ours["realm"])
        else:
            cast = in_role(ground, layer.name, lying[index])
            known = len(source.grounds)
            codes[index], is_land[index] = source.code(cast), cast.role == "terrain"
            source.budget.spend("terrains", (len(source.grounds) - known) * (cast != ground))
    for kind, way in _OUR_WAYS.items():
        if (chosen := kinds == kind).any():
            source.ways[way] |= ((sides | PRESENT * (way is not EdgeRiverLayer)) * chosen)[indices]
    cells = codes[indices]
    np.copyto(land, cells, where=is_land[indices] | (land == 0))
    np.copyto(source.cells, cells, where=cells > 0)
    if codes.any():
        source.sheets.append(TileSheet(cells, layer.secret))
    if layer.secret:
        source.secret |= (gids > 0) & (cells == 0)


def _evens_sizes(root: Element) -> bool:
    """Before 1.10.1 Tiled rounded a tile's size down to an even one. Some old builds go by their date."""
    version = tuple(map(int, re.findall("[0-9]{1,9}", root.get("tiledversion", "")[:40])))
    return bool(version) and (version < (1, 10, 1) or (2000,) < version < (2023,))


def _plane(root: Element, pointy: bool, odd: bool, columns: range, rows: range) -> Plane:
    width, height = (clamp(real(root, name, 64), 2, 100_000) for name in ("tilewidth", "tileheight"))
    if _evens_sizes(root):
        width, height = width & ~1, height & ~1
    side = clamp(real(root, "hexsidelength", 0), 0, height if pointy else width)
    first = Grid(1, 1, pointy, odd).hex_at(columns.start, rows.start)
    return Plane.of(pointy, odd, complex(width, height), side).from_hex(first)


def stated_size(root: Element) -> tuple[int, int]:
    """(0, 0) for an infinite map. The opening tag is enough to refuse a map of the wrong shape or size."""
    if (shape := root.get("orientation", "").strip().lower()) != "hexagonal":
        raise UserError("error.map_not_hexagonal", shape=brief(shape))
    if is_true(root.get("infinite")):
        return 0, 0
    size = whole(root, "width"), whole(root, "height")
    require_size(*size)
    return size


def read_tiled(root: Element, folder: Path, budget: Budget, choice: int) -> SourceMap:
    """`choice` is 0 for all the visible layers, or the number of the one to take."""
    axis, index = (root.get(name, "").strip().lower() for name in ("staggeraxis", "staggerindex"))
    size = stated_size(root)
    pointy, odd, infinite = axis != "x", index != "even", size == (0, 0)
    layers = list(_layers(_Layer(root)))
    tiled = [layer for layer in layers if layer.element.tag == "layer"]
    taken = tiled[choice - 1 : choice] if choice else [layer for layer in tiled if layer.visible]
    parts: list[list[LayerChunk]] = []
    for layer in taken:
        budget.progress(len(parts), 2 * len(taken))
        parts.append(list(layer_chunks(layer.element, size, budget)))
    painted = [chunk for each in parts for chunk in each]
    columns, rows = _extent(painted) if infinite else (range(size[0]), range(size[1]))
    grid = numbered_grid(columns, rows, pointy, odd)
    if (ours := our_properties(root)) and (numbering := restored(Numbering, ours)):
        first_column, first_row = numbering.first_column + columns.start, numbering.first_row + rows.start
        require_numbers(first_column, first_row)
        grid = replace(grid, numbering=replace(numbering, first_column=first_column, first_row=first_row))

    source = SourceMap("Tiled", grid, budget)
    if len(tiled) > 1 or not taken:
        source.layers = [msg("import.visible_layers"), *(layer.name for layer in tiled)]
    tilesets, land = Tilesets(root, folder, source), np.zeros_like(source.cells)
    for number, (layer, each) in enumerate(zip(taken, parts, strict=True), len(taken)):
        budget.progress(number, 2 * len(taken))
        if each:
            _paint(source, layer, _assemble(source, each, columns, rows), tilesets, land)
    for way, cells in source.ways.items():
        source.ways[way] = agreed(grid, cells)

    plane, chosen = _plane(root, pointy, odd, columns, rows), {layer.element for layer in taken}
    for element in (root, *(layer.element for layer in layers)):
        for name in properties(element):
            source.left_out.add("properties", name, not (name.startswith(OURS) or means("secret", name)))
    for layer in layers:
        if layer.element.tag == "imagelayer":
            source.left_out.add("pictures", layer.name)
        elif layer.element.tag == "layer" and layer.element not in chosen:
            source.left_out.add("other_layers" if choice else "hidden_layers", layer.name)
        shifted = plane._replace(origin=plane.origin - layer.offset)
        for thing in layer.element.iterfind("object"):
            read_object(thing, source, shifted, tilesets, layer.name, layer.visible and not layer.secret)
    return source
