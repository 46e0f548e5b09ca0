"""Tiles that lie on one another, once the GM has said what each is. Land survives under a road or a town."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.formats.maps.limits import MOST
from app.formats.maps.source import Omissions, SourceMap
from app.formats.maps.terrains import TerrainChoice
from app.formats.maps.vocabulary import guess
from app.formats.maps.ways import joined
from rules.hexmap.annotations import Marker
from rules.hexmap.layers import Cells, Layer
from rules.hexmap.records import LINE_LAYERS, Line


class Stacked(NamedTuple):
    """A `SourceMap`'s fields of the same names, with what its tiles add."""

    cells: Cells
    secret: Cells
    ways: dict[Layer, Cells]
    markers: list[Marker]


def _mark(source: SourceMap, tiles: Cells, public: bool, markers: list[Marker], left_out: Omissions) -> None:
    places = np.argwhere(tiles)
    room = max(MOST["things"] - len(markers), 0)
    left_out.add("many_markers", count=max(len(places) - room, 0))
    for row, column in places[:room].tolist():
        ground, hex = source.grounds[tiles[row, column] - 1], source.grid.hex_at(column, row)
        name = "" if ground.icon else ground.name
        markers.append(Marker(len(markers) + 1, hex, ground.icon or "dot", name, public=public))


def _report(source: SourceMap, left_out: Omissions, scenery: Cells, covered: Cells) -> None:
    for ground, unused, hidden in zip(
        source.grounds, scenery[1:].tolist(), covered[1:].tolist(), strict=True
    ):
        left_out.add("scenery", ground.name, unused)
        left_out.add("covered", ground.name, hidden)


def stacked(source: SourceMap, choices: Sequence[TerrainChoice], left_out: Omissions) -> Stacked:
    """A tile of any role is the land where nothing lies under it, and where its own name tells of land."""
    ways, markers = dict(source.ways), list(source.markers)
    if not source.sheets:
        return Stacked(source.cells, source.secret, ways, markers)
    roles = np.array(["", *(choice.role for choice in choices)])
    wet = np.array([False, *(choice.terrain == "water" for choice in choices)])
    covers = np.array(
        [False]
        + [
            choice.role == "terrain" or (choice.role == ground.role and guess(ground) not in ("", "water"))
            for ground, choice in zip(source.grounds, choices, strict=True)
        ]
    )
    cells, secret, lines = np.zeros_like(source.cells), source.secret.copy(), dict[Line, Cells]()
    scenery, covered = np.zeros((2, len(roles)), np.int64)
    for tiles, hidden in source.sheets:
        is_land = covers[tiles] | (cells == 0) & (tiles > 0)
        covered += np.bincount(cells[is_land & (cells > 0) & (cells != tiles)], minlength=len(roles))
        np.copyto(cells, tiles, where=is_land)
        for line in (line for line in LINE_LAYERS if line in roles):
            lines[line] = lines.get(line, False) | (roles == line)[tiles] & ~(is_land & wet[tiles])
        if "scenery" in roles:
            scenery += np.bincount(tiles[(roles == "scenery")[tiles] & ~is_land], minlength=len(roles))
        if "marker" in roles:
            _mark(source, tiles * (roles == "marker")[tiles], not hidden, markers, left_out)
        if hidden:  # the players see every way on a hex that they know
            secret |= is_land | np.isin(roles, list(LINE_LAYERS))[tiles]
    for line, present in lines.items():
        ways[LINE_LAYERS[line]] = ways.get(LINE_LAYERS[line], 0) | joined(source.grid, present)
    _report(source, left_out, scenery, covered)
    return Stacked(cells, secret, ways, markers)
