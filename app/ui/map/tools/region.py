"""The tool that selects a part of the map, moves it, and lays down what was copied."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from app.text.words import reason, tr
from app.ui.game import Game
from app.ui.map.canvas.camera import Camera
from app.ui.map.canvas.outlines import paint_outline
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.tools.tool import Spot, Tool
from rules.core.actions import Action, Done, Outcome, Refused
from rules.core.hexes import Hex
from rules.core.state import State
from rules.hexmap.clips import Clip, MoveRegion, PasteClip
from rules.hexmap.regions import Region, step_between

LARGEST_PREVIEW = 20_000  # hexes; a larger region is carried as an outline
_STILL = Hex(0, 0)


class RegionTool(Tool):
    id, icon, key = "region", "select-drag", "S"

    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(game, parent)
        self.region = Region()
        self._start: Spot | None = None  # of the rectangle that is being dragged out
        self._before = Region()  # the selection that the rectangle adds to or takes from
        self._grip: Hex | None = None  # the hex by which the selection or the clip is carried
        self._clip: Clip | None = None
        self._step = _STILL
        self._outcome: Outcome | None = None
        self._preview: State | None = None

    def select(self, region: Region) -> None:
        self._drop()
        self.region = region.on(self.grid)
        self.parent.update()

    def carry(self, clip: Clip, at: Hex) -> None:
        """Hang a clip on the pointer until a click lays it down."""
        self.select(Region())
        self._clip, self._grip = clip, clip.region.middle
        self._bring(at)

    def _drop(self) -> None:
        self._start = self._grip = self._clip = self._outcome = self._preview = None
        self._step = _STILL

    @property
    def _carried(self) -> Region:
        return self._clip.region if self._clip else self.region

    def _action(self) -> Action:
        return PasteClip(self._clip, self._step) if self._clip else MoveRegion(self.region, self._step)

    def _bring(self, hex: Hex) -> None:
        if self._grip is None or (self._outcome and step_between(self._grip, hex) == self._step):
            return
        self._step = step_between(self._grip, hex)
        if self._carried.size <= LARGEST_PREVIEW:
            outcome = self._outcome = self.game.preview(self._action())
            self._preview = self.game.state.after(outcome.changes) if isinstance(outcome, Done) else None

    def _lay(self, again: bool = False) -> None:
        laid = partial(self.select, self._carried.moved(self._step))
        self.game.do(self._action(), then=None if again else laid)

    def point(self, spot: Spot) -> None:
        self._bring(spot.hex)

    def press(self, spot: Spot) -> None:
        if self._clip:
            self._bring(spot.hex)
            self._lay(again=spot.shift)
        elif spot.hex in self.region and not (spot.shift or spot.control):
            self._grip = spot.hex
        else:
            self._start, self._before = spot, self.region if spot.shift or spot.control else Region()
            self.drag(spot)

    def drag(self, spot: Spot) -> None:
        if start := self._start:
            box = Region.rectangle(self.grid, start.hex, spot.hex)
            self.region = self._before - box if start.control else self._before | box

    def release(self) -> None:
        if not self._clip:
            if self._step != _STILL:
                self._lay()
            self._drop()

    def interrupt(self) -> None:
        if not self._clip:
            self._drop()

    def cancel(self) -> bool:
        busy = self._grip is not None or bool(self.region)
        self.select(Region() if self._grip is None else self.region)
        return busy

    def forget(self) -> None:
        self._outcome = self._preview = None
        self.region = self.region.on(self.grid)

    def shown(self) -> State:
        return self._preview or self.game.state

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        return super().highlights(hover, visible) if self._grip is None else []

    def paint(self, painter: QPainter, camera: Camera) -> None:
        paint_outline(painter, camera, self._carried, self._step)

    def advice(self) -> str:
        if self._clip:
            return tr("tool_hint.paste")
        return tr("tool_hint.selection", n=self.region.size) if self.region else super().advice()

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        return (reason(self._outcome.objections[0]), True) if isinstance(self._outcome, Refused) else None
