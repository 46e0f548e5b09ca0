"""What the GM asks of a world."""

from typing import Literal, TypeAlias

from rules.core.messages import Text
from rules.core.records import Data

Shape: TypeAlias = Literal["continent", "coast", "islands"]
SHAPES: tuple[Shape, ...] = ("continent", "coast", "islands")
SLIDERS = ("sea", "mountains", "rain", "warmth", "rivers")
STAGES = ("valleys", "regions", "towns")


class Recipe(Data, frozen=True):
    """The seed is any word or number. Each slider runs from 0 to 100. The later stages are optional."""

    seed: str
    shape: Shape = "continent"
    sea: int = 50
    mountains: int = 50
    rain: int = 50
    warmth: int = 50
    rivers: int = 50
    valleys: bool = False  # rivers wind, join and widen, and lakes lie along them
    regions: bool = False
    towns: bool = False  # with the roads between them
    language: Literal["en", "ru"] = "en"  # of the names

    def said(self, name: Text) -> str:
        return name.ru if self.language == "ru" else name.en


def full_recipe(seed: str, language: str) -> Recipe:
    """With every stage."""
    return Recipe(seed, valleys=True, regions=True, towns=True, language="ru" if language == "ru" else "en")
