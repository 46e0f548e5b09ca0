"""Laying a generated world on the map."""

import numpy as np

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.refusals import tidy_name
from rules.core.state import Campaign
from rules.hexmap.generation.canvas import Field
from rules.hexmap.generation.recipe import Recipe
from rules.hexmap.generation.world import LANDS, Progress, generate
from rules.hexmap.grid import Grid
from rules.hexmap.layers import CHUNK, Layer
from rules.hexmap.records import EdgeRiverLayer, MapRules, RiverLayer, TerrainLayer


def _replace(draft: Draft, layer: Layer, values: Field) -> None:
    """Make a layer hold just these cells, which are indexed [row, column]."""
    grid = draft.get(Grid)
    low, high = ((hex.q // CHUNK, hex.r // CHUNK) for hex in grid.bounds())
    columns, rows = high[0] - low[0] + 1, high[1] - low[1] + 1
    cells = np.zeros((rows * CHUNK, columns * CHUNK), np.uint8)
    q, r = grid.axial(np.arange(grid.width)[np.newaxis, :], np.arange(grid.height)[:, np.newaxis])
    cells[r - low[1] * CHUNK, q - low[0] * CHUNK] = values
    chunks = cells.reshape(rows, CHUNK, columns, CHUNK).swapaxes(1, 2)
    for old in draft.all(layer):
        draft.delete(old)
    for row, column in np.argwhere(chunks.any(axis=(2, 3))).tolist():
        draft.put(layer(low[0] + column, low[1] + row, chunks[row, column].tobytes()))


def _code(rules: MapRules, land: str) -> int:
    """A rule set that lacks the land gives the nearest that it has."""
    return max(
        rules.terrains,
        key=lambda each: (each.id == land, each.counts_as == land, each.water == (land == "water")),
    ).code


def _unwatched(done: int, total: int) -> None:
    pass


class GenerateWorld(Action, frozen=True):
    """New terrain and rivers for the whole map. All else stays where it is."""

    recipe: Recipe
    progress: Progress = _unwatched
    whole: Grid | None = None  # the map of which this one is a sketch

    def apply(self, draft: Draft) -> None:
        codes = [_code(draft.get(MapRules), land) for land in LANDS]
        world = generate(draft.get(Grid), self.recipe, self.progress, self.whole)
        _replace(draft, TerrainLayer, np.array(codes, np.uint8)[world.lands])
        _replace(draft, RiverLayer, world.rivers)
        for chunk in draft.all(EdgeRiverLayer):
            draft.delete(chunk)
        draft.log(0, msg("journal.generated", seed=tidy_name(self.recipe.seed, optional=True)))


def with_world(
    campaign: Campaign, recipe: Recipe, progress: Progress = _unwatched, whole: Grid | None = None
) -> Campaign:
    """For a campaign that has no history yet."""
    draft = Draft(campaign)
    GenerateWorld(recipe, progress, whole).apply(draft)
    return campaign.after(draft.changes())
