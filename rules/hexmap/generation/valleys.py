"""The stage that makes rivers wind, join and widen, and lays lakes along their valleys."""

import math
from heapq import heappop, heappush
from itertools import islice

import numpy as np

from rules.hexmap.generation.canvas import Canvas, Field, blurred
from rules.hexmap.generation.lattice import Lattice, framed
from rules.hexmap.generation.relief import Relief
from rules.hexmap.generation.waters import Drainage
from rules.hexmap.records import WIDEST_RIVER

_LEAST_INLAND_SEA = 60  # hexes of the whole map
_MOST_LAKES = 400
_ALONG_RIVERS = 0.55  # of a lake's hexes
_WIDENING = 2.1  # times more water, for each step of a river's width


def without_ponds(canvas: Canvas, relief: Relief) -> Relief:
    """Small hollows under the sea's level dry out: their round lakes belong to no river."""
    lattice = Lattice(canvas.grid)
    rim = np.ones_like(relief.flooded)
    rim[1:-1, 1:-1] = False
    flooded = framed(relief.flooded)
    for pond in lattice.parts(relief.flooded & ~lattice.spread(rim & relief.flooded, relief.flooded)):
        flooded[pond] = len(pond) * canvas.stride * canvas.stride >= _LEAST_INLAND_SEA
    return relief._replace(flooded=lattice.unframed(flooded))


def carved(canvas: Canvas, relief: Relief) -> Field:
    """Ground on which water gathers in a few long valleys before it finds a gap in the coast.

    A valley runs wherever a wave crosses zero. Its floor is rough from hex to hex, so that a river wanders.
    """
    valleys = np.abs(canvas.noise("valleys", 9 + canvas.span / 9, 0.55, most=4))
    stones = canvas.chance("stones", valleys.size).reshape(valleys.shape)
    shore = blurred(relief.flooded.astype(np.float32), 2)
    lip = 1 - blurred(np.pad(np.ones_like(shore), 1), 2)[1:-1, 1:-1]
    slopes = relief.height * 0.22 + relief.mountains * np.float32(0.2) + relief.hills * np.float32(0.05)
    ground = slopes + valleys * 0.3 + stones * 0.065 + shore * 0.16 + lip * 0.6 + 0.1
    return np.where(relief.flooded, 0, ground)


def _dammed(drainage: Drainage, dam: int, floor: Field, free: Field, running: Field, size: int) -> list[int]:
    """Water backs up along the rivers, and then over their lowest banks. A short valley holds none."""
    lake, front = list[int](), [(False, 0.0, dam)]
    while front and len(lake) < size * _ALONG_RIVERS and not front[0][0]:
        lake.append(hex := heappop(front)[2])
        for other in drainage.feeders(hex):
            if free[other]:
                heappush(front, (not running[other], float(floor[other]), other))
    banks = [hex for is_bank, _, hex in sorted(front) if is_bank]
    return (lake + banks)[:size] if len(lake) >= size * _ALONG_RIVERS else []


def valley_lakes(canvas: Canvas, drainage: Drainage, relief: Relief, streams: Field, share: float) -> Field:
    """Over about that share of the land, each apart from the sea and from the others."""
    lattice, land = drainage.lattice, ~relief.flooded
    inland = land & (blurred(relief.flooded.astype(np.float32), 2) == 0)
    free = framed(inland & ~relief.mountains)
    floor = framed(drainage.surface + relief.hills * np.float32(0.04))
    running = framed(streams)
    dams = np.flatnonzero(running & free)
    luck = canvas.chance("dams", 2 * len(dams)).reshape(2, -1)
    lakes, left, count = np.zeros_like(free), int(land.sum() * share), 0
    largest = (5 + math.sqrt(canvas.span) * 1.8) / canvas.stride
    for place in np.argsort(luck[0], kind="stable").tolist():
        if left <= 0 or count == _MOST_LAKES:
            break
        size = 3 + int(largest * (1 + float(luck[1, place])) / 2)
        lake = _dammed(drainage, int(dams[place]), floor, free, running, size) if free[dams[place]] else []
        if len(lake) == size:
            lakes[lake], left, count = True, left - size, count + 1
            drainage.level_out(lake)
            for ring in islice(lattice.rings(np.array(lake), framed(land)), 4):
                free[ring] = False
    return lattice.unframed(lakes)


def river_widths(flow: Field, rivers: Field) -> Field:
    """From 1 at the weakest spring, by the water that passes."""
    running = rivers > 0
    widths, least = running.astype(np.uint8), max(float(flow[running].min(initial=flow.max())), 1)
    for _ in range(1, WIDEST_RIVER):
        least *= _WIDENING
        widths += running & (flow >= least)
    return widths
