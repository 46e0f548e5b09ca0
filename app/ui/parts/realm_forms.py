"""A realm's name and colour."""

from PySide6.QtWidgets import QWidget

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.controls import Controls
from app.ui.parts.forms import Form
from app.ui.widgets.basics import elided, glyph, icon_button, swatch
from app.ui.widgets.fields import Picker
from rules.core.realms import EditRealm, Realm
from rules.core.state import State

COLOURS = {
    "crimson": "#b3392f",
    "violet": "#5b4b9e",
    "blue": "#24629e",
    "orange": "#c96f14",
    "teal": "#14766e",
    "rose": "#b8407f",
    "green": "#38701f",
    "brown": "#6e4526",
    "slate": "#39434d",
    "gold": "#a88400",
}


def spare_colour(state: State) -> str:
    return min(COLOURS.values(), key=[realm.colour for realm in state.all(Realm)].count)


def _colour_field(form: Form, current: str) -> Picker[str]:
    names = {current: current} | {value: tr(f"colour.{name}") for name, value in COLOURS.items()}
    field = form.pick(tr("realm.colour"), "colour", names.items(), current)
    for index, value in enumerate(names):
        field.setItemIcon(index, swatch(value))
    return field


def edit_realm(game: Game, parent: QWidget) -> None:
    realm = game.state.get(Realm, game.realm)
    form = Form(game, parent, EditRealm)
    name = form.name(realm.name)
    colour = _colour_field(form, realm.colour)
    npc = form.tick(tr("realm.npc"), "npc", realm.npc)
    form.run(lambda: EditRealm(realm.id, name.text(), colour.value(), npc.isChecked()))


def realm_heading(panel: Controls, realm: Realm) -> tuple[QWidget, ...]:
    edit = icon_button("pencil-outline", say(EditRealm.name()), panel.opens(edit_realm), "edit_realm")
    return glyph("shield-crown", realm.colour, 30), elided(realm.name, "title"), edit
