"""Coasts, ranges and hills."""

import math
from typing import NamedTuple

import numpy as np

from rules.hexmap.generation.canvas import Canvas, Field, Points, highest, smooth
from rules.hexmap.generation.recipe import Recipe

_SEA_SHARES = {"continent": 0.44, "coast": 0.28, "islands": 0.6}  # with the slider in the middle


class Relief(NamedTuple):
    height: Field  # 0 at the shore
    flooded: Field
    mountains: Field
    hills: Field


def _bent(canvas: Canvas, length: float) -> Points:
    """The plane, pushed about so that shores form gulfs and capes, and ranges curve."""
    x, y = (
        axis + canvas.noise(f"bend {name}", length, most=3) * (length * 0.17)
        for name, axis in zip("xy", canvas.points, strict=True)
    )
    return x, y


def _outline(canvas: Canvas, recipe: Recipe) -> Field:
    """Where the shape wants its sea."""
    east, south = canvas.east * 2 - 1, canvas.south * 2 - 1
    if recipe.shape == "coast":
        x, y = map(float, canvas.chance("seaward", 2))
        slope: Field = (east * x + south * y) * (1.1 / math.sqrt(x * x + y * y))
        return slope
    inside = (1 - east * east) * (1 - south * south)
    dome: Field = inside * (1.55 if recipe.shape == "continent" else 0.45) + smooth(inside * 5) * 0.75
    return dome


def _ridges(canvas: Canvas, length: float, points: Points) -> Field:
    """A crest wherever a wave crosses zero, with spurs that grow out of the crests before them."""
    total, footing, weight = np.zeros_like(canvas.east), np.ones_like(canvas.east), 1.0
    for wave in canvas.octaves("ridges", length, points, most=7):
        crest = np.maximum(1 - np.abs(wave) * 1.6, 0)
        crest *= crest * footing
        total += crest * weight
        footing, weight = np.minimum(crest * 1.3 + 0.3, 1), weight * 0.62
    return total


def raise_land(canvas: Canvas, recipe: Recipe) -> Relief:
    length = canvas.span * (0.22 if recipe.shape == "islands" else 0.36)
    points = _bent(canvas, length)
    ground = canvas.noise("ground", length, 0.6, points) + _outline(canvas, recipe)
    usual = _SEA_SHARES[recipe.shape]
    share = float(min(recipe.sea, 50)) / 50 * usual + max(recipe.sea - 50, 0) / 50 * (0.85 - usual)
    flooded = highest(-ground, np.ones(ground.shape, np.bool_), share) & (ground < ground.max())
    ground -= ground[~flooded].min()
    ground /= max(float(ground.max()), 0.01)

    range_length = min(canvas.span * 0.6, 3 * math.sqrt(canvas.span) + canvas.span * 0.11)
    folding = smooth(canvas.noise("folding", range_length * 1.1, most=2) * 0.9 + 0.65)
    inland = smooth(ground * 5)
    ranges = _ridges(canvas, range_length, points) * (0.45 + 0.55 * folding) * (0.35 + 0.65 * inland)
    knolls = canvas.noise("hills", 4 + canvas.span / 45, 0.65)
    rugged = recipe.mountains / 50
    mountains = highest(ranges + knolls * 0.07, ~flooded, 0.1 * rugged)
    rolling = ranges + knolls * 0.28 + ground * 0.1
    hills = highest(rolling, ~flooded & ~mountains, 0.05 + 0.13 * rugged)
    return Relief(np.where(flooded, 0, ground * 0.7 + ranges * 0.4), flooded, mountains, hills)
