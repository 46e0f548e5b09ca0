"""A recipe without the later stages gives the land that the release of format 1 gave for it."""

import hashlib

import pytest

from rules.campaign.kinds import KINDS
from rules.hexmap.generation.action import GenerateWorld
from rules.hexmap.generation.recipe import Recipe
from rules.hexmap.grid import Grid
from rules.hexmap.records import RiverLayer, TerrainLayer


@pytest.mark.parametrize(
    ("recipe", "grid", "digest"),
    [
        (Recipe("1"), Grid(60, 40), "2096a1236869c39c"),
        (Recipe("Заречье", "coast", 30, 80, 90, 20, 100), Grid(45, 51, True), "1fb7db155d11cd7a"),
        (Recipe("isles", "islands", 60, 10, 35, 85, 70), Grid(120, 90, False, False), "3f8f65f5e63f58de"),
    ],
)
def test_the_same_cells_and_nothing_else(new_table, recipe, grid, digest):
    table = new_table(grid=grid, ground="")
    before = table.state
    table.do(GenerateWorld(recipe))
    chunks = (*table.state.all(TerrainLayer), *table.state.all(RiverLayer))
    assert hashlib.sha256(repr(chunks).encode()).hexdigest()[:16] == digest
    changed = {kind for kind in KINDS.values() if table.state.all(kind) != before.all(kind)}
    assert changed == {TerrainLayer, RiverLayer}
