"""Small parts of the court's sheets: gauges, pips, portraits and lines."""

from app.ui.game import Game
from app.ui.parts.live import Live
from rules.court.records import Crown


def has_state(game: Game) -> bool:
    return game.state.find(Crown, game.realm) is not None


class CourtPanel(Live):
    def ready(self) -> bool:
        return has_state(self.game)
