"""M5 and M6: generals' records, and a morale check with no board."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.phrases import joined
from app.text.words import say, signed, tr
from app.ui.game import Game
from app.ui.pages.war.battle_forms import general_options, realm_options
from app.ui.parts.breakdown import amount_button
from app.ui.parts.forms import Form, kept
from app.ui.parts.live import Live
from app.ui.parts.offers import Offer, offer_button, other_dice
from app.ui.parts.rolls import roll_prompt
from app.ui.parts.tabbed import place
from app.ui.widgets.basics import STRETCH, Item, card, column, elided, icon_button, label, note, row
from app.ui.widgets.fields import picker, spin
from app.ui.widgets.portraits import face
from rules.core.people import LARGEST_MODIFIER, Laurels, Person, laurels_of
from rules.core.realms import Realm
from rules.morale.checks import QuickCheck, WriteGeneral, general_modifier
from rules.morale.records import Command, FieldCheck


def write_general(game: Game, parent: QWidget, person: Person | None = None) -> None:
    old = person or Person(0, game.realm, "")
    record = laurels_of(game.state, old.id)
    form = Form(game, parent, say(WriteGeneral.name()))
    name = form.text(tr("government.name"), "name", say(old.name))
    wins = form.number(tr("general.wins"), "wins", record.wins, 0)
    losses = form.number(tr("general.losses"), "losses", record.losses, 0)
    form.run(
        lambda: WriteGeneral(old.realm, kept(old.name, name.text()), wins.value(), losses.value(), old.id)
    )


class GeneralsPage(Live):
    def build(self) -> QLayout:
        game, state = self.game, self.game.state
        people = [
            each
            for each in state.all(Person)
            if each.status == "active" and (each.realm == game.realm or state.find(Laurels, each.id))
        ]
        lines: list[Item] = [
            self._general(each) for each in sorted(people, key=lambda each: not state.find(Laurels, each.id))
        ]
        add = (
            icon_button("plus", tr("dialog.add"), partial(write_general, game, self), "add_general")
            if game.realm
            else None
        )
        generals = card(
            tr("tab.generals"),
            *lines or [note(tr("general.none" if game.realm else "general.no_realm"))],
            corner=add,
        )
        return row(
            (column(self._quick_check(), STRETCH), 4), (column(generals, STRETCH), 5), spacing=10, margins=12
        )

    def _general(self, person: Person) -> QLayout:
        game, state = self.game, self.game.state
        record, modifier = laurels_of(state, person.id), general_modifier(state, person)
        about = joined(
            [state.get(Realm, person.realm).name, tr("part.record", wins=record.wins, losses=record.losses)]
        )
        return row(
            face(state, person, 32),
            (column(elided(say(person.name), "strong"), elided(about, "muted small"), spacing=0), 1),
            amount_button(game, modifier, signed(modifier.value), "medium", f"general_{person.id}"),
            icon_button(
                "pencil-outline",
                tr("dialog.edit"),
                partial(write_general, game, self, person),
                f"edit_general_{person.id}",
            ),
        )

    def _set(self, name: str, value: int) -> None:
        self.game.view.places[name] = value
        self.refresh()

    def _quick_check(self) -> QFrame:
        game, state = self.game, self.game.state
        general = picker(
            general_options(state),
            place(game, "quick_general"),
            partial(self._set, "quick_general"),
            "quick_general",
        )
        realm = picker(
            realm_options(state), place(game, "quick_realm"), partial(self._set, "quick_realm"), "quick_realm"
        )
        modifier = spin(
            place(game, "quick_modifier"),
            -LARGEST_MODIFIER,
            LARGEST_MODIFIER,
            "quick_modifier",
            partial(self._set, "quick_modifier"),
        )
        fields = []
        for key, widget in (
            ("battle.general", general),
            ("general.realm", realm),
            ("morale.modifier", modifier),
        ):
            widget.setAccessibleName(tr(key))
            fields.append(row((label(tr(key)), 2), (widget, 3)))
        check, last = (
            QuickCheck(Command("", realm.value(), general.value(), modifier.value())),
            state.find(FieldCheck),
        )
        return card(
            tr("general.quick"),
            *fields,
            roll_prompt(game, check.roll(state), titled=False),
            row(
                (
                    offer_button(
                        game, Offer("quick_check", say(check.name()), "dice-6", check), "primary roomy"
                    ),
                    1,
                ),
                other_dice(game, check, "quick_check"),
            ),
            label(
                tr("general.holds" if last.passed else "general.fails"),
                f"title {'good' if last.passed else 'bad'}",
                wrap=True,
                name="held",
            )
            if last
            else None,
            note(tr("general.check_number", number=last.number, line=last.line)) if last else None,
            spacing=8,
        )
