"""The tools that draw the map."""

from collections.abc import Callable, Iterable
from typing import ClassVar, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.tools.tool import Spot, Tool, improvement_in_hand
from rules.core.actions import Action, Authority, Done, perform
from rules.core.hexes import Hex
from rules.core.state import Campaign, State
from rules.hexmap.edits import EraseHexes, FillTerrain, MarkHexes, PaintTerrain
from rules.hexmap.fog import Fog
from rules.hexmap.records import Mark, owner_of, terrain_id
from rules.hexmap.revealing import PaintFog
from rules.kingdom.grants import AssignHexes, PaintFarms, PaintImprovement

Target = TypeVar("Target")
FOG_ICONS = {Fog.UNKNOWN: "weather-fog", Fog.SEEN: "binoculars", Fog.EXPLORED: "compass-outline"}


class Stroke(Tool, Generic[Target]):
    """A stroke is a preview until the button is released, and then one action."""

    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(game, parent)
        self.targets: list[Target] = []
        self.last: Spot | None = None
        self.adding = True
        self._preview: Campaign | None = None

    def action(self, targets: tuple[Target, ...]) -> Action:
        raise NotImplementedError

    def reach(self, start: Spot, end: Spot) -> list[Target]:
        """What the stroke gains between two places of the pointer."""
        raise NotImplementedError

    def press(self, spot: Spot) -> None:
        self.cancel()
        self.adding = not self.removes or spot.shift == self.game.view.removing
        self.last = spot
        self.drag(spot)

    def drag(self, spot: Spot) -> None:
        if self.last is None:
            return
        gained, self.last = self.reach(self.last, spot), spot
        if gained:
            state = self._preview or self.game.state
            outcome = perform(state, self.action((*self.targets[-1:], *gained)), authority=Authority.SETUP)
            self.targets += gained
            if isinstance(outcome, Done):
                self._preview = state.after(outcome.changes)

    def release(self) -> None:
        targets = tuple(self.targets)
        self.cancel()
        if targets:
            self.game.do(self.action(targets))

    def cancel(self) -> bool:
        was_drawing = self.last is not None
        self.targets, self.last, self._preview = [], None, None
        return was_drawing

    def interrupt(self) -> None:
        self.cancel()

    def forget(self) -> None:
        self.cancel()

    def shown(self) -> State:
        return self._preview or self.game.state


class Brush(Stroke[Hex]):
    uses_brush = True

    def _under(self, hex: Hex) -> list[Hex]:
        return [other for other in hex.within(self.game.view.brush) if self.on_map(other)]

    def reach(self, start: Spot, end: Spot) -> list[Hex]:
        if self.targets and start.hex == end.hex:
            return []
        seen = set(self.targets)
        swept = (hex for centre in start.hex.line_to(end.hex) for hex in self._under(centre))
        return [hex for hex in dict.fromkeys(swept) if hex not in seen]

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        return [Highlight(hex, "cursor") for hex in self._under(hover.hex)] if hover else []


class TerrainBrush(Brush):
    id, icon, key = "brush", "brush", "B"
    uses_terrain = True

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return PaintTerrain(targets, self.game.view.terrain)


class StraightLine(TerrainBrush):
    """From where the button went down to where it is now."""

    id, icon, key = "line", "vector-line", "L"
    _start: Spot

    def press(self, spot: Spot) -> None:
        self._start = spot
        super().press(spot)

    def drag(self, spot: Spot) -> None:
        if self.last and not (self.targets and spot.hex == self.last.hex):
            self.cancel()
            self.last = self._start
            super().drag(spot)


class Eraser(Brush):
    id, icon, key = "eraser", "eraser", "E"

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return EraseHexes(targets)


class Fill(Tool):
    id, icon, key = "fill", "format-color-fill", "G"
    uses_terrain = True

    def press(self, spot: Spot) -> None:
        if self.on_map(spot.hex):
            self.game.do(FillTerrain(spot.hex, self.game.view.terrain))


class Eyedropper(Tool):
    id, icon, key = "eyedropper", "eyedropper-variant", "I"

    def press(self, spot: Spot) -> None:
        if self.on_map(spot.hex):
            self.game.view.terrain = terrain_id(self.game.state, spot.hex)
            self.game.go("map", tool=TerrainBrush.id)


class MarkBrush(Brush):
    mark: ClassVar[Mark]
    removes = True

    def shows_survey(self) -> bool:
        return True

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return MarkHexes(targets, self.mark, self.adding)


class Explored(MarkBrush):
    id, icon, key = "explored", "compass-outline", "X"
    mark = "explored"


class Cleared(MarkBrush):
    id, icon, key = "cleared", "shield-check-outline", "K"
    mark = "cleared"


def fog_in_hand(game: Game) -> Fog:
    return Fog(int(game.view.places.get("fog", Fog.SEEN)))


class FogBrush(Brush):
    id, icon, key = "fog", "weather-fog", "H"
    layer = "fog"
    _lowering = False

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return PaintFog(targets, fog_in_hand(self.game), self._lowering)

    def press(self, spot: Spot) -> None:
        self._lowering = spot.shift
        super().press(spot)

    def advice(self) -> str:
        return tr(f"tool_hint.fog_{fog_in_hand(self.game).name.lower()}")


class Ownership(Brush):
    """The GM gives hexes to the realm in view, whoever held them, or frees that realm's own."""

    id, icon, key = "ownership", "flag-plus-outline", "P"
    layer = "realms"
    removes = True

    @classmethod
    def usable(cls, game: Game) -> bool:
        return super().usable(game) and bool(game.realm)

    def action(self, targets: tuple[Hex, ...]) -> Action:
        if self.adding:
            return AssignHexes(self.game.realm, targets)
        return AssignHexes(
            0, tuple(hex for hex in targets if owner_of(self.game.state, hex) == self.game.realm)
        )


class FarmBrush(Brush):
    id, icon = "farms", "sprout-outline"
    removes = True
    system = "kingdom"

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return PaintFarms(targets, self.adding, with_roads=False)


class ImprovementBrush(FarmBrush):
    id, icon, picks_improvement = "improvements", "hammer-wrench", True

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return PaintImprovement(targets, self.adding, improvement_in_hand(self.game), with_roads=False)
