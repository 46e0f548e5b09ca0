"""The warnings at the head of a kingdom's sheet."""

from functools import partial

from PySide6.QtWidgets import QFrame

from app.text.words import percent, say, tr
from app.ui.game import Game
from app.ui.parts.rule_links import rule_link
from app.ui.widgets.basics import button, glyph, tip
from app.ui.widgets.layouts import STRETCH, column, frame, row, sentence
from rules.forecast.warnings import Caution, warnings


def _text(caution: Caution) -> str:
    if caution.odds is None:
        return say(caution.message)
    return tr("warning.with_odds", text=caution.message, odds=percent(caution.odds))


def warnings_card(game: Game) -> QFrame | None:
    lines = [
        sentence(_text(each), rule_link(game, each.rule), sign=glyph("alert-outline", "warn"))
        for each in warnings(game.state, game.kingdom)
    ]
    if not lines:
        return None
    ahead = partial(game.go, "kingdom", tab="forecast")
    more = button(tr("tab.forecast"), ahead, "crystal-ball", name="to_forecast")
    layout = row((column(*lines, spacing=1), 1), column(more, STRETCH), spacing=12, margins=(10, 6, 6, 6))
    return tip(frame(layout, "notice", "warnings"), tr("warning.basis"))
