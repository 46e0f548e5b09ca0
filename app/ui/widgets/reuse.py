"""Running a panel's `build` again over the widgets that it made before.

While a panel is built, a maker such as `label` or `row` gives back what the same call made last time. A call
is known by the lines of code that led to it and by the widget's name, or, with no name, by its turn in a
loop. So a `build` sets all that may vary, and passes its callbacks to the makers, never to `connect`.
"""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeVar

from PySide6.QtCore import QObject, SignalInstance
from PySide6.QtWidgets import QLayout, QWidget

Q = TypeVar("Q", bound=QObject)


def _within(thing: QObject) -> Iterator[QObject]:
    yield thing
    for each in vars(thing).get("_holds", ()):
        yield from _within(each)


def _take_out(thing: QObject) -> None:
    """Of the layout that it was last put in. A widget in two layouts would keep a stale size in one."""
    layout = vars(thing).pop("_layout", None)
    if layout is not None and isinstance(thing, QWidget):
        layout.removeWidget(thing)
    elif layout is not None:
        layout.removeItem(thing)


def _empty(holder: QObject) -> None:
    if isinstance(holder, QLayout):
        for each in vars(holder).get("_holds", ()):
            if vars(each).get("_layout") is holder:
                _take_out(each)
        while holder.count():
            holder.takeAt(0)


class Made:
    """The widgets and layouts of one panel."""

    building: "Made | None" = None

    def __init__(self) -> None:
        self.shown: set[QObject] = set()
        self.placed: list[QObject] = []
        self._old: dict[Hashable, tuple[object, Any]] = {}
        self._new: dict[Hashable, tuple[object, Any]] = {}
        self._turns: Counter[Hashable] = Counter()

    def forget(self) -> None:
        """The next build makes everything anew."""
        self._old = {}

    def take(self, make: Callable[..., Q], given: tuple[object, ...], name: str) -> Q:
        path, frame = [id(make), name], sys._getframe(2)
        while frame.f_back and frame.f_code is not Made.renew.__code__:
            path += id(frame.f_code), frame.f_lasti
            frame = frame.f_back
        self._turns[call := tuple(path)] += 1
        key = call, self._turns[call]
        old = self._old.get(key)
        self._new[key] = old if old and old[0] == given else (given, make(*given))
        thing: Q = self._new[key][1]
        return thing

    def renew(self, root: QLayout, build: Callable[[], object], tidying: Callable[[], object]) -> None:
        """`build` fills `root`. `tidying` is called before widgets with no place left are removed."""
        outer, Made.building = Made.building, self
        self._turns, self.placed = Counter(), []
        try:
            build()
        finally:
            Made.building = outer
        before, self.shown = self.shown, set(_within(root)) if self.placed else self.shown
        self._old = {key: each for key, each in self._new.items() if each[1] in self.shown}
        for thing in self.placed:
            if isinstance(thing, QWidget) and thing in self.shown:
                thing.show()
        tidying()
        for thing in (before | {thing for _, thing in self._new.values()}) - self.shown:
            _empty(thing)  # a layout that outlived its widgets would crash Qt
            if thing in before:
                if isinstance(thing, QWidget):
                    thing.hide()
                thing.deleteLater()
        self._new = {}


def reused(make: Callable[..., Q], *given: object, name: str = "") -> Q:
    """`make(*given)`, or in a panel, what this call made of equal arguments last time."""
    return Made.building.take(make, given, name) if Made.building else make(*given)


def differs(thing: QObject, *now: object) -> bool:
    """Whether a maker has something new to show. It spares Qt setters that would lay the page out again."""
    before, vars(thing)["_given"] = vars(thing).get("_given"), now
    return before != now


def respond(widget: QWidget, signal: SignalInstance, callback: Callable[[], object]) -> None:
    """Connect a widget's one signal, in the place of what the last build connected."""
    if "_callback" not in vars(widget):
        signal.connect(lambda: vars(widget)["_callback"]())
    vars(widget)["_callback"] = callback


def hold(holder: QObject, things: Iterable[object]) -> None:
    """Say what a layout or a widget is about to be given. A layout is emptied for it."""
    held = [each for each in things if isinstance(each, QObject)]
    if Made.building:
        Made.building.placed += [holder, *held]
        _empty(holder)
        for each in held if isinstance(holder, QLayout) else ():
            _take_out(each)
            vars(each)["_layout"] = holder
        vars(holder)["_holds"] = held
