"""What stands on a hex that the GM can show to the players or keep from them."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from app.render.marker_icons import GLYPHS
from app.render.war_marks import ARM_ICONS
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.map.forms.annotations import edit_annotation, edit_rumour
from app.ui.map.tools.annotations import new_label, new_marker
from app.ui.map.tools.paint import FOG_ICONS
from app.ui.parts.audiences import tell_offer
from app.ui.parts.offers import Offer
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.systems import plays
from rules.hexmap.annotating import SpreadRumour, put_action, remove_action, title_of
from rules.hexmap.annotations import Label, Marker, Rumour
from rules.hexmap.edits import NoteHex
from rules.hexmap.fog import Fog, fog_at, players_realms
from rules.hexmap.records import HexNote, Shown, owner_of
from rules.hexmap.revealing import PaintFog
from rules.war.forces import power
from rules.war.marching import ShowBanner, banner_name
from rules.war.records import Banner


class Thing(NamedTuple):
    icon: str
    text: str
    offers: list[Offer]


def _secrecy(name: str, public: bool, toggle: Action) -> Offer:
    """The icon shows how things stand, and the words what a click does."""
    text, icon = ("map.hide", "eye") if public else ("map.show", "eye-off-outline")
    return Offer(f"toggle_{name}", tr(text), icon, toggle)


def _edit(game: Game, parent: QWidget, thing: Marker | Label | Hex) -> None:
    """A bare hex stands for its rumour."""

    if isinstance(thing, Hex):
        edit_rumour(game, parent, thing)
    else:
        edit_annotation(game, parent, thing)


def _upkeep(
    game: Game, parent: QWidget, name: str, thing: Marker | Label | Hex, remove: Action
) -> list[Offer]:
    return [
        Offer(
            f"edit_{name}",
            f"{tr('dialog.edit')}…",
            "pencil-outline",
            opens=partial(_edit, game, parent, thing),
        ),
        Offer(f"remove_{name}", tr("dialog.remove"), "close", remove),
    ]


def note_toggles(note: HexNote) -> Iterator[tuple[Shown, Offer]]:
    """For the name and for the notes, where the hex has them. Showing the notes also shows the name."""

    def toggle(name: str, public: bool, less: Shown, more: Shown) -> tuple[Shown, Offer]:
        return more, _secrecy(name, public, NoteHex(note.hex, note.name, note.text, less if public else more))

    if note.name:
        yield toggle("name", note.shown != "nothing", "nothing", "name")
    if note.text:
        yield toggle("notes", note.shown == "all", "name" if note.name else "nothing", "all")


def things_at(game: Game, parent: QWidget, hex: Hex) -> Iterator[Thing]:
    state = game.state
    for banner in state.all(Banner) if plays(state, "war") else ():
        if banner.hex == hex:
            force = f"{say(banner_name(state, banner))} · {say(power(state, banner.realm, banner.arm))}"
            toggle = _secrecy(f"banner_{banner.id}", banner.public, ShowBanner(banner.id, not banner.public))
            offers = [toggle, tell_offer(game, parent, banner, f"banner_{banner.id}")]
            yield Thing(ARM_ICONS[banner.arm], force, [] if banner.realm in players_realms(state) else offers)
    written: list[Marker | Label] = [*state.all(Marker), *state.all(Label)]
    for each in written:
        if each.hex == hex:
            name, icon = (
                f"{each.kind}_{each.id}",
                GLYPHS[each.icon] if isinstance(each, Marker) else "format-text",
            )
            toggle = _secrecy(name, each.public, put_action(replace(each, public=not each.public)))
            yield Thing(
                icon,
                say(title_of(each)),
                [
                    toggle,
                    tell_offer(game, parent, each, name),
                    *_upkeep(game, parent, name, each, remove_action(each)),
                ],
            )
    if rumour := state.find(Rumour, hex):
        yield Thing(
            "chat-question-outline", rumour.text, _upkeep(game, parent, "rumour", hex, SpreadRumour(hex, ""))
        )


def additions(game: Game, parent: QWidget, hex: Hex) -> Iterator[Offer]:
    table: tuple[tuple[str, str, Marker | Label | Hex], ...] = (
        ("add_marker", "map-marker-outline", new_marker(game.state, hex)),
        ("add_label", "format-text", new_label(game.state, hex)),
        ("rumour", "chat-question-outline", hex),
    )
    for name, icon, thing in table:
        yield Offer(name, tr(f"hex.{name}"), icon, opens=partial(_edit, game, parent, thing))


def fog_offers(game: Game, hex: Hex) -> Iterator[Offer]:
    """The other two grades. The players' own land has none but explored."""
    if owner_of(game.state, hex) not in players_realms(game.state):
        for grade in Fog:
            if grade != fog_at(game.state, hex):
                name = f"fog_{grade.name.lower()}"
                yield Offer(name, tr(f"hex.{name}"), FOG_ICONS[grade], PaintFog((hex,), grade, lowering=True))
