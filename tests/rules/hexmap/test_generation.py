"""Generated worlds."""

import hashlib
from itertools import product

import networkx as nx
import numpy as np
import pytest
from msgspec.structs import replace

from rules.core.hexes import Hex
from rules.hexmap.edits import DrawEdgeRiver, NoteHex
from rules.hexmap.generation.action import GenerateWorld
from rules.hexmap.generation.recipe import SHAPES, SLIDERS, STAGES, Recipe
from rules.hexmap.generation.world import LANDS, generate
from rules.hexmap.grid import Grid
from rules.hexmap.records import EdgeRiverLayer, HexNote, RiverLayer, terrain_id

ORIENTATIONS = list(product((False, True), repeat=2))
REGION = Grid(60, 45)


def world_of(recipe, grid=REGION, whole=None):
    return generate(grid, recipe, lambda *_: None, whole)


def by_hex(grid, cells):
    return dict(zip(grid.hexes(), cells.ravel().tolist(), strict=True))


def share(world, *lands):
    return np.isin(world.lands, [LANDS.index(land) for land in lands]).mean()


@pytest.mark.parametrize("valleys", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("pointy", "odd"), ORIENTATIONS)
def test_every_river_runs_downhill_to_the_open_sea(valleys, shape, pointy, odd):
    grid = Grid(61, 44, pointy, odd)
    lands, rivers, surface = (
        by_hex(grid, cells) for cells in world_of(Recipe(f"{pointy}{odd}", shape, valleys=valleys), grid)
    )
    water = {hex for hex, land in lands.items() if LANDS[land] == "water"}
    links = [(hex, hex.neighbour(side)) for hex in rivers for side in range(6) if rivers[hex] >> side & 1]
    assert len(links) > 50 and nx.is_forest(nx.Graph(links))
    links += [(hex, other) for hex in water for other in hex.neighbours() if other in water]
    downhill = nx.DiGraph((hex, other) for hex, other in links if surface[hex] >= surface[other])
    rim = [hex for hex in water if any(other not in grid for other in hex.neighbours())]
    downhill.add_edges_from((hex, "ocean") for hex in rim if surface[hex] == 0)
    assert {hex for hex in rivers if rivers[hex]} <= nx.ancestors(downhill, "ocean")


def test_with_no_sea_the_rivers_end_at_the_rim():
    lands, rivers, _ = (by_hex(REGION, cells) for cells in world_of(Recipe("dry", sea=0, rain=0)))
    links = [(hex, hex.neighbour(side)) for hex in rivers for side in range(6) if rivers[hex] >> side & 1]
    assert links and LANDS.index("water") not in lands.values()
    for system in nx.connected_components(nx.Graph(links)):
        assert any(other not in REGION for hex in system for other in hex.neighbours())


def test_each_land_is_where_it_belongs():
    world = world_of(Recipe("atlas"), Grid(160, 120))
    places = {land: world.lands == place for place, land in enumerate(LANDS)}
    heights = [
        world.surface[places[land]].mean() for land in ("water", "swamp", "plains", "hills", "mountains")
    ]
    assert heights == sorted(heights)
    souths = [np.nonzero(places[land])[0].mean() for land in ("tundra", "plains", "desert")]
    assert souths == sorted(souths)
    watered = [(world.rivers[places[land]] > 0).mean() for land in ("desert", "forest", "swamp")]
    assert watered == sorted(watered)


@pytest.mark.parametrize(
    ("slider", "lands"),
    [("sea", ["water"]), ("mountains", ["mountains"]), ("rain", ["forest", "swamp"]), ("warmth", ["desert"])],
)
def test_a_slider_gives_more_of_its_land(slider, lands):
    low, middle, high = (share(world_of(Recipe("7", **{slider: value})), *lands) for value in (0, 50, 100))
    assert low <= middle < high and high > low + 0.08


def test_the_rivers_slider():
    none, some, many = ((world_of(Recipe("7", rivers=value)).rivers > 0).sum() for value in (0, 50, 100))
    assert 0 == none < some < many


def test_a_seed_gives_the_same_world_on_every_machine_and_in_any_spelling():
    for seed in ("Заречье", "  заречье "):
        world = world_of(Recipe(seed))
        assert (
            hashlib.sha256(world.lands.tobytes() + world.rivers.tobytes()).hexdigest()[:16]
            == "a77cf2efc600e9c2"
        )
    assert (world_of(Recipe("Oakmere")).lands != world.lands).mean() > 0.3


def test_a_sketch_has_the_coasts_of_the_whole():
    whole, recipe = Grid(240, 180), Recipe("5")
    sketch, world = world_of(recipe, REGION, whole), world_of(recipe, whole)
    water = LANDS.index("water")
    assert ((sketch.lands == water) == (world.lands[2::4, 2::4] == water)).mean() > 0.92


@pytest.mark.parametrize("stages", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (1, 40), (40, 1), (2, 2), (35, 34)])
@pytest.mark.parametrize(("pointy", "odd"), ORIENTATIONS)
def test_any_grid_is_painted_whole(new_table, stages, size, pointy, odd):
    grid = Grid(*size, pointy, odd, corner=Hex(-7, 3))
    table = new_table(grid=grid, ground="")
    for value, shape in zip((0, 50, 100), SHAPES, strict=True):
        recipe = Recipe("1", shape, *[value] * len(SLIDERS), *[stages] * len(STAGES))
        table.do(GenerateWorld(recipe))
        expected = [LANDS[land] for land in world_of(recipe, grid).lands.ravel()]
        assert [terrain_id(table.state, hex) for hex in grid.hexes()] == expected


def test_it_replaces_land_and_rivers_and_can_be_undone(table):
    table.do(DrawEdgeRiver(((Hex(2, 2), 1),)))
    table.do(NoteHex(Hex(2, 2), "Ford"))
    before = table.state
    table.do(GenerateWorld(Recipe("1")))
    assert table.state.all(RiverLayer) and not table.state.all(EdgeRiverLayer)
    assert table.state.all(HexNote) == before.all(HexNote)
    table.undo()
    assert table.state == before
    table.refused(GenerateWorld(replace(Recipe("1"), sea=101)), "out_of_range")
