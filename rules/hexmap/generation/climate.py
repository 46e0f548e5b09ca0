"""Rain and warmth."""

import math

import numpy as np

from rules.hexmap.generation.canvas import Canvas, Field, blurred
from rules.hexmap.generation.recipe import Recipe
from rules.hexmap.generation.relief import Relief


def _sea_air(canvas: Canvas, relief: Relief) -> Field:
    """The wind takes up water over the sea and drops it on the ranges, which leave a dry shadow."""
    step = min(canvas.stride / canvas.span, 0.08)
    kept = 1 - step * (1 + relief.mountains * np.float32(9) + relief.hills * np.float32(2))
    gained = relief.flooded * np.float32(step * 8) + np.float32(step * 0.6)
    air = np.empty_like(canvas.east)
    carried: Field = np.full(canvas.grid.height, 0.8, np.float32)
    for column in range(canvas.grid.width)[:: 1 if canvas.chance("wind", 1)[0] > 0 else -1]:
        carried = carried * kept[:, column] + (1 - carried) * gained[:, column]
        wide = np.concatenate([carried[:1], carried, carried[-1:]])
        air[:, column] = carried = (wide[:-2] + wide[1:-1] + wide[2:]) / 3
    return blurred(air, 2)


def rainfall(canvas: Canvas, recipe: Recipe, relief: Relief) -> Field:
    """Mostly between 0 and 1."""
    weather = canvas.noise("rain", canvas.span * 0.3, 0.6, most=6)
    rain: Field = _sea_air(canvas, relief) * 0.6 + weather * 0.3 + (0.1 + (recipe.rain - 50) / 160)
    return rain


def temperature(canvas: Canvas, recipe: Recipe, relief: Relief) -> Field:
    """Frozen below 0 and scorched above 1. The north is colder, and a larger map spans more climates."""
    reach = min(0.62 + math.sqrt(canvas.span) / 30, 1.35)
    weather = canvas.noise("warmth", canvas.span * 0.25, 0.6)
    warmth: Field = (canvas.south - 0.5) * reach + weather * 0.16 - relief.height * 0.2
    return warmth + (0.52 + (recipe.warmth - 50) / 65)
