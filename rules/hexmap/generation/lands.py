"""A world's land, as the stages that people it read it."""

from typing import NamedTuple

from rules.hexmap.generation.canvas import Field

LANDS = ("plains", "forest", "desert", "tundra", "swamp", "hills", "mountains", "water")  # the later wins


class Land(NamedTuple):
    """Arrays indexed [row, column]."""

    lands: Field  # places in `LANDS`
    rivers: Field  # cells of the river layer
    widths: Field  # and of the layer of their widths
    sea: Field
    lakes: Field
