"""A panel that follows the campaign, and keeps its widgets while it does."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout

from app.ui.game import Game
from app.ui.parts.controls import Controls
from app.ui.widgets.panel import Panel
from rules.core.state import Change
from rules.court.records import Crown


class Live(Controls, Panel):
    """`build` is run again, over the same widgets, when something that it read has changed.

    A hidden panel waits until it is shown. Panels stand side by side, never one inside another.
    """

    def __init__(self, game: Game, build: Callable[[], QLayout] | None = None) -> None:
        super().__init__()
        self.game = game
        self._build = build
        self._unchanged: Callable[[], bool] | None = None
        game.changed.connect(self._notice)
        game.moved.connect(self._renew)

    def ready(self) -> bool:
        """Whether there is anything to build the panel from."""
        return True

    def build(self) -> QLayout:
        assert self._build
        return self._build()

    def _notice(self, changes: Sequence[Change]) -> None:
        """With no changes, a mode is new, or a control that the GM has moved must go back."""
        self._unchanged = self._unchanged if changes else None
        self._renew()

    def refresh(self) -> None:
        self._unchanged = None
        self._renew()

    def remember(self, name: str, value: int) -> None:
        """Keep a choice of the GM's in the view, and show what follows from it."""
        self.game.view.places[name] = value
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._renew()

    def _renew(self) -> None:
        if self.isVisible() and not (self._unchanged and self._unchanged()) and self.ready():
            with self.game.watching() as self._unchanged:
                self.fill(self.build)


class KingdomPanel(Live):
    def ready(self) -> bool:
        return bool(self.game.kingdom)


def has_state(game: Game) -> bool:
    return game.state.find(Crown, game.realm) is not None


class CourtPanel(Live):
    def ready(self) -> bool:
        return has_state(self.game)
