"""What must hold of any map."""

from collections.abc import Iterator

import numpy as np

from rules.core.hexes import Hex, opposite
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.annotations import TerrainPicture, annotations
from rules.hexmap.grid import Grid
from rules.hexmap.layers import CHUNK, Layer, across, coordinates, window
from rules.hexmap.records import (
    LINE_LAYERS,
    LINKED_LAYERS,
    MARK_BITS,
    PRESENT,
    SEEN,
    SIDE_BITS,
    EdgeRiverLayer,
    MapRules,
    OwnerLayer,
    SurveyLayer,
    TerrainLayer,
    terrains_by_code,
)
from rules.hexmap.terrains import is_small_png
from rules.hexmap.tracing import Tracing, TracingPicture


def layer_faults(state: State, layer: Layer, values: list[int]) -> Iterator[str]:
    """Chunks that are empty, reach off the map or hold anything but 0 and the given values."""
    grid = state.get(Grid)
    known = np.zeros(1 << 8 * layer.cell_bytes, np.bool_)
    known[[0, *(value for value in values if value < len(known))]] = True
    least, most = grid.bounds()
    for chunk in state.all(layer):
        low = Hex(chunk.q * CHUNK, chunk.r * CHUNK)
        high = Hex(low.q + CHUNK - 1, low.r + CHUNK - 1)
        cells = chunk.array()
        near = high.q >= least.q and high.r >= least.r and low.q <= most.q and low.r <= most.r
        if (
            not (near and cells.any() and known[cells].all())
            or cells[~grid.covers(*coordinates(low, high))].any()
        ):
            yield f"{layer.kind} {chunk.key}"


def _links_agree(state: State, layer: Layer) -> bool:
    if not state.all(layer):
        return True
    grid = state.get(Grid)
    low, high = grid.bounds()
    cells = window(state, layer, low, high)
    on_map = grid.covers(*coordinates(low, high))
    for side in range(3):
        differ = (cells >> side & 1) != (across(cells, side) >> opposite(side) & 1)
        if (differ & on_map & across(on_map, side)).any():
            return False
    return True


def _terrain_faults(state: State) -> Iterator[str]:
    terrains = state.get(MapRules).terrains
    ids, codes = {terrain.id for terrain in terrains}, terrains_by_code(state)
    if not len(ids) == len(codes) == len(terrains):
        yield "map_rules terrains"
    yield from (f"terrain {row.id}" for row in terrains if row.counts_as not in {"", *ids})
    for picture in state.all(TerrainPicture):
        if picture.code not in codes or not is_small_png(picture.image):
            yield f"terrain_picture {picture.code}"


def faults(state: State) -> Iterator[str]:
    yield from layer_faults(state, TerrainLayer, list(terrains_by_code(state)))
    yield from layer_faults(state, SurveyLayer, list(range(sum(MARK_BITS.values()) + SEEN + 1)))
    yield from layer_faults(state, OwnerLayer, [realm.id for realm in state.all(Realm)])
    yield from layer_faults(state, EdgeRiverLayer, list(range(SIDE_BITS + 1)))
    for layer in LINE_LAYERS.values():
        yield from layer_faults(state, layer, [PRESENT | sides for sides in range(SIDE_BITS + 1)])
    for layer in LINKED_LAYERS:
        if not _links_agree(state, layer):
            yield f"{layer.kind} links"
    grid = state.get(Grid)
    yield from (f"{each.kind} {each.key}" for each in annotations(state) if each.hex not in grid)
    yield from _terrain_faults(state)
    tracing = state.find(Tracing)
    if (tracing is None) != (state.find(TracingPicture) is None) or (tracing and not tracing.is_fixed):
        yield "tracing"
