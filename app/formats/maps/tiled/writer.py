"""A campaign's map as one Tiled file, with its pictures inside.

Tiled has no terrain, rivers or hex numbers. Properties that begin with `hexcrown.` carry them, so that
the map can be edited there and imported again.
"""

import base64
import re
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from msgspec.structs import asdict

from app.formats.maps.cells import rectangle
from app.formats.maps.plane import Plane
from app.formats.maps.tiled import OURS
from app.output import replacing
from rules.core.hexes import Hex
from rules.core.messages import Phrase
from rules.core.progress import Progress, unwatched
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.annotations import INK, Label, Marker, TerrainPicture
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Layer
from rules.hexmap.records import (
    EdgeRiverLayer,
    HexNote,
    OwnerLayer,
    RiverLayer,
    RoadLayer,
    TerrainLayer,
    TrailLayer,
    terrains_by_code,
)
from rules.kingdom.records import City

_LAYERS: tuple[Layer, ...] = (TerrainLayer, OwnerLayer, RiverLayer, EdgeRiverLayer, TrailLayer, RoadLayer)
_LONG, _SHORT, _SIDE = 64, 56, 32  # a hex in pixels: corner to corner, side to side, and along one side
Value = str | int | bool


class LayerTile(NamedTuple):
    """What to draw for one value of a layer."""

    layer: Layer
    value: int
    width: int
    height: int
    main: int = 0  # of a road, the part that is drawn as a main one


def _legal(value: object) -> str:
    """XML has no way to spell some characters."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "", str(value))


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: _legal(value) for name, value in attributes.items()})


def _describe(parent: Element, values: Mapping[str, Value]) -> None:
    properties = _add(parent, "properties")
    for name, value in values.items():
        kind = {bool: "bool", int: "int", str: "string"}[type(value)]
        text = str(value).lower() if kind == "bool" else value
        _add(properties, "property", name=OURS + name, type=kind, value=text)


def _meaning(state: State, layer: Layer, value: int) -> tuple[str, dict[str, Value]]:
    """A tile's type and its properties."""
    if layer is TerrainLayer:
        terrain = terrains_by_code(state)[value]
        fields = asdict(terrain) | asdict(terrain.name)
        if picture := state.find(TerrainPicture, value):
            fields["picture"] = base64.b64encode(picture.image).decode()
        return terrain.id, {name: field for name, field in fields.items() if name not in ("code", "name")}
    if layer is OwnerLayer:
        return layer.kind, {"realm": state.get(Realm, value).name}
    return layer.kind, {"way": layer.kind, "sides": value}


def _objects(group: Element, state: State, plane: Plane, say: Callable[[Phrase], str]) -> None:
    def place(kind: str, name: str, at: complex, values: Mapping[str, Value]) -> Element:
        made = _add(group, "object", id=len(group) + 1, name=name, type=kind)
        made.attrib |= {"x": f"{at.real:.2f}", "y": f"{at.imag:.2f}"}
        _describe(made, {"kind": kind, **values})
        return made

    def letter(kind: str, text: str, at: complex, size: int, angle: int, values: Mapping[str, Value]) -> None:
        """Tiled turns a box about its top left corner."""
        box = complex(size * max(len(text), 1), 2 * size)
        made = place(kind, "", at - box / 2 * 1j ** (angle / 90), values)
        made.attrib |= {"width": f"{box.real:.0f}", "height": f"{box.imag:.0f}", "rotation": str(angle)}
        look = {"color": values.get("colour", INK), "halign": "center", "valign": "center"}
        _add(made, "text", fontfamily="Serif", pixelsize=size, **look).text = _legal(text)

    for note in state.all(HexNote):
        values: dict[str, Value] = {"note": note.text, "shown": note.shown}
        letter(note.kind, note.name, plane.centre(note.hex) + _SIDE / 2 * 1j, 12, 0, values)
    for city in state.all(City):
        _add(
            place(Marker.kind, say(city.name), plane.centre(city.hex), {"icon": "town", "public": True}),
            "point",
        )
    for marker in state.all(Marker):
        values = {"icon": marker.icon, "colour": marker.colour, "public": marker.public}
        _add(place(marker.kind, marker.name, plane.centre(marker.hex), values), "point")
    for label in state.all(Label):
        at = plane.centre(label.hex) + complex(label.east, label.south) * plane.radius / 100
        values = {"size": label.size, "colour": label.colour, "public": label.public}
        letter(label.kind, label.text, at, round(label.size * _SIDE / 100), label.angle, values)


def write_tmx(
    state: State,
    path: Path,
    say: Callable[[Phrase], str],
    draw: Callable[[LayerTile], bytes],
    progress: Progress = unwatched,
    main_roads: State | None = None,
) -> None:
    """`draw` gives a tile as a PNG. Without `main_roads`, there are no lanes."""
    grid = state.get(Grid)
    width, height = (_SHORT, _LONG) if grid.pointy else (_LONG, _SHORT)
    size, box = {"width": grid.width, "height": grid.height}, {"tilewidth": width, "tileheight": height}
    stagger = {"staggeraxis": "y" if grid.pointy else "x", "staggerindex": "odd" if grid.odd else "even"}
    shape = {"orientation": "hexagonal", "renderorder": "right-down", "infinite": 0, "hexsidelength": _SIDE}
    root = _add(Element(""), "map", version="1.8", **shape, **size, **box, **stagger)
    _describe(root, asdict(grid.numbering))
    first, layers = 1, Element("")
    for number, layer in enumerate(_LAYERS, 1):
        progress(number - 1, len(_LAYERS))
        cells = rectangle(state, layer)
        if layer is RoadLayer:
            cells = cells | rectangle(main_roads or state, layer).astype(np.uint16) << 8
        used = np.flatnonzero(np.bincount(cells.ravel())[1:]) + 1
        values = list(terrains_by_code(state)) if layer is TerrainLayer else used.tolist()
        if not values:
            continue
        tileset = _add(
            root, "tileset", firstgid=first, name=layer.kind, tilecount=len(values), columns=0, **box
        )
        for index, packed in enumerate(values):
            main, value = divmod(packed, 256) if layer is RoadLayer else (0, packed)
            kind, properties = _meaning(state, layer, value)
            tile = _add(tileset, "tile", id=index, type=kind)
            _describe(tile, properties)
            image = _add(tile, "image", format="png", width=width, height=height)
            picture = draw(LayerTile(layer, value, width, height, main))
            _add(image, "data", encoding="base64").text = base64.b64encode(picture).decode()
        gids = np.zeros(max(values) + 1, "<u4")
        gids[values] = np.arange(first, first + len(values))
        first += len(values)
        made = _add(layers, "layer", id=number, name=layer.kind, **size)
        data = _add(made, "data", encoding="base64", compression="zlib")
        data.text = base64.b64encode(zlib.compress(gids[cells].tobytes(), 3)).decode()
    root.extend(layers)
    group = _add(root, "objectgroup", id=len(_LAYERS) + 1, name="places", color=INK)
    plane = Plane.of(grid.pointy, grid.odd, complex(width, height), _SIDE)
    _objects(group, state, plane.from_hex(Hex(-grid.corner.q, -grid.corner.r)), say)
    root.attrib |= {"nextlayerid": str(len(_LAYERS) + 2), "nextobjectid": str(len(group) + 1)}
    indent(root, " ")
    with replacing(path) as scratch:
        ElementTree(root).write(scratch, "UTF-8", xml_declaration=True)
