"""Ways across the map. Each is looked for near the straight line, so the map's size does not matter."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rules.core.hexes import Hex
from rules.core.state import State
from rules.hexmap import graphs
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Cells, cell, coordinates, window
from rules.hexmap.records import RoadLayer, TerrainLayer, terrains_by_code

Going: TypeAlias = Literal["land", "water", "road", "any"]
DETOUR = 12  # how much longer than the straight line a way is first looked for
ROUNDABOUT = 60  # and the length up to which it is looked for after that
FARTHEST_ROUTE = 100  # hexes as the crow flies; beyond that the ruler gives only the distance
_OUTWEIGHS = 10**9  # any sum of a lesser preference along a way


def _passable(state: State, going: Going, low: Hex, high: Hex) -> Cells:
    if going == "road":
        return window(state, RoadLayer, low, high) > 0
    waters = [code for code, terrain in terrains_by_code(state).items() if terrain.water and going != "any"]
    return np.isin(window(state, TerrainLayer, low, high), waters, invert=going != "water")


def _near(state: State, start: Hex, goal: Hex, going: Going, longest: int) -> list[Hex]:
    """The passable hexes through which a way of that length could run."""
    slack = (longest - start.distance(goal) + 1) // 2
    low = Hex(min(start.q, goal.q) - slack, min(start.r, goal.r) - slack)
    high = Hex(max(start.q, goal.q) + slack, max(start.r, goal.r) + slack)
    q, r = coordinates(low, high)
    doubled = sum(abs(q - end.q) + abs(r - end.r) + abs(q - end.q + r - end.r) for end in (start, goal))
    near = (doubled <= 2 * longest) & state.get(Grid).covers(q, r) & _passable(state, going, low, high)
    rs, qs = near.nonzero()
    return list(map(Hex, (qs + low.q).tolist(), (rs + low.r).tolist()))


def shortest_way(state: State, start: Hex, goal: Hex, going: Going) -> list[Hex]:
    """Empty if there is none. Its two ends may be of any kind.

    Of the ways of one length it has the most road, and of those it keeps nearest to the straight line.
    """

    def price(hex: Hex) -> int:
        aside = (hex.q - start.q) * (goal.r - start.r) - (hex.r - start.r) * (goal.q - start.q)
        return _OUTWEIGHS * (_OUTWEIGHS - bool(cell(state, RoadLayer, hex))) + abs(aside)

    first = start.distance(goal) + DETOUR
    for longest in sorted({first, max(first, ROUNDABOUT)}):
        hexes = {start, goal, *_near(state, start, goal, going, longest)}
        path = graphs.cheapest_path(hexes, start, goal, price)
        if 0 < len(path) <= longest + 1:  # a winding one may have a rival further out
            break
    return path


def quickest_way(
    state: State, start: Hex, goal: Hex, going: Going, hours: Callable[[Hex, Hex], int]
) -> list[Hex]:
    """The same for steps that take their own times. Of equally quick ways it is the straightest."""

    def price(here: Hex, there: Hex) -> int:
        aside = (there.q - start.q) * (goal.r - start.r) - (there.r - start.r) * (goal.q - start.q)
        return (hours(here, there) * _OUTWEIGHS + 1) * _OUTWEIGHS + abs(aside)

    first = start.distance(goal) + DETOUR
    for longest in (first, first + ROUNDABOUT):
        hexes = {start, goal, *_near(state, start, goal, going, longest)}
        if path := graphs.quickest_path(hexes, start, goal, price):
            break
    return path


class Routes(NamedTuple):
    """What the ruler finds. A way is empty if there is none."""

    over_land: list[Hex]
    by_road: list[Hex]


def routes(state: State, start: Hex, goal: Hex) -> Routes:
    def way(going: Going) -> list[Hex]:
        possible = all(_passable(state, going, end, end).all() for end in (start, goal))
        return shortest_way(state, start, goal, going) if possible else []

    return Routes(way("land"), way("road")) if start.distance(goal) <= FARTHEST_ROUTE else Routes([], [])
