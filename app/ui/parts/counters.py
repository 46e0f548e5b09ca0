"""The GM's own counters, as a card for any realm's or character's sheet."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.audiences import AudienceField, tell_button
from app.ui.parts.forms import Form
from app.ui.parts.live import Live
from app.ui.parts.offers import removal
from app.ui.widgets.basics import elided, icon_button, label
from app.ui.widgets.fields import Dialog
from app.ui.widgets.layouts import card, column, row
from rules.core.audiences import EVERYONE
from rules.core.people import Person
from rules.core.tallies import RemoveTally, StepTally, Tally, WriteTally, tallies_of


def write_counter(game: Game, parent: QWidget, realm: int, person: int = 0, old: Tally | None = None) -> None:
    form = Form(game, parent, WriteTally, about=old.id if old else (realm, person))
    hint = tr("dialog.for_example", text=tr("counter.example"))
    name = form.name(old.name if old else "", hint)
    value = form.number(tr("ruling.value"), "value", old.value if old else 0)
    audience = AudienceField(form, old.audience if old else EVERYONE)
    if old:
        removal(form, RemoveTally(old.id))
    form.run(
        lambda: WriteTally(
            realm, name.text(), value.value(), audience.secret, person, old.id if old else 0, audience.told
        )
    )


def _line(game: Game, parent: QWidget, tally: Tally) -> QLayout:
    def step(icon: str, by: int) -> QWidget:
        title = tr(f"counter.{icon}", name=tally.name)
        return icon_button(
            icon, title, partial(game.do, StepTally(tally.id, by)), f"counter_{icon}_{tally.id}"
        )

    value = label(say(tally.value), "heading", name=f"counter_{tally.id}")
    value.setAlignment(Qt.AlignmentFlag.AlignCenter)
    value.setMinimumWidth(28)
    edit = partial(write_counter, game, parent, tally.realm, tally.person, tally)
    return row(
        tell_button(game, parent, tally) if tally.secret else None,
        (elided(tally.name), 1),
        step("minus", -1),
        value,
        step("plus", 1),
        icon_button("pencil-outline", tr("dialog.edit"), edit, f"counter_edit_{tally.id}"),
        spacing=2,
    )


def counters_card(game: Game, parent: QWidget, realm: int, person: int = 0) -> QFrame:
    lines = (_line(game, parent, tally) for tally in tallies_of(game.state, realm, person))
    add = icon_button(
        "plus", tr("counter.add"), partial(write_counter, game, parent, realm, person), "add_counter"
    )
    return card(tr("counter.title"), *lines, empty=tr("counter.none"), corner=add, spacing=1)


def show_counters(game: Game, parent: QWidget, person: Person) -> None:
    """For a character who has no sheet to show them on."""
    dialog = Dialog(parent.window(), say(person.name))
    dialog.cancel.hide()
    dialog.extra.addWidget(Live(game, lambda: column(counters_card(game, dialog, person.realm, person.id))))
    dialog.open()
