"""A page of tabs that remembers which is open."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from app.ui.game import Game
from app.ui.widgets.basics import styled
from app.ui.widgets.live import Live, scrolling
from app.ui.words import tr


def show_tab(game: Game, page: str, tab: str, **places: int) -> None:
    game.view.places |= places
    game.go(page, tab=tab)


def place(game: Game, name: str) -> int:
    """The id of the record that a page has open, or 0."""
    value = game.view.places.get(name, 0)
    return value if isinstance(value, int) else 0


class TabbedPage(QWidget):
    """While `ready` says no, `empty` stands in the tabs' place."""

    def __init__(
        self,
        game: Game,
        name: str,
        tabs: Mapping[str, Callable[[Game], QWidget]],
        empty: QWidget | None = None,
        ready: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__()
        self.game = game
        self.pages = {tab: make(game) for tab, make in tabs.items()}
        self._name, self._ready = name, ready
        self._tabs = styled(QTabWidget(), name="tabs")
        for tab, page in self.pages.items():
            self._tabs.addTab(scrolling(page) if isinstance(page, Live) else page, tr(f"tab.{tab}"))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._tabs)
        self._stack.addWidget(empty or QWidget())
        self._follow()
        self._tabs.currentChanged.connect(self._remember)
        game.changed.connect(self._follow)
        game.moved.connect(self._follow)

    def sizeHint(self) -> QSize:
        """The window asks after every action, and Qt's own answer would measure every tab."""
        return QSize(640, 360)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False

    def _remember(self, index: int) -> None:
        self.game.view.places[self._name] = list(self.pages)[index]

    def _follow(self) -> None:
        self._stack.setCurrentIndex(int(not self._ready()))
        tab = self.game.view.places.get(self._name)
        self._tabs.setCurrentIndex(next((index for index, each in enumerate(self.pages) if each == tab), 0))
