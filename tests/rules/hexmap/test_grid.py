from itertools import pairwise, product

import pytest

from rules.core.hexes import Hex
from rules.hexmap.grid import Grid

LAYOUTS = list(product((False, True), repeat=2))


@pytest.mark.parametrize(
    ("pointy", "odd", "neighbours"),
    [  # of column 2, row 2, an even line: which is pushed down or to the right only in the even layouts
        (False, True, {(2, 1), (2, 3), (1, 1), (1, 2), (3, 1), (3, 2)}),
        (False, False, {(2, 1), (2, 3), (1, 2), (1, 3), (3, 2), (3, 3)}),
        (True, True, {(1, 2), (3, 2), (1, 1), (2, 1), (1, 3), (2, 3)}),
        (True, False, {(1, 2), (3, 2), (2, 1), (3, 1), (2, 3), (3, 3)}),
    ],
)
def test_neighbours_in_each_layout(pointy, odd, neighbours):
    grid = Grid(5, 5, pointy, odd)
    assert {grid.offset(*hex) for hex in grid.hex_at(2, 2).neighbours()} == neighbours


@pytest.mark.parametrize(("pointy", "odd"), LAYOUTS)
@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 6), (6, 1), (5, 4)])
def test_a_grid_holds_its_rectangle_and_a_path_never_leaves_it(width, height, pointy, odd):
    grid = Grid(width, height, pointy, odd)
    hexes = list(grid.hexes())
    assert sorted(grid.offset(*hex) for hex in hexes) == list(product(range(width), range(height)))
    assert {hex for hex in Hex(0, 0).within(15) if hex in grid} == set(hexes)
    qs, rs = zip(*hexes, strict=True)
    assert grid.bounds() == (Hex(min(qs), min(rs)), Hex(max(qs), max(rs)))
    for start, end in product(hexes, repeat=2):
        path = grid.path(start, end)
        assert (path[0], path[-1], len(path)) == (start, end, start.distance(end) + 1)
        assert all(there in here.neighbours() and there in grid for here, there in pairwise(path))


def test_labels_count_from_one_and_widen_with_the_map():
    assert Grid(40, 30).label(Grid(40, 30).hex_at(4, 11)) == "05.12"
    assert Grid(1000, 9).label(Grid(1000, 9).hex_at(999, 0)) == "1000.0001"
