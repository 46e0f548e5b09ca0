"""The war table's tabs, for the systems that the campaign plays."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from app.ui.court.characters_page import characters_page
from app.ui.court.page import no_state
from app.ui.court.pieces import has_state
from app.ui.court.state_page import StatePage
from app.ui.game import Game
from app.ui.tabbed import TabbedPage
from app.ui.war_table.battles_page import BattlesPage
from app.ui.war_table.campaign_page import CampaignPage
from app.ui.war_table.generals_page import GeneralsPage
from app.ui.war_table.law_page import LawPage
from app.ui.war_table.wars_page import WarsPage
from app.ui.widgets.live import scrolling
from rules.core.systems import plays


class _Sheets(QStackedWidget):
    """One of the court's pages, or, while the realm in view has no state, the way to give it one."""

    def __init__(self, make: Callable[[Game], QWidget], game: Game) -> None:
        super().__init__()
        self.game = game
        self.addWidget(no_state(game, self))
        self.addWidget(make(game))
        game.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setCurrentIndex(int(has_state(self.game)))


def war_table(game: Game) -> TabbedPage:
    """War needs states and commanders, so with no court their sheets are here."""
    tabs: dict[str, Callable[[Game], QWidget]] = {}
    if plays(game.state, "war"):
        tabs |= {"wars": WarsPage, "campaign": CampaignPage}
        if not plays(game.state, "court"):
            tabs |= {
                "state": partial(_Sheets, lambda game: scrolling(StatePage(game))),
                "characters": partial(_Sheets, characters_page),
            }
    if plays(game.state, "morale"):
        tabs |= {"battles": BattlesPage, "generals": GeneralsPage, "law": LawPage}
    return TabbedPage(game, "war_table", tabs)
