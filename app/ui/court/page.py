"""The court's tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.court.characters_page import characters_page
from app.ui.court.council_page import CouncilPage
from app.ui.court.history_page import HistoryPage
from app.ui.court.money_page import MoneyPage
from app.ui.court.movements_page import MovementsPage
from app.ui.court.orders_page import OrdersPage
from app.ui.court.pieces import has_state
from app.ui.court.state_forms import found_state
from app.ui.court.state_page import StatePage
from app.ui.game import Game
from app.ui.tabbed import TabbedPage
from app.ui.widgets.basics import button, invitation
from app.ui.words import tr

TABS: dict[str, Callable[[Game], QWidget]] = {
    "state": StatePage,
    "characters": characters_page,
    "orders": OrdersPage,
    "council": CouncilPage,
    "money": MoneyPage,
    "movements": MovementsPage,
    "history": HistoryPage,
}


def no_state(game: Game, parent: QWidget) -> QWidget:
    found = button(tr("state.add"), partial(found_state, game, parent), "bank", "primary", "found_state")
    return invitation("bank-outline", tr("state.none"), tr("state.none_hint"), found)


def court_page(game: Game, parent: QWidget) -> TabbedPage:
    return TabbedPage(game, "court", TABS, no_state(game, parent), partial(has_state, game))
