"""The forms of a character's sheet."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from app.render.portraits import portrait_of
from app.text.people import tag_options
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.audiences import AudienceField
from app.ui.parts.forms import Form, kept, modifier_spin
from app.ui.parts.row_list import Fields, RowList
from app.ui.parts.state_forms import value_fields
from app.ui.widgets.basics import checkbox, label, tip
from app.ui.widgets.fields import line_edit, picker
from app.ui.widgets.layouts import STRETCH, column, row
from app.ui.widgets.pictures import choose_picture
from rules.campaign.people import ReplaceCharacter, has_acted
from rules.core.people import Person
from rules.core.refusals import LONGEST_NAME
from rules.court.characters import ANY_TAG, MOST_TRAITS, SetPortrait, WriteCharacter
from rules.court.records import PERSON_FIELDS, Trait
from rules.court.ruleset import scale_of
from rules.court.sheets import sheet_of


def _trait_fields(form: Form, traits: Sequence[Trait]) -> Callable[[], tuple[Trait, ...]]:
    tags, hint = (
        [*tag_options(form.game.state), (ANY_TAG, tr("character.any_tag"))],
        tr("character.trait_hint"),
    )

    def fields(trait: Trait, number: int) -> Fields[Trait]:
        name = line_edit(f"trait_{number}", hint, trait.name, hint, LONGEST_NAME)
        modifier = modifier_spin(trait.modifier, f"modifier_{number}", tr("ruling.value"))
        tag = picker(tags, trait.tag, name=f"tag_{number}", title=tr("orders.tag"))
        secret = checkbox(tr("audience.secret"), trait.secret, name=f"secret_{number}")
        tip(secret, tr("audience.hint.trait"))

        def value() -> Trait:
            return Trait(name.text(), modifier.value(), tag.value(), secret.isChecked(), trait.told)

        return ((name, 1), modifier, (tag, 1), secret), value

    rows = RowList(form, fields, MOST_TRAITS, "drop")
    more = rows.adder(tr("character.add_trait"), Trait("", 2), "flat", "add_trait")
    form.extra.addLayout(
        column(row(label(tr("character.traits"), "strong"), STRETCH, more), rows.lines, spacing=3)
    )
    rows.fill(traits)
    return lambda: tuple(trait for trait in rows.values() if trait.name.strip())


def write_character(game: Game, parent: QWidget, person: Person | None = None) -> None:
    state, old = game.state, person or Person(0, game.realm, "", npc=False)
    sheet = sheet_of(state, person.id) if person else None
    form = Form(game, parent, WriteCharacter, about=old.id)
    form.setMinimumWidth(1040)
    form.extra_beside(620)
    name = form.text(tr("government.name"), "name", say(old.name))
    title = form.text(tr("character.title"), "title", sheet.title if sheet else "", tr("dialog.optional"))
    kinds: list[tuple[tuple[bool, bool | None], str]] = [
        ((False, None), tr("government.player")),
        ((True, None), tr("character.npc")),
        ((True, False), tr("character.servant")),
        ((True, True), tr("character.own_master")),
    ]
    kind = form.pick(
        tr("government.played_by"), "kind", kinds, (old.npc, sheet.own_master if sheet and old.npc else None)
    )
    player = form.text(
        tr("character.player"), "player", sheet.player if sheet else "", tr("character.player_hint")
    )
    audience = AudienceField(form, old.audience)
    biography = form.prose(tr("character.biography"), "biography", sheet.biography if sheet else "")
    biography.setPlaceholderText(tr("column_hint.biography"))
    notes = form.prose(tr("character.notes"), "notes", sheet.notes if sheet else "")
    notes.setPlaceholderText(tr("column_hint.notes"))
    now = {field: getattr(sheet, field) if sheet else scale_of(state, field).start for field in PERSON_FIELDS}
    values = value_fields(form, now)
    traits = _trait_fields(form, sheet.traits if sheet else ())
    form.extra.addStretch(1)

    def action() -> WriteCharacter:
        npc, own_master = kind.value()
        audience.show(npc)
        return WriteCharacter(
            old.realm,
            kept(old.name, name.text()),
            player.text(),
            npc,
            values(),
            traits(),
            own_master,
            old.id,
            audience.value(),
            title.text(),
            biography.toPlainText(),
            notes.toPlainText(),
        )

    form.run(action, lambda: game.go(game.view.page, person=old.id or game.state.all(Person)[-1].id))


def replace_character(game: Game, parent: QWidget, person: Person) -> None:
    form = Form(
        game, parent, ReplaceCharacter, tr("character.succession_intro", name=person.name), about=person.id
    )
    name = form.text(tr("character.newcomer"), "name")
    stays = form.tick(tr("character.stays"), "stays", person.status == "active")
    stays.setEnabled(person.status == "active")
    starts = [(True, tr("character.this_year")), (False, tr("character.next_year"))]
    at_once = form.pick(tr("character.first_turn"), "at_once", starts, not has_acted(game.state, person.id))
    form.run(
        lambda: ReplaceCharacter(person.id, name.text(), stays.isChecked(), at_once.value()),
        lambda: game.go(game.view.page, person=game.state.all(Person)[-1].id),
    )


def choose_portrait(game: Game, parent: QWidget, person: Person) -> None:
    def take(image: QImage) -> None:
        game.do(SetPortrait(person.id, portrait_of(image)))

    choose_picture(parent.window(), say(SetPortrait.name()), game.preferences.folder, take)
