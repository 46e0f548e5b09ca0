"""Where people would settle, and the roads between them."""

import math
from heapq import heappop, heappush
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from rules.core.hexes import Hex, opposite
from rules.core.messages import Text
from rules.hexmap.annotations import Icon
from rules.hexmap.generation.canvas import Canvas, Field, blurred
from rules.hexmap.generation.lands import LANDS, Land
from rules.hexmap.generation.lattice import Lattice, framed
from rules.hexmap.generation.names import MOST_TOWNS, Namer
from rules.hexmap.records import PRESENT

_HEXES_A_TOWN = 70  # of land
_LIVING = {"plains": 1.0, "forest": 0.55, "hills": 0.5, "swamp": 0.05, "desert": 0.05, "tundra": 0.05}
_TOIL = {"plains": 4, "forest": 7, "desert": 7, "tundra": 7, "hills": 9, "swamp": 20, "mountains": 28}
_BY_ROAD, _FORDING = 2, 6  # in the same measure
_LONG_WAY = 24  # hexes
_SHORT_CUT = 2  # a trail joins near towns that the roads leave this many times farther apart


class Settlement(NamedTuple):
    hex: Hex
    icon: Icon
    name: Text


def _by_land(land: Land, values: dict[str, float] | dict[str, int]) -> Field:
    found: Field = np.array([values.get(each, 0) for each in LANDS], np.float32)[land.lands]
    return found


def _best_apart(canvas: Canvas, worth: Field, count: int, gap: float) -> list[tuple[int, int]]:
    """The rows and columns of the best hexes, each that far from the others. It clears `worth` round them."""
    (x, y), reach, found = canvas.points, int(gap / canvas.stride / 0.8) + 1, list[tuple[int, int]]()
    while len(found) < count and worth.max() > 0:
        row, column = divmod(int(worth.argmax()), canvas.grid.width)
        near = slice(max(row - reach, 0), row + reach + 1), slice(max(column - reach, 0), column + reach + 1)
        east, south = x[near] - x[row, column], y[near] - y[row, column]
        worth[near][east * east + south * south < gap * gap] = 0
        found.append((row, column))
    return found


def settle(canvas: Canvas, land: Land, namer: Namer) -> list[Settlement]:
    """Towns and ports on the best sites, then castles under the mountains, then villages.

    People want fresh water, a harbour and fields round about. Some of the country is left wild.
    """
    lattice, living = Lattice(canvas.grid), _by_land(land, _LIVING)
    river, shore, lakeside = land.rivers > 0, lattice.beside(land.sea), lattice.beside(land.lakes) > 0
    arms = sum((land.rivers >> side & 1 for side in range(6)), np.zeros_like(land.rivers))
    peaks = lattice.beside(land.lands == LANDS.index("mountains"))
    waters = river * (0.5 + land.widths * 0.07) + (arms > 2) * 0.25 + lakeside * 0.35
    harbour = ((shore > 0) & (shore < 4)) * 0.3
    peopled = canvas.noise("people", canvas.span * 0.45, most=2) * 0.55
    luck = canvas.chance("sites", living.size).reshape(living.shape) * 0.12
    worth = living * 0.5 + blurred(living, 3) + waters + harbour + peopled + luck
    worth = np.where(living > 0, np.maximum(worth - 0.55, 0), 0)
    worth[[0, -1]] = worth[:, [0, -1]] = 0

    area = int((living > 0).sum()) * canvas.stride * canvas.stride
    count = min(math.ceil(area / _HEXES_A_TOWN), MOST_TOWNS)
    gap = math.sqrt(area / max(count, 1)) * 0.6
    forts = count // 7
    large = _best_apart(canvas, worth.copy(), math.ceil(count / 4), gap * 2.2)
    passes = np.where((peaks > 1) & (worth > 0), worth * 0.3 + peaks * 0.1 + 1, 0)
    first = np.zeros_like(worth)
    for place, site in enumerate(large):
        first[site] = 9 - place / MOST_TOWNS
    castles = [
        each
        for each in _best_apart(canvas, passes + first, len(large) + forts, gap * 1.3)
        if each not in large
    ]
    for site in castles:
        first[site] = 6
    towns = []
    for site in _best_apart(canvas, worth + first, count, gap):
        sort = "lake" if lakeside[site] else "river" if river[site] else "field"
        sort = ("mouth" if river[site] else "shore") if shore[site] else sort
        icon: Icon = ("port" if shore[site] else "town") if site in large else "village"
        if site in castles:
            icon, sort = "castle", "pass"
        towns.append(Settlement(canvas.grid.hex_at(site[1], site[0]), icon, namer.town(sort)))
    return sorted(towns, key=lambda town: ("town", "port", "castle", "village").index(town.icon))


