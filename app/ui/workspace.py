"""The window's contents while a campaign is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from app.ui.game import Game
from app.ui.header import PAGES, Header
from app.ui.journal.lines import JournalList
from app.ui.journal.page import ChroniclePage
from app.ui.journal.report_strip import ReportStrip
from app.ui.kingdom.figures_strip import FiguresStrip
from app.ui.kingdom.page import KingdomPage
from app.ui.kingdom.realm_forms import set_phase
from app.ui.kingdom.sheet_page import type_totals
from app.ui.kingdom.turn_panel import TurnPanel
from app.ui.map.hex_card import HexCard
from app.ui.map.page import MapPage
from app.ui.map.realm_tools import Lose
from app.ui.map.tool import Select
from app.ui.widgets.basics import button, column, frame, glyph, label, row
from app.ui.widgets.live import scrolling
from app.ui.widgets.rolls import ask
from app.ui.words import tr
from rules.core.actions import Asked
from rules.core.journal import Entry
from rules.kingdom.turn import loss_is_due

SIDE_WIDTH = 350


class Workspace(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.map_page = MapPage(game)
        self.turn = TurnPanel(game)
        self._pages = QStackedWidget()
        for page in (self.map_page, KingdomPage(game), ChroniclePage(game)):
            self._pages.addWidget(page)
        self._card = scrolling(HexCard(game))
        self._recent = JournalList(game, self._recent_lines, wide=False)
        side = frame(column(self.turn, (self._card, 1), (self._recent, 1), spacing=8, margins=8))
        side.setMinimumWidth(SIDE_WIDTH)
        self._splitter = QSplitter()
        self._splitter.addWidget(self._pages)
        self._splitter.addWidget(side)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([1000, SIDE_WIDTH])
        self._splitter.restoreState(game.preferences.layout("splitter"))
        self._splitter.setChildrenCollapsible(False)
        self._splitter.setHandleWidth(1)
        self._splitter.splitterMoved.connect(self._remember_layout)
        self._setup, self._setup_buttons = self._setup_banner()
        strips = (Header(game), FiguresStrip(game), self._setup)
        self.setLayout(column(*strips, (self._splitter, 1), ReportStrip(game), spacing=0))
        self.setFocusProxy(self.map_page)
        self._loss_due = False
        game.moved.connect(self._show_page)
        game.changed.connect(self._follow_turn)
        game.asked.connect(self._ask)
        self._follow_turn()
        self._show_page()

    def go_on(self) -> None:
        """What the Enter key does."""
        self.turn.go_on()

    def _setup_banner(self) -> tuple[QWidget, list[QWidget]]:
        game = self.game
        buttons: list[QWidget] = [
            button(
                tr("setup.paint"),
                partial(game.go, "map", tool="ownership"),
                "flag-plus-outline",
                name="setup_paint",
            ),
            button(tr("setup.totals"), partial(type_totals, game, self), "gavel", name="setup_totals"),
            button(tr("command.set_phase"), partial(set_phase, game, self), name="setup_phase"),
        ]
        done = button(tr("setup.done"), partial(game.set_setup, False), "check", "primary", "setup_done")
        text = label(tr("setup.hint"), "small", wrap=True)
        return frame(
            row(glyph("tools", "warn"), (text, 1), *buttons, done, margins=(12, 3, 8, 3)), "notice"
        ), buttons

    def _recent_lines(self, most: int, before: int | None) -> list[tuple[int, Entry]]:
        return self.game.entries(most, realm=self.game.realm, secrets=False, before=before)

    def _remember_layout(self) -> None:
        self.game.preferences.set("splitter", self._splitter.saveState())

    def _ask(self, asked: Asked, answer: Callable[[int], None]) -> None:
        ask(self.game, self.window(), asked, answer)

    def _show_page(self) -> None:
        page = self.game.view.page
        self._pages.setCurrentIndex(PAGES.index(page))
        self._card.setHidden(page != "map")
        self._recent.setHidden(page == "map")

    def _follow_turn(self) -> None:
        """When a hex must be given up, the map comes forward with the tool for choosing it."""
        game = self.game
        self._setup.setHidden(not game.setup)
        for widget in self._setup_buttons:
            widget.setEnabled(bool(game.kingdom))
        was_due, self._loss_due = self._loss_due, bool(game.kingdom) and loss_is_due(game.state, game.kingdom)
        if self._loss_due and not was_due:
            game.go("map", tool=Lose.id)
        elif game.view.tool == Lose.id and not self._loss_due:
            game.go(game.view.page, tool=Select.id)
