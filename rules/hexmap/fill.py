"""Flood fill over whole runs of hexes, fast enough for the largest map."""

import numpy as np

from rules.core.hexes import Hex
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Cells, cell, coordinates, window
from rules.hexmap.records import TerrainLayer


def same_terrain_area(state: State, start: Hex) -> tuple[Hex, Cells]:
    """The connected hexes with the start's terrain, as a window's corner and a mask."""
    grid = state.get(Grid)
    low, high = grid.bounds()
    alike = window(state, TerrainLayer, low, high) == cell(state, TerrainLayer, start)
    alike &= grid.covers(*coordinates(low, high))
    padded = np.pad(alike, 1)  # a rim of zeros ends every run
    stride = padded.shape[1]
    waiting = bytearray(padded.tobytes())
    seeds = [(start.r - low.r + 1) * stride + start.q - low.q + 1]
    while seeds:
        seed = seeds.pop()
        if not waiting[seed]:
            continue
        first, stop = waiting.rfind(0, 0, seed) + 1, waiting.find(0, seed)
        waiting[first:stop] = bytes(stop - first)
        # In axial space the row above touches q and q + 1, and the row below q - 1 and q.
        for begin, end in ((first - stride, stop - stride + 1), (first + stride - 1, stop + stride)):
            while (begin := waiting.find(1, begin, end)) >= 0:
                seeds.append(begin)
                begin = waiting.find(0, begin)
    unreached = np.frombuffer(waiting, np.bool_).reshape(padded.shape)[1:-1, 1:-1]
    return low, alike & ~unreached
