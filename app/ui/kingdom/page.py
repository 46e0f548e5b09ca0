"""The kingdom's tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from app.ui.game import Game
from app.ui.kingdom.charts_page import ChartsPage
from app.ui.kingdom.cities_page import CitiesPage
from app.ui.kingdom.edicts_page import EdictsPage
from app.ui.kingdom.events_page import EventsPage
from app.ui.kingdom.government_page import GovernmentPage
from app.ui.kingdom.realm_forms import found_kingdom
from app.ui.kingdom.realms_page import RealmsPage
from app.ui.kingdom.sheet_page import SheetPage
from app.ui.kingdom.treasury_page import TreasuryPage
from app.ui.widgets.basics import button, invitation, styled
from app.ui.widgets.live import Live, scrolling
from app.ui.words import tr

TABS: dict[str, Callable[[Game], QWidget]] = {
    "sheet": SheetPage,
    "government": GovernmentPage,
    "cities": CitiesPage,
    "edicts": EdictsPage,
    "treasury": TreasuryPage,
    "events": EventsPage,
    "realms": RealmsPage,
    "charts": ChartsPage,
}


class KingdomPage(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._tabs = styled(QTabWidget(), name="tabs")
        for name, make in TABS.items():
            page = make(game)
            self._tabs.addTab(scrolling(page) if isinstance(page, Live) else page, tr(f"tab.{name}"))
        found = button(tr("command.found"), partial(found_kingdom, game, self), "crown", "primary")
        self._stack = QStackedLayout(self)
        self._stack.addWidget(
            invitation("crown-outline", tr("turn.no_kingdom"), tr("realm.found_intro"), found)
        )
        self._stack.addWidget(self._tabs)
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
        self.game.view.tab = list(TABS)[index]

    def _follow(self) -> None:
        self._stack.setCurrentIndex(int(bool(self.game.kingdom)))
        self._tabs.setCurrentIndex(list(TABS).index(self.game.view.tab))
