"""How much of the country a kingdom's first claim marks as safe."""

from PySide6.QtWidgets import QCheckBox

from app.text.words import tr
from app.ui.game import Game
from app.ui.widgets.basics import checkbox
from rules.core.hexes import Hex
from rules.hexmap.fog import is_kept_by_hand
from rules.kingdom.settling import SettleHere


def settles_widely(game: Game) -> bool:
    """The GM's choice. Until there is one, fog that is kept by hand is left as it is."""
    return bool(game.view.places.get("settle_widely", not is_kept_by_hand(game.state)))


def settlement(game: Game, hex: Hex) -> SettleHere:
    return SettleHere(game.kingdom, hex) if settles_widely(game) else SettleHere(game.kingdom, hex, reach=0)


def settling_box(game: Game) -> QCheckBox:
    def choose(widely: bool) -> None:
        game.go("map", settle_widely=widely)

    return checkbox(tr("settle.widely"), settles_widely(game), choose, "settle_widely")
