"""The forms that put something on a hex."""

from typing import get_args

from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import named_options, say, tr, word_options
from app.ui.game import Game
from app.ui.parts.audiences import AudienceField
from app.ui.parts.breakdown import price_button
from app.ui.parts.forms import Form, kept
from app.ui.parts.offers import removal
from app.ui.widgets.basics import checkbox, label, note
from app.ui.widgets.fields import Picker
from app.ui.widgets.layouts import STRETCH, row
from rules.core.actions import Outcome
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.hexmap.edits import NoteHex
from rules.hexmap.records import HexNote, Shown, owner_of
from rules.kingdom.cities import FoundCity, RemoveCity, SizeCity, likely_water, unused_city_name
from rules.kingdom.grants import AssignHexes, PlaceFeature
from rules.kingdom.holdings import city_at
from rules.kingdom.prices import site, site_price
from rules.kingdom.records import BORDERS
from rules.kingdom.ruleset import figures


def edit_note(game: Game, parent: QWidget, hex: Hex) -> None:
    old = game.state.find(HexNote, hex) or HexNote(hex)
    form = Form(game, parent, tr("hex.note_title", hex=hex), about=hex)
    name = form.name(old.name, tr("hex.name_hint"))
    text = form.prose(tr("hex.notes"), "text", old.text)
    options = word_options("note_shown.", get_args(Shown))
    shown: Picker[Shown] = form.pick(tr("hex.players_see"), "shown", options, old.shown)
    form.extra.addWidget(note(tr("hex.shown_hint")))

    def action() -> NoteHex:
        written = text.toPlainText() if text.document().isModified() else old.text
        return NoteHex(hex, name.text(), written, shown.value())

    form.run(action)


def found_city(game: Game, parent: QWidget, realm: int, hex: Hex) -> None:
    state = game.state
    form = Form(game, parent, FoundCity, tr("city.found_intro"), about=hex)
    name = form.name(hint=tr("dialog.for_example", text=unused_city_name(state)))
    water = likely_water(state, hex)
    sides = {border: checkbox(tr(f"border.{border}"), border in water, name=border) for border in BORDERS}
    form.add(tr("city.water_sides"), row(*sides.values(), STRETCH))
    form.watch(*sides.values())

    def terms(_: Outcome) -> QLayout | None:
        if game.setup:
            return None
        price, months = site_price(state, realm, hex), site(state, hex).months
        wait = tr("city.ready_in", n=months) if months else tr("city.ready_now")
        cost = price_button(game, price)
        return row(label(say(price.label)), cost, label(wait, "muted"), STRETCH)

    def visit() -> None:
        if city := city_at(game.state, hex):
            game.view.places["city"] = city.id
            game.select(hex)
            if game.view.tool == "city":  # nothing else is lit this month, as a rule
                game.go(game.view.page, tool="select")

    def action() -> FoundCity:
        return FoundCity(
            realm, hex, name.text(), tuple(side for side, box in sides.items() if box.isChecked())
        )

    form.run(action, visit, terms)


def write_town(game: Game, parent: QWidget, hex: Hex) -> None:
    """A free town, or one of a neighbour that has no sheet. The GM says how large it is."""
    state, realm, old = game.state, owner_of(game.state, hex), city_at(game.state, hex)
    title = say(SizeCity.name()) if old else tr("neighbour.town_title" if realm else "hex.free_town")
    form = Form(game, parent, title, tr("neighbour.town_intro"), about=hex)
    name = form.name(say(old.name) if old else "", tr("dialog.for_example", text=unused_city_name(state)))
    block = figures(state).cities.people_a_block
    stated = old.blocks * block if old else 0
    people = form.number(tr("number.population"), "population", stated, 0)
    people.setSingleStep(block)
    if old:
        removal(form, RemoveCity(realm, old.id))
        form.run(lambda: SizeCity(realm, old.id, people.value(), kept(old.name, name.text())))
    else:
        form.run(lambda: FoundCity(realm, hex, name.text(), likely_water(state, hex), people.value()))


def add_feature(game: Game, parent: QWidget, hex: Hex) -> None:
    rules = figures(game.state)
    form = Form(game, parent, tr("hex.feature_title", hex=hex), tr("hex.feature_intro"), about=hex)
    kinds = {kind.id: kind for kind in rules.features}
    options = [("", tr("dialog.choose")), *named_options(rules.features)]
    kind = form.pick(tr("hex.feature_kind"), "kind", options)
    name = form.name(hint=tr("dialog.optional"))
    buildings = sorted(named_options(rules.cities.buildings), key=lambda pair: pair[1])
    building = form.pick(tr("hex.feature_building"), "building", buildings)
    audience = AudienceField(form)
    form.extra.addWidget(note(tr("audience.hint.feature")))

    def action() -> PlaceFeature:
        building.setEnabled(kind.value() in kinds and kinds[kind.value()].building_percent is not None)
        return PlaceFeature(hex, kind.value(), name.text(), building.value(), audience.secret, audience.told)

    form.run(action)


def transfer(game: Game, parent: QWidget, hex: Hex) -> None:
    form = Form(game, parent, tr("hex.transfer_title", hex=hex), tr("hex.transfer_intro"))
    realms = [(0, tr("hex.nobody")), *named_options(game.state.all(Realm))]
    owner = form.pick(tr("hex.owner"), "owner", realms, owner_of(game.state, hex))
    form.run(lambda: AssignHexes(owner.value(), (hex,)))
