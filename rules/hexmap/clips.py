"""Copying, pasting and moving a part of the map.

A clip holds the land and what is written on it. Realms, cities, armies and the fog stay where they are.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.records import Data
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.hexmap.annotations import Annotation, Label, Marker, TerrainPicture, annotations
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Layer, window, write_mask
from rules.hexmap.lines import mend_links
from rules.hexmap.records import LINKED_LAYERS, RiverWidthLayer, Terrain, TerrainLayer, terrains_by_code
from rules.hexmap.regions import Region, require_some, shifted
from rules.hexmap.sites import HexSite
from rules.hexmap.terrains import adopt_terrain

_LAYERS: tuple[Layer, ...] = (TerrainLayer, RiverWidthLayer, *LINKED_LAYERS)


class Clip(Data, frozen=True):
    """It brings its terrains with it, so that it can be pasted into another campaign."""

    region: Region
    layers: Mapping[str, bytes]  # by kind, laid out like the region's mask
    written: tuple[Annotation, ...]
    terrains: tuple[tuple[Terrain, TerrainPicture | None], ...]


def written_in(state: State, region: Region) -> list[Annotation]:
    rows = range(region.low.r, region.high.r + 1)  # which rules out most of them quickly
    return [each for each in annotations(state) if each.hex.r in rows and each.hex in region]


def copy(state: State, region: Region) -> Clip:
    cells = {layer.kind: window(state, layer, region.low, region.high) * region.mask for layer in _LAYERS}
    used = np.bincount(cells[TerrainLayer.kind].ravel(), minlength=256)
    terrains = (
        (terrain, state.find(TerrainPicture, code))
        for code, terrain in terrains_by_code(state).items()
        if used[code]
    )
    layers = {kind: values.tobytes() for kind, values in cells.items()}
    return Clip(region, layers, tuple(written_in(state, region)), tuple(terrains))


def _clear(draft: Draft, region: Region) -> None:
    for layer in _LAYERS:
        if draft.table(layer).records:
            write_mask(draft, layer, region.low, region.mask, 0)
    for layer in LINKED_LAYERS:
        mend_links(draft, layer, region.low, region.high, keep_edges=False)
    for each in written_in(draft, region):
        draft.delete(each)


def _lay_land(draft: Draft, clip: Clip, by: Hex) -> int:
    """Returns how many hexes were covered."""
    target = clip.region.moved(by)
    covered = require_some(draft, target)
    mask = covered.window(target.low, target.high)
    codes = np.zeros(256, np.uint8)
    for terrain, picture in clip.terrains:
        codes[terrain.code] = adopt_terrain(draft, terrain, picture)
    for layer in _LAYERS:
        cells = np.frombuffer(clip.layers.get(layer.kind, bytes(mask.size)), np.uint8).reshape(mask.shape)
        if cells.any() or draft.table(layer).records:
            write_mask(draft, layer, target.low, mask, codes[cells] if layer is TerrainLayer else cells)
    for layer in LINKED_LAYERS:
        mend_links(draft, layer, covered.low, covered.high, keep_edges=True)
    return covered.size


def _moved(written: Iterable[Annotation], by: Hex) -> list[Annotation]:
    return [replace(each, hex=shifted(each.hex, by)) for each in written]


class PasteClip(Action, frozen=True):
    """Lay a clip down `by` an axial step from where it was copied. What falls off the map is left out."""

    clip: Clip
    by: Hex

    def apply(self, draft: Draft) -> None:
        covered, grid = _lay_land(draft, self.clip, self.by), draft.get(Grid)
        for each in _moved(self.clip.written, self.by):
            if each.hex not in grid:
                continue
            if isinstance(each, HexSite):  # the feature that it has placed stays with the original
                draft.put(replace(each, id=draft.new_id(HexSite), placed=0, origin=0))
                continue
            draft.put(
                replace(each, id=draft.new_id(type(each))) if isinstance(each, Marker | Label) else each
            )
        draft.log(0, msg("journal.pasted", n=covered))


class MoveRegion(Action, frozen=True):
    region: Region
    by: Hex

    def apply(self, draft: Draft) -> None:
        clip, grid = copy(draft, require_some(draft, self.region)), draft.get(Grid)
        written = _moved(clip.written, self.by)
        if not all(each.hex in grid for each in written):
            raise ImpossibleError("refusal.writing_off_map")
        _clear(draft, clip.region)
        covered = _lay_land(draft, clip, self.by)
        for each in written:
            draft.put(each)
        draft.log(0, msg("journal.region_moved", n=covered))


class ClearRegion(Action, frozen=True):
    """Take away all that a clip would hold."""

    region: Region

    def apply(self, draft: Draft) -> None:
        region = require_some(draft, self.region)
        _clear(draft, region)
        draft.log(0, msg("journal.erased", n=region.size))
