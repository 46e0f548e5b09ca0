"""A page of tabs that remembers which is open."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.widgets.basics import styled
from app.ui.widgets.layouts import column


class _Steady(QWidget):
    """The window asks for a page's size after every action, and Qt's own answer would measure every tab."""

    def sizeHint(self) -> QSize:
        return QSize(640, 360)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False


class Invited(_Steady):
    """While `ready` says no, `empty` stands in the page's place."""

    def __init__(self, game: Game, page: QWidget, empty: QWidget, ready: Callable[[], bool]) -> None:
        super().__init__()
        self._stack, self._ready = QStackedLayout(self), ready
        self._stack.addWidget(empty)
        self._stack.addWidget(page)
        game.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._stack.setCurrentIndex(int(self._ready()))


class TabbedPage(_Steady):
    def __init__(self, game: Game, name: str, pages: Mapping[str, QWidget]) -> None:
        super().__init__()
        self.game, self.pages, self._name = game, pages, name
        self._tabs = styled(QTabWidget(), name="tabs")
        for tab, page in pages.items():
            self._tabs.addTab(page, tr(f"tab.{tab}"))
        self.setLayout(column(self._tabs))
        self._follow()
        self._tabs.currentChanged.connect(self._remember)
        game.moved.connect(self._follow)

    def _remember(self, index: int) -> None:
        self.game.view.places[self._name] = list(self.pages)[index]
        self.game.follow_view()

    def _follow(self) -> None:
        tab = self.game.view.places.get(self._name)
        self._tabs.setCurrentIndex(next((index for index, each in enumerate(self.pages) if each == tab), 0))
