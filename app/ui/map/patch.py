"""A part of the map, read once for drawing."""

from PySide6.QtCore import QRectF

from app.ui.map.geometry import Geometry
from rules.core.hexes import Hex
from rules.core.state import State
from rules.hexmap.layers import Layer, window
from rules.hexmap.records import TerrainLayer, terrains_by_code


class Patch:
    def __init__(self, state: State, geometry: Geometry, area: QRectF) -> None:
        self.state = state
        self.geometry = geometry
        self.hexes = list(geometry.hexes_in(area))
        self._low, self._high = geometry.window(area)
        self._layers: dict[Layer, dict[Hex, int]] = {}
        terrains = terrains_by_code(state)
        self.terrain = {hex: terrains[code] for hex, code in self.layer(TerrainLayer).items()}
        self.water = {hex for hex, terrain in self.terrain.items() if terrain.water}

    def layer(self, layer: Layer) -> dict[Hex, int]:
        """The cells that are not zero, in the patch and just outside it."""
        if layer not in self._layers:
            cells = window(self.state, layer, self._low, self._high)
            rs, qs = cells.nonzero()
            hexes = map(Hex, (qs + self._low.q).tolist(), (rs + self._low.r).tolist())
            self._layers[layer] = dict(zip(hexes, cells[rs, qs].tolist(), strict=True))
        return self._layers[layer]

    def within(self, layer: Layer) -> list[tuple[Hex, int]]:
        cells = self.layer(layer)
        return [(hex, cells[hex]) for hex in self.hexes if hex in cells] if cells else []
