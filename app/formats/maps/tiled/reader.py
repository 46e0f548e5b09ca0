"""A Tiled map. Where visible layers overlap, the upper one gives the terrain."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from msgspec.structs import replace

from app.errors import UserError
from app.formats.maps.limits import Budget, require_numbers, require_size
from app.formats.maps.plane import Plane
from app.formats.maps.source import Ground, SourceMap, brief, clamp, numbered_grid
from app.formats.maps.tiled.layer_data import LayerChunk, layer_chunks
from app.formats.maps.tiled.objects import read_object
from app.formats.maps.tiled.properties import marked_secret, our_properties, restored
from app.formats.maps.tiled.tilesets import Tilesets
from app.formats.maps.vocabulary import guess, line_of, meanings, means
from app.formats.maps.ways import agreed, joined
from app.formats.maps.xml_tree import is_true, position, real, whole
from rules.core.messages import msg
from rules.hexmap.grid import Grid, Numbering
from rules.hexmap.layers import Cells
from rules.hexmap.records import LINE_LAYERS, LINKED_LAYERS, PRESENT, SIDE_BITS, EdgeRiverLayer, Line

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


def _line(ground: Ground, layer: str) -> Line | None:
    """The way that a tile draws, by its own name, or by its layer's if it names no terrain."""
    name = next(iter(ground.hints), "")
    if not (line_of(name) or guess(ground)):
        name = layer
    return None if ground.ours or set(meanings("terrains", name)) - {"water"} else line_of(name)


def _paint(
    source: SourceMap, layer: _Layer, gids: Cells, tilesets: Tilesets, lines: dict[Line, Cells]
) -> None:
    """A road or river tile that lies over other tiles is a way, and leaves their terrain as it is."""
    used = np.union1d(np.unique(gids), [0]).astype(np.uint32)
    source.budget.spend("parts", len(used))
    tiles = {index: tilesets.tile(gid) for index, gid in enumerate(used.tolist()) if gid}
    codes, sides = np.zeros(len(used), np.uint16), np.zeros(len(used), np.uint8)
    kinds = np.full(len(used), "", "U16")
    for index, (ground, ours) in tiles.items():
        if ours.get("way") in _OUR_WAYS:
            kinds[index] = "ours " + ours["way"]
            sides[index] = whole(Element("tile", ours), "sides", 0) & SIDE_BITS
        elif "realm" in ours:
            source.left_out.add("realms", ours["realm"])
        else:
            codes[index] = source.code(ground)
            kinds[index] = _line(ground, layer.name) or ""
    indices = np.searchsorted(used, gids)
    cells = codes[indices]
    for kind, way in _OUR_WAYS.items():
        if (chosen := kinds == "ours " + kind).any():
            source.ways[way] |= ((sides | PRESENT * (way is not EdgeRiverLayer)) * chosen)[indices]
    for line in LINE_LAYERS:
        if (chosen := kinds == line).any():
            over = chosen[indices] & (source.cells > 0)
            lines[line] = lines.get(line, over) | over
            cells[over] = 0
    np.copyto(source.cells, cells, where=cells > 0)
    if layer.secret:
        source.secret |= gids > 0


def _plane(root: Element, pointy: bool, odd: bool, columns: range, rows: range) -> Plane:
    width, height = (clamp(real(root, name, 64), 2, 100_000) for name in ("tilewidth", "tileheight"))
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
    tilesets, lines = Tilesets(root, folder, source), dict[Line, Cells]()
    for number, (layer, each) in enumerate(zip(taken, parts, strict=True), len(taken)):
        budget.progress(number, 2 * len(taken))
        if each:
            _paint(source, layer, _assemble(source, each, columns, rows), tilesets, lines)
    for way, cells in source.ways.items():
        source.ways[way] = agreed(grid, cells)
    for line, present in lines.items():
        source.ways[LINE_LAYERS[line]] |= joined(grid, present)

    plane, chosen = _plane(root, pointy, odd, columns, rows), {layer.element for layer in taken}
    for layer in layers:
        if layer.element.tag == "imagelayer":
            source.left_out.add("pictures", layer.name)
        elif layer.element.tag == "layer" and layer.element not in chosen:
            source.left_out.add("other_layers" if choice else "hidden_layers", layer.name)
        shifted = plane._replace(origin=plane.origin - layer.offset)
        for thing in layer.element.iterfind("object"):
            read_object(thing, source, shifted, tilesets, layer.name, layer.visible and not layer.secret)
    return source
