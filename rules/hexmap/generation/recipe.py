"""What the GM asks of a world."""

from typing import Literal, TypeAlias

from rules.core.records import Data

Shape: TypeAlias = Literal["continent", "coast", "islands"]
SHAPES: tuple[Shape, ...] = ("continent", "coast", "islands")
SLIDERS = ("sea", "mountains", "rain", "warmth", "rivers")


class Recipe(Data, frozen=True):
    """The seed is any word or number. Each slider runs from 0 to 100."""

    seed: str
    shape: Shape = "continent"
    sea: int = 50
    mountains: int = 50
    rain: int = 50
    warmth: int = 50
    rivers: int = 50
