"""A layer as the rectangle that map files hold, indexed [row, column]."""

import numpy as np

from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Cells, Layer, window


def window_index(grid: Grid) -> tuple[Cells, Cells]:
    """Where each cell of the rectangle lies in the axial window of the whole map."""
    low, _ = grid.bounds()
    columns, rows = np.arange(grid.width, dtype=np.int32), np.arange(grid.height, dtype=np.int32)
    q, r = grid.axial(columns[np.newaxis, :], rows[:, np.newaxis])
    return r - low.r, q - low.q


def rectangle(state: State, layer: Layer) -> Cells:
    grid = state.get(Grid)
    if not state.all(layer):
        return np.zeros((grid.height, grid.width), layer.dtype())
    return window(state, layer, *grid.bounds())[window_index(grid)]
