"""The roster, and one character's sheet."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.people import tag_options
from app.text.phrases import joined
from app.text.words import say, signed, tr
from app.ui.game import Game
from app.ui.pages.court import character_forms as forms
from app.ui.pages.court.gauges import Pips, alarms, gauge
from app.ui.pages.court.money_forms import pay, repay
from app.ui.pages.court.order_form import give_order
from app.ui.parts.audiences import tell_button, trait_button
from app.ui.parts.chosen import chosen_person, roster_of
from app.ui.parts.counters import counters_card
from app.ui.parts.forum import copy_character
from app.ui.parts.live import CourtPanel
from app.ui.widgets.basics import button, choice_button, elided, glyph, icon_button, label, narrow, note, tip
from app.ui.widgets.layouts import (
    STRETCH,
    Item,
    across,
    caption,
    card,
    column,
    fact,
    frame,
    holding,
    pile,
    row,
    scrolling,
    whole_page,
)
from app.ui.widgets.portraits import face
from app.ui.widgets.reuse import reused
from rules.campaign.people import ReplaceCharacter, SetStatus
from rules.core.people import Laurels, Person, Status
from rules.core.state import State
from rules.core.systems import plays
from rules.court.characters import ANY_TAG, SetPortrait
from rules.court.planning import time_promised
from rules.court.purses import Purse
from rules.court.records import Portrait
from rules.court.ruleset import STANDINGS, figures
from rules.court.sheets import orders_of, sheet_of, titles_of, warnings
from rules.kingdom.offices import office_of
from rules.kingdom.records import Government

_FATES: tuple[tuple[Status, str, str, str], ...] = (
    ("retired", "character.retire", "exit-run", "retire"),
    ("dead", "character.die", "grave-stone", "die_now"),
    ("active", "character.revive", "gavel", "revive"),
)


def pips(state: State, person: Person, size: int = 9) -> Pips:
    return reused(
        Pips, sheet_of(state, person.id).time, time_promised(state, person), figures(state).actions.time, size
    )


def _who(state: State, person: Person) -> str:
    if person.status != "active":
        return tr(f"status.{person.status}")
    return sheet_of(state, person.id).player or tr("government.npc" if person.npc else "government.player")


class _Roster(CourtPanel):
    def _line(self, person: Person, chosen: bool) -> QWidget:
        state = self.game.state
        waiting = len(orders_of(state, person))
        marks = row(
            tip(glyph("eye-off-outline", size=14), tr("audience.secret")) if person.secret else None,
            (elided(_who(state, person), "muted small"), 1),
            tip(label(tr("character.open_orders", n=waiting), "warn small"), tr("orders.open"))
            if waiting
            else None,
            pips(state, person) if person.status == "active" else None,
        )
        name, choose = say(person.name), partial(self.game.go, self.game.view.page, person=person.id)
        line = choice_button("", chosen, choose, "flat", f"person_{person.id}", name)
        line.setFixedHeight(46)
        words = column(elided(name, "strong"), marks, spacing=0)
        return holding(line, row(face(state, person, 34), (words, 1), margins=4))

    def build(self) -> QLayout:
        game, chosen = self.game, chosen_person(self.game)
        add = button(
            tr("government.add_person"), self.opens(forms.write_character), "plus", name="add_character"
        )
        return column(
            add,
            *(self._line(person, person == chosen) for person in roster_of(game)),
            STRETCH,
            spacing=2,
            margins=(12, 12, 2, 8),
        )


class _Sheet(CourtPanel):
    def build(self) -> QLayout:
        person = chosen_person(self.game)
        if person is None:
            return whole_page(
                card(tr("character.none"), label(tr("character.none_hint"), "muted", wrap=True))
            )
        state, sheet = self.game.state, sheet_of(self.game.state, person.id)
        standing = across(2, (gauge(state, field, getattr(sheet, field)) for field in STANDINGS), (20, -1))
        return pile(
            self._heading(person),
            *alarms(warnings(state, sheet)),
            card(tr("character.standing"), standing),
            row((self._traits(person), 1), (self._means(person), 1), spacing=10),
            counters_card(self.game, self, person.realm, person.id),
            row(*self._fate(person), STRETCH),
            margins=(6, 12, 12, 12),
        )

    def _heading(self, person: Person) -> QFrame:
        game, state = self.game, self.game.state
        titles = [say(title) for title in titles_of(state, person)]
        if state.find(Government, person.realm) and (office := office_of(state, person)):
            titles.append(tr("character.in_kingdom", office=office.name))
        if record := state.find(Laurels, person.id):
            titles.append(tr("part.record", wins=record.wins, losses=record.losses))
        clear = icon_button(
            "image-remove",
            tr("character.no_portrait"),
            partial(game.do, SetPortrait(person.id, b"")),
            "clear_portrait",
        )
        title = row(
            (elided(say(person.name), "title"), 1),
            tell_button(game, self, person) if person.npc else None,
            self.edit_button("edit_character", forms.write_character, person),
            icon_button(
                "image-outline",
                say(SetPortrait.name()),
                self.opens(forms.choose_portrait, person),
                "portrait",
            ),
            clear if state.find(Portrait, person.id) else None,
            self.copy_button("copy_character", copy_character, person),
            spacing=0,
        )
        order = button(
            tr("orders.give"), self.opens(give_order, person=person.id), "feather", "primary", "order"
        )
        time = (
            row(
                label(tr("field.time")),
                pips(state, person, 15),
                STRETCH,
                order if plays(state, "court") else None,
            )
            if person.status == "active"
            else None
        )
        about = column(
            title,
            label(joined([_who(state, person), *titles]), "muted", wrap=True, name="titles"),
            STRETCH,
            time,
            spacing=2,
        )
        return frame(row(face(state, person, 104), (about, 1), spacing=14, margins=12), "card")

    def _traits(self, person: Person) -> QFrame:
        state = self.game.state
        tags = dict(tag_options(state)) | {ANY_TAG: tr("character.any_tag"), "": ""}
        lines: list[Item] = [
            row(
                label(signed(trait.modifier), f"heading {'good' if trait.modifier > 0 else 'bad'}"),
                caption(elided(trait.name), elided(tags.get(trait.tag, ""), "muted small")),
                trait_button(self.game, self, person.id, trait, index),
                spacing=10,
            )
            for index, trait in enumerate(sheet_of(state, person.id).traits)
        ]
        corner = self.edit_button("edit_traits", forms.write_character, person)
        return card(tr("character.traits"), *lines, empty=tr("character.no_traits"), corner=corner)

    def _means(self, person: Person) -> QFrame:
        game, sheet = self.game, sheet_of(self.game.state, person.id)
        purse = Purse(person.realm, person.id)
        orders = orders_of(game.state, person)
        return card(
            tr("character.purse"),
            fact(tr("field.funds"), label(say(sheet.funds), "heading", name="value_funds")),
            fact(tr("field.debt"), label(say(sheet.debt), "heading", name="value_debt")),
            row(
                button(tr("money.pay"), self.opens(pay, purse), name="pay"),
                button(tr("money.repay"), self.opens(repay, purse), name="repay") if sheet.debt else None,
                STRETCH,
            ),
            *(row(glyph("timer-sand", "warn"), (note(say(order.title)), 1)) for order in orders),
        )

    def _fate(self, person: Person) -> Iterator[QWidget]:
        if not person.npc:
            opens = self.opens(forms.replace_character, person)
            yield self.form_button(ReplaceCharacter, opens, "account-switch-outline", name="replace")
        for status, key, icon, name in _FATES:
            if (status == "active") != (person.status == "active"):
                yield self.action_button(tr(key), SetStatus(person.id, status), icon, name)


def characters_page(game: Game) -> QWidget:
    return frame(row(narrow(scrolling(_Roster(game)), 300), (scrolling(_Sheet(game)), 1), spacing=0))
