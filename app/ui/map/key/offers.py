"""What can be added to a hex's key."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.map.key.site_form import add_site
from app.ui.map.key.stocking import roll_site
from app.ui.parts.offers import Offer
from rules.core.hexes import Hex


def key_offers(game: Game, parent: QWidget, hex: Hex) -> Iterator[Offer]:
    yield Offer(
        "add_site", tr("key.add_site"), "book-plus-outline", opens=partial(add_site, game, parent, hex)
    )
    yield Offer("roll_site", tr("action.roll_site"), "dice-d20-outline", opens=partial(roll_site, game, hex))
