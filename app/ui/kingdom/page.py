"""The kingdom's tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.forecast.page import ForecastPage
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
from app.ui.tabbed import TabbedPage
from app.ui.widgets.basics import button, invitation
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
    "forecast": ForecastPage,
}


def kingdom_page(game: Game, parent: QWidget) -> TabbedPage:
    found = button(tr("command.found"), partial(found_kingdom, game, parent), "crown", "primary")
    empty = invitation("crown-outline", tr("turn.no_kingdom"), tr("realm.found_intro"), found)
    return TabbedPage(game, "kingdom", TABS, empty, lambda: bool(game.kingdom))
