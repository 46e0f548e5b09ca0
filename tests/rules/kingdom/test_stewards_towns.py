"""K28: where the steward founds towns, and the roads between them."""

from itertools import product

from rules.hexmap.edits import MarkHexes
from rules.hexmap.grid import Grid
from rules.kingdom.construction import Build
from rules.kingdom.holdings import cities_of, road_networks
from rules.kingdom.records import Lot
from tests.rules.kingdom.test_steward import RIVAL, advance, purchases, ruled


def on_edge(state, hex):
    return not all(other in state.get(Grid) for other in hex.neighbours())


def row_of(table, row, columns):
    return [table.state.get(Grid).hex_at(column, row) for column in columns]


def test_towns_are_joined_within_the_months_limits_even_on_land_that_is_cut_off(table):
    near, far = row_of(table, 1, range(1, 6)), row_of(table, 6, range(1, 4))
    crown = ruled(table, "build", hexes=near + far, treasury=300, stability=99)
    for town in (near[0], near[-1], far[0], far[-1]):
        crown.add_city(town)
    table.do(MarkHexes(tuple(table.state.get(Grid).hexes()), "cleared", False))
    months = advance(table, 8)
    assert [[deed for deed, _ in purchases(month)].count("deed.road") for month in months] == [1] * 8
    assert road_networks(table.state, crown.id) == [sorted(near), sorted(far)]


def test_the_road_to_a_town_comes_before_the_farms(table):
    crown = ruled(table, "build", size=37, treasury=900, stability=99)
    towns = [crown.land[0], crown.land[-1], crown.land[19]]
    for town in towns:
        crown.add_city(town)
    advance(table, 3)
    assert any(set(towns) <= set(network) for network in road_networks(table.state, crown.id))


def test_no_town_is_founded_on_the_maps_edge(table):
    grid = table.state.get(Grid)
    crown = ruled(table, hexes=[grid.hex_at(*at) for at in product(range(5), range(4))], treasury=900)
    crown.add_city(grid.hex_at(3, 3))
    for x, y in product((0, 2, 4), repeat=2):
        table.set_up(Build(crown.id, 1, 0, Lot("castle", x, y)))
    advance(table, 1)
    assert [on_edge(table.state, city.hex) for city in cities_of(table.state, crown.id)] == [False, False]


def test_a_rival_begins_inland(table):
    table.do(RIVAL)
    advance(table, 1)
    (city,) = cities_of(table.state, 1)
    assert not on_edge(table.state, city.hex)


def test_a_kingdom_with_only_the_edge_still_gets_its_first_city(table):
    crown = ruled(table, "save", hexes=row_of(table, 0, range(3)), treasury=90)
    advance(table, 1)
    assert len(cities_of(table.state, crown.id)) == 1
