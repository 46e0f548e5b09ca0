"""The roster, and one character's sheet."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.formats.sheets.characters import CHARACTERS
from app.render.portraits import paint_face
from app.text.people import tag_options
from app.text.phrases import joined
from app.text.words import say, signed, tr
from app.ui.game import Game
from app.ui.pages.court import character_forms as forms
from app.ui.pages.court.gauges import Pips, alarms, gauge, paint_pips, pips_size
from app.ui.pages.court.money_forms import pay, repay
from app.ui.pages.court.order_form import give_order
from app.ui.pages.court.order_lists import has_words, sought
from app.ui.parts.audiences import tell_button, trait_button
from app.ui.parts.chosen import chosen_person, roster_of
from app.ui.parts.counters import counters_card
from app.ui.parts.forum import copy_character
from app.ui.parts.live import CourtPanel
from app.ui.parts.sheet_dialog import SheetDialog
from app.ui.widgets.basics import button, elided, glyph, icon_button, label, narrow, tip
from app.ui.widgets.layouts import (
    STRETCH,
    Item,
    across,
    caption,
    card,
    column,
    fact,
    frame,
    pile,
    row,
    scrolling,
    whole_page,
)
from app.ui.widgets.portraits import face
from app.ui.widgets.record_list import PICTURE, Painted, RecordLine, list_search, record_list
from app.ui.widgets.reuse import reused
from rules.campaign.people import ReplaceCharacter, SetStatus
from rules.core.folding import fold
from rules.core.messages import Phrase, msg
from rules.core.people import Laurels, Person, Status
from rules.core.state import State
from rules.core.systems import plays
from rules.court.characters import ANY_TAG, SetPortrait
from rules.court.personal_time import promises, time_account
from rules.court.purses import Purse, funds_name
from rules.court.records import Courtier, Portrait
from rules.court.ruleset import STANDINGS, figures
from rules.court.sheets import orders_of, sheet_of, titles_of, warnings
from rules.court.titles import title_now
from rules.kingdom.offices import office_of
from rules.kingdom.records import Government

_FATES: tuple[tuple[Status, str, str, str], ...] = (
    ("retired", "character.retire", "exit-run", "retire"),
    ("dead", "character.die", "grave-stone", "die_now"),
    ("active", "character.revive", "gavel", "revive"),
)


_PIP = 8  # pixels, in the roster


def _who(state: State, person: Person) -> Phrase:
    if person.status != "active":
        return msg(f"status.{person.status}")
    return sheet_of(state, person.id).player or msg("government.npc" if person.npc else "government.player")


def _line(state: State, person: Person) -> RecordLine:
    sheet, held, most = sheet_of(state, person.id), promises(state, person.realm), figures(state).actions.time
    time = sheet.time, held.time[person.id], most, _PIP
    portrait, waiting = state.find(Portrait, person.id), held.orders[person.id]
    return RecordLine(
        person.id,
        person.name,
        _who(state, person),
        Painted(partial(paint_face, person=person, portrait=portrait, side=PICTURE)),
        msg("character.open_orders", n=waiting) if waiting else "",
        "warn",
        Painted(lambda painter: paint_pips(painter, *time), *pips_size(sheet.time, most, _PIP))
        if person.status == "active"
        else None,
        person.secret,
    )


class _Roster(CourtPanel):
    def _found(self, search: str) -> list[Person]:
        def texts(person: Person) -> tuple[str, ...]:
            sheet = sheet_of(self.game.state, person.id)
            return say(person.name), say(_who(self.game.state, person)), sheet.player, sheet.title

        return [each for each in roster_of(self.game) if not search or has_words(search, *texts(each))]

    def _seek(self, search: str) -> None:
        """An exact name is opened, or else the first that is found."""
        game, found = self.game, self._found(search) if search else []
        best = min(found, key=lambda each: fold(say(each.name)) != fold(search.strip()), default=None)
        game.go(game.view.page, person_search=search, person=best.id if best else game.place("person"))

    def build(self) -> QLayout:
        game, chosen, search = self.game, chosen_person(self.game), sought(self.game, "person_search")
        records = record_list(
            "roster",
            tr("tab.characters"),
            [_line(game.state, person) for person in self._found(search)],
            chosen.id if chosen else 0,
            lambda person: game.go(game.view.page, person=person),
        )
        edit = self.opens(forms.write_character, chosen)
        records.keys = {Qt.Key.Key_F2: edit, Qt.Key.Key_Return: edit} if records.lines else {}
        records.empty = tr("character.no_match") if search else ""
        add = button(tr("dialog.add"), self.opens(forms.write_character), "plus", name="add_character")
        from_sheet = self.opens(SheetDialog, CHARACTERS)
        return column(
            row((add, 1), (button(tr("intake.open"), from_sheet, "table-arrow-left", name="from_sheet"), 1)),
            list_search(records, tr("character.search"), search, self._seek),
            (records, 1),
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
            *self._story(sheet),
            counters_card(self.game, self, person.realm, person.id),
            row(*self._fate(person), STRETCH),
            margins=(6, 12, 12, 12),
        )

    def _story(self, sheet: Courtier) -> Iterator[QFrame]:
        if sheet.biography:
            yield card(tr("character.biography"), label(sheet.biography, wrap=True, name="biography"))
        if sheet.notes:
            eye = tip(glyph("eye-off", "warn"), tr("audience.known_to_gm"))
            yield card(tr("character.notes"), label(sheet.notes, wrap=True, name="notes"), corner=eye)

    def _heading(self, person: Person) -> QFrame:
        game, state = self.game, self.game.state
        sheet, account = sheet_of(state, person.id), time_account(state, person)
        titles = [sheet.title, *map(say, titles_of(state, person))]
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
                caption(
                    row(
                        label(tr("field.time")),
                        reused(Pips, sheet.time, account.promised, figures(state).actions.time, 15),
                        STRETCH,
                    ),
                    label(
                        tr("character.time_account", **account._asdict()),
                        "muted small",
                        wrap=True,
                        name="time",
                    ),
                ),
                order if plays(state, "court") else None,
            )
            if person.status == "active"
            else None
        )
        about = column(
            title,
            label(joined([say(_who(state, person)), *titles]), "muted", wrap=True, name="titles"),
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
            fact(say(funds_name(purse)), label(say(sheet.funds), "heading", name="value_funds")),
            fact(tr("field.debt"), label(say(sheet.debt), "heading", name="value_debt")),
            row(
                button(tr("money.pay"), self.opens(pay, purse), name="pay"),
                button(tr("money.repay"), self.opens(repay, purse), name="repay") if sheet.debt else None,
                STRETCH,
            ),
            *(
                row(
                    glyph("timer-sand", "warn"), (elided(say(title_now(game.state, order)), "muted small"), 1)
                )
                for order in orders
            ),
        )

    def _fate(self, person: Person) -> Iterator[QWidget]:
        if not (person.npc or sheet_of(self.game.state, person.id).successor):
            opens = self.opens(forms.replace_character, person)
            yield self.form_button(ReplaceCharacter, opens, "account-switch-outline", name="replace")
        for status, key, icon, name in _FATES:
            if (status == "active") != (person.status == "active"):
                yield self.action_button(tr(key), SetStatus(person.id, status), icon, name)


def characters_page(game: Game) -> QWidget:
    return frame(row(narrow(_Roster(game), 310), (scrolling(_Sheet(game)), 1), spacing=0))
