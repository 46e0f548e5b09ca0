"""Laying a generated world on the map."""

import numpy as np

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.progress import Progress, unwatched
from rules.core.refusals import tidy_name
from rules.core.state import Campaign
from rules.hexmap.generation.recipe import Recipe
from rules.hexmap.generation.world import LANDS, generate
from rules.hexmap.grid import Grid
from rules.hexmap.layers import write_rectangle
from rules.hexmap.records import EdgeRiverLayer, MapRules, RiverLayer, TerrainLayer


def _code(rules: MapRules, land: str) -> int:
    """A rule set that lacks the land gives the nearest that it has."""
    return max(
        rules.terrains,
        key=lambda each: (each.id == land, each.counts_as == land, each.water == (land == "water")),
    ).code


class GenerateWorld(Action, frozen=True):
    """New terrain and rivers for the whole map. All else stays where it is."""

    recipe: Recipe
    progress: Progress = unwatched
    whole: Grid | None = None  # the map of which this one is a sketch

    def apply(self, draft: Draft) -> None:
        codes = [_code(draft.get(MapRules), land) for land in LANDS]
        world = generate(draft.get(Grid), self.recipe, self.progress, self.whole)
        write_rectangle(draft, TerrainLayer, np.array(codes, np.uint8)[world.lands])
        write_rectangle(draft, RiverLayer, world.rivers)
        for chunk in draft.all(EdgeRiverLayer):
            draft.delete(chunk)
        draft.log(0, msg("journal.generated", seed=tidy_name(self.recipe.seed, optional=True)))


def with_world(
    campaign: Campaign, recipe: Recipe, progress: Progress = unwatched, whole: Grid | None = None
) -> Campaign:
    """For a campaign that has no history yet."""
    draft = Draft(campaign)
    GenerateWorld(recipe, progress, whole).apply(draft)
    return campaign.after(draft.changes())
