"""What must hold of any map."""

from collections.abc import Iterator

import numpy as np

from rules.core.hexes import SIDES, Hex, opposite
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.annotations import TerrainPicture, annotations
from rules.hexmap.grid import Grid
from rules.hexmap.layers import CHUNK, Layer, window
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
    qs, rs = (range(low // CHUNK, high // CHUNK + 1) for low, high in zip(least, most, strict=True))
    yield from (f"{layer.kind} {c.key}" for c in state.all(layer) if c.q not in qs or c.r not in rs)
    chunks = [chunk for chunk in state.all(layer) if chunk.q in qs and chunk.r in rs]
    if not chunks:
        return
    cells = np.frombuffer(b"".join(chunk.cells for chunk in chunks), layer.dtype()).reshape(-1, CHUNK, CHUNK)
    faulty = np.logical_not(cells.any((1, 2)) & known.take(cells).all((1, 2)))
    q, r = (np.array(each).reshape(-1, 1, 1) * CHUNK for each in zip(*(c.key for c in chunks), strict=True))
    steps = np.arange(CHUNK).reshape(1, CHUNK)
    rim = ~(
        grid.covers(q, r) & grid.covers(q + CHUNK - 1, r + CHUNK - 1)
    ).ravel()  # the rest are wholly on it
    faulty[rim] |= (cells[rim] * ~grid.covers(q[rim] + steps, r[rim] + steps.T)).any((1, 2))
    yield from (f"{layer.kind} {chunks[index].key}" for index in np.flatnonzero(faulty))


def _links_agree(state: State, layer: Layer) -> bool:
    if not state.all(layer):
        return True
    grid = state.get(Grid)
    least, most = grid.bounds()
    low = Hex(least.q - 1, least.r - 1)
    cells = window(state, layer, low, Hex(most.q + 1, most.r + 1))
    inside = cells[1:-1, 1:-1]
    rs, qs = np.divmod(np.flatnonzero(inside > 0), inside.shape[1])
    for side, (dq, dr) in enumerate(SIDES):
        loose = inside[rs, qs] >> side & ~cells[rs + 1 + dr, qs + 1 + dq] >> opposite(side) & 1 > 0
        if grid.covers(qs[loose] + least.q + dq, rs[loose] + least.r + dr).any():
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
