from itertools import pairwise
from random import Random

import pytest

from rules.core.hexes import Hex
from rules.hexmap import graphs

CENTRE = Hex(0, 0)
ROW = [Hex(q, 0) for q in range(6)]


def test_the_frontier_of_a_ring_is_inside_and_out():
    ring = CENTRE.neighbours()
    assert graphs.frontier(ring) == sorted(set(CENTRE.within(2)) - set(ring))


def test_only_a_hex_that_holds_land_together_cuts_any_off():
    assert graphs.cut_points(ROW) == set(ROW[1:-1])
    assert graphs.cut_points(CENTRE.neighbours()) == set()


@pytest.mark.parametrize(
    ("seats", "cut"), [([], ROW[:2]), ([ROW[0]], ROW[3:]), ([ROW[2]], ROW[:2]), ([ROW[2], ROW[1]], ROW[3:])]
)
def test_land_is_cut_off_from_the_first_seat_left_or_the_largest_part(seats, cut):
    assert graphs.cut_off([*ROW, Hex(20, 20)], ROW[2], seats) == cut


@pytest.mark.parametrize("seed", range(10))
def test_the_cheapest_path_costs_what_plain_relaxation_finds(seed):
    random = Random(seed)
    prices = {hex: random.choice((0, 1, 2, 8)) for hex in CENTRE.within(4) if random.random() < 0.7}
    start = min(prices)
    best = {start: 0}
    for _ in prices:
        for here, so_far in list(best.items()):
            for there in prices.keys() & set(here.neighbours()):
                best[there] = min(best.get(there, 999), so_far + prices[there])
    for end in prices:
        path = graphs.cheapest_path(prices, start, end, prices.get)
        assert (sum(map(prices.get, path[1:])) if path else None) == best.get(end)
        assert all(there in here.neighbours() for here, there in pairwise(path))
    assert sorted(best) in graphs.connected_parts(prices)
