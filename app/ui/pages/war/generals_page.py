"""M5 and M6: generals' records, and a morale check with no board."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.phrases import joined
from app.text.words import named_options, say, signed, tr
from app.ui.game import Game
from app.ui.pages.war.battle_forms import general_options
from app.ui.pages.war.few_or_many import few_or_many
from app.ui.parts.breakdown import signed_button
from app.ui.parts.forms import Form, kept, modifier_spin
from app.ui.parts.live import Live
from app.ui.parts.offers import rolling_offer
from app.ui.parts.rolls import roll_prompt
from app.ui.widgets.basics import elided, label, note
from app.ui.widgets.fields import Picker, picker
from app.ui.widgets.layouts import caption, card, row, two_piles
from app.ui.widgets.long_list import ListLine
from app.ui.widgets.portraits import face
from rules.core.people import Laurels, Person, laurels_of
from rules.core.realms import Realm
from rules.morale.checks import QuickCheck, WriteGeneral, general_modifier
from rules.morale.records import Command, FieldCheck


def write_general(game: Game, parent: QWidget, person: Person | None = None) -> None:
    old = person or Person(0, game.realm, "")
    record = laurels_of(game.state, old.id)
    form = Form(game, parent, WriteGeneral)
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
        people.sort(key=lambda each: not state.find(Laurels, each.id))
        add = self.add_button("add_general", write_general) if game.realm else None
        generals = card(
            tr("tab.generals"),
            *few_or_many(self, "listed_general", tr("tab.generals"), people, 10, self._line, self._general),
            corner=add,
            empty=tr("general.none" if game.realm else "general.no_realm"),
        )
        return two_piles([self._quick_check()], [generals], (4, 5))

    def _record(self, person: Person) -> str:
        record = laurels_of(self.game.state, person.id)
        return tr("part.record", wins=record.wins, losses=record.losses)

    def _line(self, person: Person) -> ListLine:
        state = self.game.state
        detail = joined([self._record(person), signed(general_modifier(state, person).value)])
        return ListLine(person.id, say(person.name), detail, "account", state.get(Realm, person.realm).colour)

    def _general(self, person: Person) -> QLayout:
        game, state = self.game, self.game.state
        about = joined([state.get(Realm, person.realm).name, self._record(person)])
        modifier = general_modifier(state, person)
        return row(
            face(state, person, 32),
            caption(elided(say(person.name), "strong"), elided(about, "muted small")),
            signed_button(game, modifier, "medium", f"general_{person.id}"),
            self.edit_button(f"edit_general_{person.id}", write_general, person),
        )

    def _quick_check(self) -> QFrame:
        game, state = self.game, self.game.state

        def pick(name: str, options: list[tuple[int, str]], title: str) -> Picker[int]:
            return picker(options, game.place(name), partial(self.remember, name), name, title)

        general = pick("quick_general", general_options(state), tr("battle.general"))
        realm = pick(
            "quick_realm", [(0, tr("battle.no_realm")), *named_options(state.all(Realm))], tr("general.realm")
        )
        name = "quick_modifier"
        modifier = modifier_spin(game.place(name), name, tr("morale.modifier"), partial(self.remember, name))
        fields = (row((label(each.accessibleName()), 2), (each, 3)) for each in (general, realm, modifier))
        check, last = (
            QuickCheck(Command("", realm.value(), general.value(), modifier.value())),
            state.find(FieldCheck),
        )
        return card(
            tr("general.quick"),
            *fields,
            roll_prompt(game, check.roll(state), titled=False),
            row(*rolling_offer(game, check, "quick_check", say(check.name()), "dice-6", "primary roomy")),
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
