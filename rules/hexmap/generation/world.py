"""Putting the stages together: relief, climate and waters, then towns, roads and regions."""

import math
from itertools import count
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rules.core.progress import Progress
from rules.core.refusals import require_between, tidy_name
from rules.hexmap.generation import valleys
from rules.hexmap.generation.canvas import Canvas, Field, blurred, highest
from rules.hexmap.generation.climate import rainfall, temperature
from rules.hexmap.generation.lands import LANDS as LANDS
from rules.hexmap.generation.lands import Land
from rules.hexmap.generation.names import Namer
from rules.hexmap.generation.recipe import SLIDERS, Recipe
from rules.hexmap.generation.relief import Relief, raise_land
from rules.hexmap.generation.towns import Settlement, lay_roads, settle
from rules.hexmap.generation.tracts import Tract, name_regions
from rules.hexmap.generation.waters import Drainage
from rules.hexmap.grid import Grid


class World(NamedTuple):
    """Arrays indexed [row, column]."""

    lands: Field  # places in `LANDS`
    rivers: Field  # cells of the river layer
    surface: Field  # the height of the ground, or of the water on it


class Atlas(NamedTuple):
    """A world with what the later stages add. A stage that the recipe leaves out gives zeros, or nothing."""

    world: World
    widths: Field
    towns: list[Settlement]
    roads: Field
    trails: Field
    tracts: list[Tract]


def _roughened(canvas: Canvas, relief: Relief) -> Field:
    """Bumps make rivers wind, and a raised lip keeps them from running along the map's rim."""
    bumps = canvas.noise("bumps", 6, 0.7) * (0.012 + 1.2 / canvas.span) + 0.2
    lip = 1 - blurred(np.pad(np.ones_like(bumps), 1), 2)[1:-1, 1:-1]
    return np.where(relief.flooded, 0, relief.height + np.maximum(bumps, 0) + lip * 0.4)


def _dryness(rain: Field, warmth: Field) -> Field:
    """Above 0 lies desert."""
    dryness: Field = np.minimum(warmth - rain * 0.9 - 0.38, warmth - 0.55)
    return dryness


def _shape_land(canvas: Canvas, recipe: Recipe) -> tuple[Land, Field]:
    """With the height of its surface."""
    relief = raise_land(canvas, recipe)
    relief = valleys.without_ponds(canvas, relief) if recipe.valleys else relief
    rain, warmth = rainfall(canvas, recipe, relief), temperature(canvas, recipe, relief)
    ground = valleys.carved(canvas, relief) if recipe.valleys else _roughened(canvas, relief)
    drainage = Drainage(canvas.grid, ground, relief.flooded, canvas.pulse)
    depth = drainage.surface - ground
    low = ~(relief.flooded | relief.mountains | relief.hills)

    runoff = np.where(_dryness(rain, warmth) > 0, 0, np.clip(rain * 20, 1, 20))
    flow = drainage.flow(runoff + relief.mountains * 25 + relief.hills * 6)
    share = min(0.16, 0.02 + 0.95 / math.sqrt(canvas.span))
    if recipe.valleys:
        floors = highest(flow, ~drainage.sea, share)
        lakes = valleys.valley_lakes(canvas, drainage, relief, floors, 0.022 * recipe.rain / 50)
    else:
        lakes = highest(depth, low, 0.022 * recipe.rain / 50) & (depth > 0.02)
    water = relief.flooded | lakes
    streams = highest(flow, ~drainage.sea, share * recipe.rivers / 50) & (flow > 0)
    rivers = drainage.rivers(streams, water)
    widths = valleys.river_widths(flow, rivers * streams) if recipe.valleys else np.zeros_like(rivers)

    banks = blurred(((rivers > 0) | lakes).astype(np.float32), 2)
    damp = rain + banks * 0.2
    patches = canvas.noise("woods", 6.5 + canvas.span / 50, 0.6)
    tundra = warmth + patches * 0.04 < 0.08
    desert = _dryness(damp, warmth) + patches * 0.05 > 0
    green = low & ~(lakes | tundra | desert)
    sodden = (banks + rain) * 0.5 - relief.height * 1.3 + np.minimum(depth, 0.05) * 3
    sodden += canvas.noise("fens", 5 + canvas.span / 80) * 0.22
    swamp = highest(sodden, green, 0.075 * recipe.rain / 50)
    forest = highest(damp + patches * 0.36 - warmth * 0.15, green & ~swamp, 0.05 + 0.75 * recipe.rain / 100)

    lands = np.zeros(low.shape, np.uint8)
    for place, mask in enumerate((forest, desert, tundra, swamp, relief.hills, relief.mountains, water), 1):
        lands[mask] = place
    return Land(lands, rivers, widths, drainage.sea, water & ~drainage.sea), drainage.surface


def draw_atlas(grid: Grid, recipe: Recipe, progress: Progress, whole: Grid | None = None) -> Atlas:
    """With `whole`, this is a sketch on a small grid of the world that the larger one would get."""
    for slider in SLIDERS:
        require_between(getattr(recipe, slider), 0, 100)
    hexes = grid.width * grid.height
    roads = recipe.towns * min(hexes // 100, 200)
    pulses, expected = count(), 36 + int(math.sqrt(hexes) / 23) + 7 * recipe.regions + roads

    def pulse() -> None:
        progress(min(next(pulses), expected - 1), expected)

    canvas = Canvas(grid, whole or grid, tidy_name(recipe.seed, optional=True).casefold(), pulse)
    (land, surface), namer = _shape_land(canvas, recipe), Namer(canvas)
    towns = settle(canvas, land, namer) if recipe.towns else []
    ways = lay_roads(canvas, land, towns) if towns else (np.zeros_like(land.rivers),) * 2
    tracts = name_regions(canvas, land, towns, namer) if recipe.regions else []
    return Atlas(World(land.lands, land.rivers, surface), land.widths, towns, *ways, tracts)


def generate(grid: Grid, recipe: Recipe, progress: Progress, whole: Grid | None = None) -> World:
    """The land alone."""
    return draw_atlas(grid, replace(recipe, regions=False, towns=False), progress, whole).world
