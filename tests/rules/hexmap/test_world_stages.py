"""The later stages of the generator: valleys, towns with their roads, and regions."""

import re
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from msgspec.structs import replace

from app.shipped_tables import shipped_tables
from rules.campaign.worlds import MakeWorld
from rules.hexmap.annotating import PutMarker
from rules.hexmap.annotations import Label, Marker
from rules.hexmap.edits import EraseHexes
from rules.hexmap.generation.canvas import Canvas
from rules.hexmap.generation.lands import LANDS
from rules.hexmap.generation.names import MOST_REGIONS, MOST_TOWNS, Namer
from rules.hexmap.generation.recipe import Recipe, full_recipe
from rules.hexmap.generation.world import draw_atlas
from rules.hexmap.grid import Grid
from rules.hexmap.layers import cell
from rules.hexmap.records import RiverWidthLayer, RoadLayer
from rules.key.records import HexSite, NamedRegion
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes
from tests.rules.hexmap.test_generation import by_hex

GRID = Grid(60, 40)
SEEDS = "123456"
WATER = LANDS.index("water")


def atlas_of(recipe):
    return draw_atlas(GRID, recipe, lambda *_: None)


@pytest.fixture(scope="module")
def atlases():
    return [atlas_of(full_recipe(seed, "en")) for seed in SEEDS]


def lines_of(cells):
    bits = by_hex(GRID, cells)
    return nx.Graph((hex, hex.neighbour(side)) for hex in bits for side in range(6) if bits[hex] >> side & 1)


def touching(hexes):
    graph = nx.Graph((hex, other) for hex in hexes for other in hex.neighbours() if other in hexes)
    graph.add_nodes_from(hexes)
    return graph


def bends_and_forks(atlases):
    """The shares of a river's hexes in which it turns, and in which another joins it."""
    bits = np.concatenate([each.world.rivers[each.world.lands != WATER] for each in atlases]) & 63
    sides = sum(bits >> side & 1 for side in range(6))
    return 1 - np.isin(bits[sides == 2], (9, 18, 36)).mean(), (sides > 2).sum() / (sides > 0).sum()


def test_rivers_turn_and_join_more_than_without_the_stage(atlases):
    plain = bends_and_forks([atlas_of(Recipe(seed)) for seed in SEEDS])
    winding = bends_and_forks(atlases)
    assert winding[0] > plain[0] + 0.05 and winding[1] > plain[1], (plain, winding)


def test_a_river_never_narrows_on_its_way_down(atlases):
    for atlas in atlases:
        widths, surface = by_hex(GRID, atlas.widths), by_hex(GRID, atlas.world.surface)
        links = (sorted(link, key=surface.get) for link in lines_of(atlas.world.rivers).edges)
        steps = [widths[low] - widths[high] for low, high in links if surface[high] > surface[low] > 0]
        assert min(steps) == 0 < max(steps) and atlas.widths.max() >= 4


def test_lakes_are_long_and_lie_on_rivers(atlases):
    lakes = []
    for atlas in atlases:
        rivers, heights = by_hex(GRID, atlas.world.rivers), by_hex(GRID, atlas.world.surface)
        wet = {hex for hex, land in by_hex(GRID, atlas.world.lands).items() if land == WATER and heights[hex]}
        lakes += (found := list(nx.connected_components(touching(wet))))
        assert all(
            any(rivers[hex] for hex in lake) and len({heights[hex] for hex in lake}) == 1 for lake in found
        )
    lengths = [(1 + max(a.distance(b) for a, b in combinations(lake, 2))) ** 2 / len(lake) for lake in lakes]
    assert len(lakes) >= len(SEEDS) and np.median(lengths) > 2.5, "a round one has about 1.3"


