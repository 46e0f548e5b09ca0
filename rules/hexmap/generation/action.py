"""Laying a generated world on the map."""

import numpy as np
from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.progress import Progress, unwatched
from rules.core.refusals import tidy_name
from rules.core.state import Campaign
from rules.hexmap.annotations import Label, Marker
from rules.hexmap.generation.recipe import Recipe
from rules.hexmap.generation.world import LANDS, Atlas, draw_atlas
from rules.hexmap.grid import Grid
from rules.hexmap.layers import window, write_mask, write_rectangle
from rules.hexmap.lines import mend_links
from rules.hexmap.records import (
    EdgeRiverLayer,
    MapRules,
    OwnerLayer,
    RiverLayer,
    RiverWidthLayer,
    RoadLayer,
    TerrainLayer,
    TrailLayer,
    owner_of,
)

_LAND_INK, _WATER_INK = "#54432f", "#27516e"


def _code(rules: MapRules, land: str) -> int:
    """A rule set that lacks the land gives the nearest that it has."""
    return max(
        rules.terrains,
        key=lambda each: (each.id == land, each.counts_as == land, each.water == (land == "water")),
    ).code


def _lay_ways(draft: Draft, atlas: Atlas) -> None:
    """A realm's land keeps the roads and trails that it has, since its sheet counts them."""
    low, high = draft.get(Grid).bounds()
    owned = window(draft, OwnerLayer, low, high) > 0
    for layer, cells in ((RoadLayer, atlas.roads), (TrailLayer, atlas.trails)):
        kept = window(draft, layer, low, high)
        write_rectangle(draft, layer, cells)
        if owned.any():
            write_mask(draft, layer, low, owned, kept)
            mend_links(draft, layer, low, high, keep_edges=False)


def _put_signs(draft: Draft, atlas: Atlas, recipe: Recipe) -> None:
    for town in (each for each in atlas.towns if not owner_of(draft, each.hex)):
        name = recipe.said(town.name)
        draft.put(Marker(draft.new_id(Marker), town.hex, town.icon, name, public=True, generated=True))
    for tract in atlas.tracts:
        ink = _WATER_INK if tract.land in ("sea", "lake") else _LAND_INK
        label = Label(
            draft.new_id(Label), tract.hex, recipe.said(tract.name), 0, 0, tract.size, tract.angle, ink
        )
        draft.put(replace(label, public=True, generated=True))


class GenerateWorld(Action, frozen=True):
    """New terrain and rivers for the whole map, and what the recipe's later stages add.

    The last world's towns and names go with it, and new towns bring new roads. All else stays.
    """

    recipe: Recipe
    progress: Progress = unwatched
    whole: Grid | None = None  # the map of which this one is a sketch

    def lay(self, draft: Draft) -> Atlas:
        codes = [_code(draft.get(MapRules), land) for land in LANDS]
        atlas = draw_atlas(draft.get(Grid), self.recipe, self.progress, self.whole)
        write_rectangle(draft, TerrainLayer, np.array(codes, np.uint8)[atlas.world.lands])
        write_rectangle(draft, RiverLayer, atlas.world.rivers)
        write_rectangle(draft, RiverWidthLayer, atlas.widths)
        signs: tuple[Marker | Label, ...] = (*draft.all(Marker), *draft.all(Label))
        gone = [sign for sign in signs if sign.generated]
        for record in (*draft.all(EdgeRiverLayer), *gone):
            draft.delete(record)
        if self.recipe.towns or any(isinstance(sign, Marker) for sign in gone):
            _lay_ways(draft, atlas)
        _put_signs(draft, atlas, self.recipe)
        draft.log(0, msg("journal.generated", seed=tidy_name(self.recipe.seed, optional=True)))
        return atlas

    def apply(self, draft: Draft) -> None:
        self.lay(draft)


def with_world(
    campaign: Campaign, recipe: Recipe, progress: Progress = unwatched, whole: Grid | None = None
) -> Campaign:
    """For a campaign that has no history yet."""
    draft = Draft(campaign)
    GenerateWorld(recipe, progress, whole).apply(draft)
    return campaign.after(draft.changes())
