from rules.campaign.worlds import MakeWorld
from rules.hexmap.generation.action import GenerateWorld
from rules.hexmap.generation.recipe import SHAPES, SLIDERS, STAGES, Recipe


def recipe(pick):
    sliders = (pick.number(0, 100) for _ in SLIDERS)
    return Recipe(pick.text(), pick.one(SHAPES), *sliders, *(pick.flag() for _ in STAGES))


GENERATORS = {
    GenerateWorld: lambda pick: GenerateWorld(recipe(pick)),
    MakeWorld: lambda pick: MakeWorld(recipe(pick), stock=pick.flag(0.3)),
}
WEIGHTS = {GenerateWorld: 0.1, MakeWorld: 0.1}
