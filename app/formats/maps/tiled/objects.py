"""Tiled's objects as markers, labels, notes and ways."""

import re
from typing import get_args
from xml.etree.ElementTree import Element

from app.formats.maps.icons import place_icon
from app.formats.maps.plane import Plane
from app.formats.maps.source import SourceMap
from app.formats.maps.tiled import OURS
from app.formats.maps.tiled.properties import class_of, marked_secret, our_properties, properties
from app.formats.maps.tiled.tilesets import GID_BITS, Tilesets
from app.formats.maps.vocabulary import icon_of, is_only, line_of, means
from app.formats.maps.ways import lay_stroke
from app.formats.maps.xml_tree import damaged, is_true, position, real, whole
from rules.hexmap.annotations import INK, Icon
from rules.hexmap.records import HexNote


def _colour(text: str) -> str:
    """Tiled may put an opacity first."""
    return "#" + text[-6:].lower() if re.fullmatch(r"#([0-9a-fA-F]{2}){3,4}", text) else INK


def _points(outline: Element, source: SourceMap) -> list[complex]:
    written = outline.get("points", "")
    source.budget.spend("parts", written.count(",") + written.count(" "))
    pairs = (pair.partition(",") for pair in written.split())
    points = [position(Element(outline.tag, x=x, y=y or "?")) for x, _, y in pairs]
    if not points:
        raise damaged(outline, "points")
    return points


def read_object(
    thing: Element, source: SourceMap, plane: Plane, tilesets: Tilesets, layer: str, public: bool
) -> None:
    """`plane` allows for the layer's offset, and `public` for its being shown."""
    name, kind, ours = thing.get("name", ""), class_of(thing), our_properties(thing)
    values = {key: value for key, value in properties(thing).items() if value and not key.startswith(OURS)}
    if not name.strip() and (key := next((key for key in values if is_only("name", key)), "")):
        name = values.pop(key)
    kinds = [kind, *(value for key, value in values.items() if is_only("kind", key))]
    public = public and is_true(thing.get("visible"), True) and is_true(ours.get("public"), True)
    public = public and not (marked_secret(thing) or means("secret", kind))
    origin, box = position(thing), position(thing, "width", "height")
    angle, gid = real(thing, "rotation", 0) % 360, whole(thing, "gid", 0) & GID_BITS
    turn = 1j ** (angle / 90)
    outline = next((each for each in thing if each.tag in ("polyline", "polygon")), None)
    points = [] if outline is None else [origin + point * turn for point in _points(outline, source)]
    middle = 0.5 + 0.5j - (tilesets.tile(gid).anchor if gid else 0)
    at = origin + complex(box.real * middle.real, box.imag * middle.imag) * turn
    line = None
    if outline is not None and outline.tag == "polyline":
        at, line = (
            (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2,
            line_of(*kinds, layer, name),
        )
    elif points:
        at = sum(points) / len(points)
    hex, text = plane.hex_at(at), thing.find("text")
    source.left_out.add("templates", thing.get("template", ""), "template" in thing.attrib)

    if text is not None and ours.get("kind") == HexNote.kind:
        source.name(hex, text.text or "", public and ours.get("shown") in ("name", "all"))
        source.note(hex, ours.get("note", ""), public and ours.get("shown") == "all")
    elif text is not None:
        size = real(Element(OURS, ours), "size", real(text, "pixelsize", 16) / plane.radius * 100)
        source.letter(plane, at, text.text or "", public, size, angle, _colour(text.get("color", "")))
    elif (icon := next((icon for icon in get_args(Icon) if icon == ours.get("icon")), None)) is not None:
        source.mark(hex, icon, name, public, _colour(ours.get("colour", "")))
    elif gid or not (box or points):
        kinds += tilesets.tile(gid).ground.hints if gid else ()
        place_icon(source, hex, kinds, name, public, group=layer)
    elif box and not points and max(abs(box.real), abs(box.imag)) <= 2.2 * plane.radius and icon_of(*kinds):
        place_icon(source, hex, kinds, name, public, group=layer)  # a box round one hex
    else:
        source.letter(plane, at, name, public)
        if line:
            lay_stroke(source, plane, line, points, public)
        else:
            source.left_out.add("shapes", name or kind)
    for key, value in values.items():
        if not (means("secret", key) and is_true(value)):
            source.note(hex, value if means("note", key) else f"{key}: {value}")