def test_towns_stand_apart_by_water_and_roads_join_those_of_one_landmass(atlases):
    for atlas in atlases:
        lands, rivers = by_hex(GRID, atlas.world.lands), by_hex(GRID, atlas.world.rivers)
        hexes, dry = [town.hex for town in atlas.towns], {hex for hex in lands if lands[hex] != WATER}
        assert len(hexes) > 12 and min(a.distance(b) for a, b in combinations(hexes, 2)) >= 4
        assert not {LANDS[lands[hex]] for hex in hexes} & {"water", "mountains"}
        watered = {hex for hex in dry if rivers[hex] or not dry.issuperset(hex.neighbours())}
        assert len(watered.intersection(hexes)) / len(hexes) > 0.7 > 1.5 * len(watered) / len(dry)
        roads = lines_of(atlas.roads)
        assert dry.issuperset([*roads, *lines_of(atlas.trails)])
        for landmass in nx.connected_components(touching(dry)):
            towns = [hex for hex in hexes if hex in landmass]
            assert all(nx.has_path(roads, towns[0], hex) for hex in towns[1:])


def test_regions_do_not_overlap_cover_most_land_and_hold_their_names(atlases):
    for atlas in atlases:
        lands = by_hex(GRID, atlas.world.lands)
        covers = {
            hex: sum(hex in tract.area for tract in atlas.tracts) for hex in lands if lands[hex] != WATER
        }
        assert max(covers.values()) == 1 and np.mean(list(covers.values())) > 0.75
        assert all(tract.hex in tract.area for tract in atlas.tracts)


def test_names_never_run_out_or_repeat_and_russian_adjectives_agree():
    namer = Namer(Canvas(GRID, GRID, "1", lambda: None))
    names = [
        *(namer.town("mouth") for _ in range(MOST_TOWNS)),
        *(namer.region("swamp") for _ in range(MOST_REGIONS)),
    ]
    russian = {name.ru for name in names}
    assert len({name.en for name in names}) == len(russian) == len(names)
    assert {
        "Волчье Устье",
        "Золотая Губа",
        "Дубовец",
        "Тихие топи",
        "Спящее болото",
        "Драконья трясина",
    } <= russian


def test_one_seed_is_one_world_in_both_languages(new_table):
    signs = {}
    for language in ("en", "ru"):
        table = new_table(grid=Grid(30, 24), ground="")
        table.do(MakeWorld(full_recipe("5", language)))
        markers, labels = table.state.all(Marker), table.state.all(Label)
        names = [*(each.name for each in markers), *(each.text for each in labels)]
        assert all(bool(re.search("[а-я]", name)) == (language == "ru") for name in names)
        assert [region.name for region in table.state.all(NamedRegion)] == [each.text for each in labels]
        signs[language] = [sign.hex for sign in (*markers, *labels)]
    assert signs["en"] == signs["ru"] != []


def test_another_world_takes_the_place_of_the_last_but_not_of_the_gms_work(new_table):
    table = new_table(grid=(grid := Grid(24, 20)), ground="")
    table.do(MakeWorld(full_recipe("5", "en"), stock=True, tables=shipped_tables("en")))
    town = table.state.all(Marker)[0]
    table.do(PutMarker(replace(town, name="Home")))
    table.set_up(FoundKingdom("Valdor", ("economy", "stability"), 50, "#b3392f"))
    table.set_up(AssignHexes(1, (town.hex,)))
    assert table.state.all(HexSite) and cell(table.state, RoadLayer, town.hex)
    table.do(MakeWorld(Recipe("6")))
    state = table.state
    assert [marker.name for marker in state.all(Marker)] == ["Home"]
    assert not (
        state.all(Label) or state.all(NamedRegion) or state.all(HexSite) or state.all(RiverWidthLayer)
    )
    assert [hex for hex in grid.hexes() if cell(state, RoadLayer, hex)] == [town.hex]


def test_an_erased_river_leaves_no_width(new_table):
    table = new_table(grid=(grid := Grid(24, 20)), ground="")
    table.do(MakeWorld(Recipe("5", valleys=True)))
    wide = tuple(hex for hex in grid.hexes() if cell(table.state, RiverWidthLayer, hex))
    table.do(EraseHexes(wide))
    assert wide and not table.state.all(RiverWidthLayer)
