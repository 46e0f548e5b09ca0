from rules.hexmap.generation.action import GenerateWorld
from rules.hexmap.generation.recipe import SHAPES, SLIDERS, Recipe

GENERATORS = {
    GenerateWorld: lambda pick: GenerateWorld(
        Recipe(pick.text(), pick.one(SHAPES), *(pick.number(0, 100) for _ in SLIDERS))
    )
}
WEIGHTS = {GenerateWorld: 0.1}
