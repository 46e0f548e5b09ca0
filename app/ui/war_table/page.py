"""The war table's tabs, for the systems that the campaign plays."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.ui.court.characters_page import characters_page
from app.ui.court.state_page import StatePage
from app.ui.game import Game
from app.ui.tabbed import TabbedPage
from app.ui.war_table.battles_page import BattlesPage
from app.ui.war_table.campaign_page import CampaignPage
from app.ui.war_table.generals_page import GeneralsPage
from app.ui.war_table.law_page import LawPage
from app.ui.war_table.wars_page import WarsPage
from rules.core.systems import plays


def war_table(game: Game) -> TabbedPage:
    """War needs states and commanders, so with no court their sheets are here."""
    tabs: dict[str, Callable[[Game], QWidget]] = {}
    if plays(game.state, "war"):
        tabs |= {"wars": WarsPage, "campaign": CampaignPage}
        if not plays(game.state, "court"):
            tabs |= {"state": StatePage, "characters": characters_page}
    if plays(game.state, "morale"):
        tabs |= {"battles": BattlesPage, "generals": GeneralsPage, "law": LawPage}
    return TabbedPage(game, "war_table", tabs)
