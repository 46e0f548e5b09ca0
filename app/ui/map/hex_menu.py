"""The menu of a right click on a hex."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.map.hex_offers import gm_offers, realm_offers
from app.ui.map.hex_things import Thing, additions, fog_offers, note_toggles, things_at
from app.ui.map.key.offers import key_offers
from app.ui.map.travel.offers import party_offers
from app.ui.parts.offers import Offer, add_to_menu
from app.ui.widgets import theme
from app.ui.widgets.basics import unmnemonic
from rules.core.hexes import Hex
from rules.hexmap.records import HexNote

WIDEST_NAME = 280  # pixels


def menu_of(game: Game, parent: QWidget, *groups: Iterable[Offer]) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for offers in groups:
        for offer in offers:
            add_to_menu(game, menu, offer)
        menu.addSeparator()
    return menu


def hex_menu(game: Game, parent: QWidget, hex: Hex) -> QMenu:
    groups = (
        offers(game, parent, hex) for offers in (party_offers, realm_offers, key_offers, gm_offers, additions)
    )
    menu, note = menu_of(game, parent, *groups, fog_offers(game, hex)), game.state.find(HexNote, hex)
    written = [
        Thing("text", note.name if part == "name" else tr("hex.notes"), [offer])
        for part, offer in (note_toggles(note) if note else ())
        if note
    ]
    for icon, text, offers in (*written, *things_at(game, parent, hex)):
        if offers:
            title = menu.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, WIDEST_NAME)
            inner = menu.addMenu(theme.icon(icon), unmnemonic(title))
            inner.menuAction().setObjectName(f"about_{offers[0].name.partition('_')[2]}")
            for offer in offers:
                add_to_menu(game, inner, offer)
    return menu
