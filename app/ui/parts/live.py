"""A panel that is built afresh from the campaign whenever that changes."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from app.ui.game import Game
from app.ui.widgets.basics import column
from rules.core.records import Record
from rules.core.state import Change
from rules.hexmap.records import EdgeRiverLayer, RiverLayer, SurveyLayer, TerrainLayer, TrailLayer

SCENERY: frozenset[type[Record]] = frozenset(
    {TerrainLayer, SurveyLayer, RiverLayer, EdgeRiverLayer, TrailLayer}
)


class Live(QWidget):
    """A hidden panel waits until it is shown. The keyboard's focus stays on the widget of the same name.

    Widgets are slow to make. A large panel should name its `facts`, or be made of `Section`s.
    """

    ignores = SCENERY  # changes of only these kinds leave the panel as it is

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._body: QWidget | None = None
        self._stale = True
        self._shown: object = None
        self._of_past = False
        self._box = column()
        self.setLayout(self._box)
        game.changed.connect(self._notice)

    def ready(self) -> bool:
        """Whether there is anything to build the panel from."""
        return bool(self.game.kingdom)

    def build(self) -> QLayout:
        raise NotImplementedError

    def facts(self) -> object:
        """All that `build` reads. While it stays equal the widgets are kept; None always builds anew."""
        return None

    def _notice(self, changes: Sequence[Change]) -> None:
        past = self.game.past is not None
        if past != self._of_past or (past and not changes):  # a control that was moved in the past goes back
            self.refresh()
        elif not changes or any(change.kind not in self.ignores for change in changes):
            self._renew()

    def refresh(self) -> None:
        self._shown = None
        self._renew()

    def _renew(self) -> None:
        self._stale = not self.isVisible() or not self.ready()
        if self._stale:
            return
        facts, game = self.facts(), self.game
        shown = None if facts is None else (facts, game.realm, game.setup, game.preferences.typed_dice)
        if shown is not None and shown == self._shown:
            return
        self._shown, self._of_past = shown, bool(game.past)
        focus = self.window().focusWidget()  # which stays its own while a dialog is open
        focused = focus.objectName() if focus and self.isAncestorOf(focus) else None
        old, self._body = self._body, QWidget(self)
        self._body.setLayout(self.build())
        if old:
            if focused is not None:
                self.setFocus()  # or Qt would pass it on to whatever comes next
            self._box.removeWidget(old)
            old.hide()
            old.deleteLater()
        self._box.addWidget(self._body)
        self._body.show()
        if focused and (same := self._body.findChild(QWidget, focused)):
            same.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        """Qt shows a panel's parts before the panel, so they wait for it: it may no longer want them."""
        outer = self.parentWidget()
        while outer and not isinstance(outer, Live):
            outer = outer.parentWidget()
        if isinstance(outer, Live) and outer._stale:
            return
        for panel in (self, *self.findChildren(Live)):
            if panel._stale:
                panel._renew()


class Section(Live):
    """A part of a page that is built again only when its own facts change."""

    def __init__(
        self, game: Game, facts: Callable[[], object], build: Callable[[], QWidget | QLayout]
    ) -> None:
        super().__init__(game)
        self._facts, self._build = facts, build

    def facts(self) -> object:
        return self._facts()

    def build(self) -> QLayout:
        return column(self._build())