class _Surveyor:
    """It finds the easiest way between two hexes, and prefers the ways that there are."""

    def __init__(self, canvas: Canvas, land: Land) -> None:
        self.lattice = Lattice(canvas.grid)
        toil = _by_land(land, _TOIL)
        rough = np.maximum(canvas.noise("ruts", 4, most=2) * 5 + 2, 0)  # so that roads bend on level land too
        toil = np.where(toil > 0, toil + rough + (land.rivers > 0) * _FORDING, 0)
        self.toil = framed(toil.astype(np.int32))
        row, column = np.indices((canvas.grid.height, canvas.grid.width), np.int32)
        self._q, self._r = (framed(axis).data for axis in canvas.grid.axial(column, row))
        self.roads, self.trails = (np.zeros(len(self.toil), np.uint8) for _ in range(2))

    def number(self, hex: Hex) -> int:
        column, row = self.lattice.grid.offset(*hex)
        return (row + 1) * (self.lattice.grid.width + 2) + column + 1

    def _way(self, start: int, goal: int) -> list[int]:
        toil, q, r = self.toil.data, self._q, self._r
        # A long way would try too many hexes, so it takes the rest to be rougher, and keeps straighter.
        ahead = _BY_ROAD if abs(q[start] - q[goal]) + abs(r[start] - r[goal]) < _LONG_WAY else _TOIL["forest"]
        spent, came, front = {start: 0}, {start: start}, [(0, start)]
        while (hex := heappop(front)[1]) != goal:
            for other in self.lattice.neighbours(hex):
                if toil[other] and (cost := spent[hex] + toil[other]) < spent.get(other, cost + 1):
                    spent[other], came[other] = cost, hex
                    east, south = q[other] - q[goal], r[other] - r[goal]
                    heappush(front, (cost + ahead * max(abs(east), abs(south), abs(east + south)), other))
        way = [goal]
        while way[-1] != start:
            way.append(came[way[-1]])
        return way

    def join(self, start: int, goal: int, cells: Field) -> None:
        way = self._way(start, goal)
        for here, there in pairwise(way):
            side = self.lattice.neighbours(here).index(there)
            if not self.roads[here] >> side & 1:
                cells[here] |= PRESENT | 1 << side
                cells[there] |= PRESENT | 1 << opposite(side)
        self.toil[way] = _BY_ROAD


def lay_roads(canvas: Canvas, land: Land, towns: list[Settlement]) -> tuple[Field, Field]:
    """The cells of the roads, which join all the towns of a landmass, and of the trails that cut across."""
    surveyor = _Surveyor(canvas, land)
    lattice, numbers = surveyor.lattice, [surveyor.number(town.hex) for town in towns]
    unreached, landmass = surveyor.toil > 0, np.zeros(len(surveyor.toil), np.int32)
    for number in numbers:
        for ring in lattice.rings(np.array([number]), unreached) if unreached[number] else ():
            landmass[ring] = number
    pairs = sorted(
        (towns[one].hex.distance(towns[other].hex), one, other)
        for one, other in combinations(range(len(towns)), 2)
        if landmass[numbers[one]] == landmass[numbers[other]]
    )
    apart = np.where(
        np.eye(len(towns)), 0, np.inf
    )  # by the ways laid so far, as the crow flies between towns
    near = 2 * pairs[min(len(towns), len(pairs)) // 2][0] if pairs else 0
    for cells in (surveyor.roads, surveyor.trails):
        for distance, one, other in pairs:
            known = apart[one, other]
            if (
                known == np.inf
                if cells is surveyor.roads
                else distance <= near and known > distance * _SHORT_CUT
            ):
                canvas.pulse()
                surveyor.join(numbers[one], numbers[other], cells)
                through = apart[:, [one]] + distance + apart[[other]]
                apart = np.minimum(apart, np.minimum(through, through.T))
    return lattice.unframed(surveyor.roads), lattice.unframed(surveyor.trails)
