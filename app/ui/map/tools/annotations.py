"""The tools that place, move and remove markers and labels."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtGui import QTransform

from app.render.geometry import Geometry, point
from app.render.signs import Name
from app.text.words import say
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.forms.annotations import edit_annotation
from app.ui.map.tools.tool import Spot, Tool
from rules.core.hexes import Hex
from rules.core.state import Change, State
from rules.hexmap.annotating import put_action, remove_action, title_of
from rules.hexmap.annotations import Label, Marker

Thing = TypeVar("Thing", Marker, Label)
SLACK = 0.15  # radii that the pointer may move in a click on a label


class Annotator(Tool, Generic[Thing]):
    """A click places a new one or opens the one that is there, and a drag moves it."""

    removes = True
    _start: Spot | None = None
    _held: Thing | None = None
    _moved: Thing | None = None

    def under(self, spot: Spot) -> Thing | None:
        raise NotImplementedError

    def new(self, spot: Spot) -> Thing:
        raise NotImplementedError

    def moved(self, thing: Thing, start: Spot, end: Spot) -> Thing:
        raise NotImplementedError

    def press(self, spot: Spot) -> None:
        self.cancel()
        held = self.under(spot)
        if spot.shift == self.game.view.removing:
            self._start, self._held = spot, held
        elif held:
            self.game.do(remove_action(held))

    def drag(self, spot: Spot) -> None:
        if (
            self._start
            and self._held
            and self.on_map((moved := self.moved(self._held, self._start, spot)).hex)
        ):
            self._moved = moved if self._moved or moved != self._held else None

    def release(self) -> None:

        start, held, moved = self._start, self._held, self._moved
        self.cancel()
        if moved:
            self.game.do(put_action(moved))
        elif start and (held or self.on_map(start.hex)):
            edit_annotation(self.game, self.parent, held or self.new(start))

    def interrupt(self) -> None:
        self.cancel()

    def cancel(self) -> bool:
        busy, self._start, self._held, self._moved = self._start is not None, None, None, None
        return busy

    def shown(self) -> State:
        moved, state = self._moved, self.game.state
        return state.after([Change(type(moved), moved.id, self._held, moved)]) if moved else state

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        thing = None if self._start else self.under(hover)
        return (say(title_of(thing)), False) if thing else None


class MarkerTool(Annotator[Marker]):
    id, icon, key = "marker", "map-marker-outline", "N"
    layer = "markers"

    def under(self, spot: Spot) -> Marker | None:
        return next((each for each in reversed(self.game.state.all(Marker)) if each.hex == spot.hex), None)

    def new(self, spot: Spot) -> Marker:
        return new_marker(self.game.state, spot.hex)

    def moved(self, thing: Marker, start: Spot, end: Spot) -> Marker:
        return replace(thing, hex=end.hex)


class LabelTool(Annotator[Label]):
    id, icon, key = "label", "format-text", "J"
    layer = "labels"

    def _centre(self, label: Label) -> complex:
        return Geometry(self.grid).centre(label.hex) + complex(label.east, label.south) / 100

    def _put(self, label: Label, place: complex) -> Label:
        geometry = Geometry(self.grid)
        hex = geometry.hex_at(place)
        nudge = (place - geometry.centre(hex)) * 100
        return replace(label, hex=hex, east=round(nudge.real), south=round(nudge.imag))

    def under(self, spot: Spot) -> Label | None:
        for label in reversed(self.game.state.all(Label)):
            away = (spot.place - self._centre(label)) * 100 / label.size  # in the letters' heights
            if abs(away) < len(label.text) + 1:
                upright = QTransform().rotate(-label.angle).map(point(away * 40))
                if Name(label.text, 40, whole=True).box().contains(upright):
                    return label
        return None

    def new(self, spot: Spot) -> Label:
        return self._put(new_label(self.game.state, spot.hex), spot.place)

    def moved(self, thing: Label, start: Spot, end: Spot) -> Label:
        shift = end.place - start.place
        return self._put(thing, self._centre(thing) + shift) if abs(shift) > SLACK else thing

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        return []


def new_marker(state: State, hex: Hex) -> Marker:
    """It looks like the last one, but is secret until the GM says otherwise."""
    last = state.all(Marker)[-1:]
    return Marker(0, hex, last[0].icon, colour=last[0].colour) if last else Marker(0, hex, "village")


def new_label(state: State, hex: Hex) -> Label:
    last = state.all(Label)[-1:]
    return Label(0, hex, "", size=last[0].size, colour=last[0].colour) if last else Label(0, hex, "")
