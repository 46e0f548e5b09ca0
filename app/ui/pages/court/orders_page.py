"""The year's orders: a list to work down, and the one that is open, with what came of it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QApplication, QLayout, QPlainTextEdit, QTabBar, QWidget

from app.formats.sheets.orders import ORDERS
from app.text.phrases import joined
from app.text.words import reason, say, tr
from app.ui.game import Game
from app.ui.pages.court import order_lists as lists
from app.ui.pages.court.order_form import edit_order, give_order, rival_odds
from app.ui.parts.audiences import AudienceField, audience_text, tell_button
from app.ui.parts.entries import entry_line
from app.ui.parts.forms import Form
from app.ui.parts.forum import copy_order
from app.ui.parts.live import CourtPanel
from app.ui.parts.offers import Offer, offer_button, other_dice
from app.ui.parts.rolls import roll_prompt
from app.ui.parts.sheet_dialog import SheetDialog
from app.ui.parts.shift_editor import ShiftEditor
from app.ui.widgets import theme
from app.ui.widgets.basics import button, elided, icon_button, label, narrow, note, styled, titled
from app.ui.widgets.fields import picker
from app.ui.widgets.layouts import STRETCH, Item, caption, column, frame, plate, row, rule, scrolling
from app.ui.widgets.portraits import face
from app.ui.widgets.record_list import Painted, RecordLine, RecordList, list_search, record_list
from app.ui.widgets.reuse import differs, respond, reused
from rules.core.audiences import Occurrence
from rules.core.calendar import this_year
from rules.core.messages import Message, Phrase, msg
from rules.core.people import Person
from rules.core.state import State
from rules.court.opposing import rival_of
from rules.court.orders import AttachConsequences, DropOrder, ResolveOrder, ResolveOrders, verdict_of
from rules.court.personal_time import time_account
from rules.court.records import Order, Shift
from rules.court.rolls import is_rolled, roll_of
from rules.court.sheets import open_orders, sheet_of
from rules.court.titles import title_now, title_of

_SIGN = 20  # pixels
_LIST_WIDTH = 430


def attach(game: Game, parent: QWidget, order: Order, then: Callable[[], object] | None = None) -> None:
    form = Form(game, parent, AttachConsequences, say(title_now(game.state, order)), about=order.id)
    form.setMinimumWidth(660)
    words = form.prose(tr("orders.words"), "words")
    words.setFixedHeight(110)
    words.setPlaceholderText(tr("orders.words_hint"))
    audience = AudienceField(form, order.audience, title=tr("audience.consequence"))
    editor = ShiftEditor(form, blank=Shift("person", order.plan.patron or order.plan.person, "influence", 0))
    form.extra.addWidget(note(tr("audience.consequence_note")))

    def action() -> AttachConsequences:
        """With nothing to attach, the deed's audience stays as it is: the eye beside it changes that."""
        shifts, said = editor.shifts(), words.toPlainText()
        if not (shifts or said.strip()):
            return AttachConsequences(order.id, order.plan.secret)
        return AttachConsequences(order.id, audience.secret, shifts, said, audience.told)

    form.run(action, then)


def _open(game: Game, order: int) -> None:
    game.go(game.view.page, order=order)


def _go_on(game: Game, after: int) -> None:
    if following := lists.next_waiting(lists.listed_orders(game), after):
        _open(game, following.id)


def _resolve(game: Game, order: Order, typed: bool | None = None) -> None:
    """It stays open, so that a second Enter never rolls the next one."""
    _open(game, order.id)
    game.do(ResolveOrder(order.id), typed=typed)


def _deed(state: State, order: Order) -> Phrase:
    """The title without the doer's name."""
    title = title_now(state, order) if order.plan.partner else order.title
    deed = title.args.get("deed") if isinstance(title, Message) else None
    return deed if isinstance(deed, str | Message) else title


def _paint_sign(icon: str, ink: str, painter: QPainter) -> None:
    theme.icon(icon, ink).paint(painter, QRect(0, 0, _SIGN, _SIGN))


def _line(state: State, order: Order) -> RecordLine:
    result, name = order.result, state.get(Person, order.plan.person).name
    if result is None:
        icon, ink, remark = "timer-sand", "warn", msg("orders.takes", n=order.plan.time)
    elif result.total and result.total.value == result.against:
        icon, ink, remark = "equal", "muted", msg("orders.tie")
    else:
        icon, ink, remark = *(("check", "good") if result.passed else ("close", "bad")), verdict_of(result)
    sign = Painted(partial(_paint_sign, icon, ink), _SIGN, _SIGN)
    return RecordLine(
        order.id,
        name,
        _deed(state, order),
        sign,
        remark,
        ink if result else "muted",
        secret=order.plan.secret,
    )


class _OrderBar(CourtPanel):
    def _show_year(self, year: int) -> None:
        self.game.go(self.game.view.page, year=0 if year == this_year(self.game.state) else year)

    def _show_all(self) -> None:
        """What has just been entered is not left behind a filter."""
        self.game.go(self.game.view.page, year=0, order=0, order_player=0, order_search="")

    def build(self) -> QLayout:
        game, every = self.game, ResolveOrders(self.game.realm)
        waiting = len(open_orders(game.state, game.realm))
        years = [(each, tr("calendar.year_only", year=each)) for each in lists.years_with_orders(game)]
        from_sheet = self.opens(SheetDialog, ORDERS, self._show_all)
        resolve = self.action_button(say(every.name()), every, "dice-multiple", "resolve_all")
        dice = other_dice(game, every, "resolve_all")
        for each in (resolve, dice):
            each.setEnabled(waiting > 0)
        return row(
            button(tr("orders.give"), self.opens(give_order), "plus", "primary", "give_order"),
            button(tr("intake.open"), from_sheet, "table-arrow-left", name="orders_from_sheet"),
            narrow(picker(years, lists.shown_year(game), self._show_year, "year", tr("calendar.year")), 110),
            STRETCH,
            label(tr("year.open_orders", n=waiting), "muted", name="waiting") if waiting else None,
            resolve,
            dice,
        )


class _OrderList(CourtPanel):
    def _keys(self, order: Order) -> dict[int, Callable[[], object]]:
        game, go_on = self.game, partial(_go_on, self.game, order.id)
        if order.result:
            consequences = self.opens(attach, order, go_on)
            return {Qt.Key.Key_Return: consequences, Qt.Key.Key_F2: consequences, Qt.Key.Key_Space: go_on}
        return {
            Qt.Key.Key_Return: partial(_resolve, game, order),
            Qt.Key.Key_F2: self.opens(edit_order, order),
            Qt.Key.Key_Delete: partial(game.do, DropOrder(order.id), then=go_on),
            Qt.Key.Key_Space: go_on,
        }

    def build(self) -> QLayout:
        game, orders = self.game, lists.listed_orders(self.game)
        chosen, lines = lists.chosen_order(game, orders), [_line(game.state, each) for each in orders]
        records = record_list(
            "orders", tr("tab.orders"), lines, chosen.id if chosen else 0, partial(_open, game)
        )
        records.keys = self._keys(chosen) if chosen else {}
        records.empty = "" if orders else tr("orders.no_match" if lists.year_orders(game) else "orders.start")
        players = [(number, name) for number, (name, _) in lists.players_of(game).items()]
        player = picker(
            [(0, tr("orders.all_players")), *players, (lists.NPCS, tr("orders.of_npcs"))],
            game.place("order_player"),
            lambda number: game.go(game.view.page, order_player=number),
            "order_player",
            tr("character.player"),
        )
        search = list_search(
            records,
            tr("orders.search"),
            lists.sought(game, "order_search"),
            lambda text: game.go(game.view.page, order_search=text),
        )
        return column(row((search, 3), (player, 2)), (records, 1), note(tr("orders.keys")))


class _OrderText(QPlainTextEdit):
    """An order's whole text, to read and to copy from."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        titled(styled(self, name="order_text"), tr("orders.what")).setMinimumHeight(90)


class _OpenOrder(CourtPanel):
    def build(self) -> QLayout:
        order = lists.chosen_order(self.game, lists.listed_orders(self.game))
        if order is None:
            return column(STRETCH)
        text = reused(_OrderText)
        if differs(text, words := order.plan.text or say(_deed(self.game.state, order))):
            text.setPlainText(words)
        outcome = self._result(order) if order.result else self._prospect(order)
        return column(
            plate(self._heading(order), self._buttons(order), (text, 1), *outcome, spacing=8, margins=12)
        )

    def _heading(self, order: Order) -> QLayout:
        game, state, plan = self.game, self.game.state, order.plan
        person, patron = state.get(Person, plan.person), state.find(Person, plan.patron)
        kind = replace(order, title=title_of(state, replace(plan, text="")))
        about = [
            sheet_of(state, person.id).player or (tr("government.npc") if person.npc else ""),
            tr("orders.for", name=patron.name) if patron else "",
            tr(f"order_kind.{plan.kind}") if order.result else say(_deed(state, kind)),
            tr("orders.takes", n=plan.time),
        ]
        secrecy = audience_text(state, order.audience)
        words = caption(
            elided(say(person.name), "heading"),
            elided(joined(about), "muted small"),
            elided(secrecy, "warn small" if plan.secret else "muted small"),
        )
        return row(face(state, person, 52), words, tell_button(game, self, order), spacing=10)

    def _buttons(self, order: Order) -> QLayout:
        """The first stays where it is, and takes the order one step on."""
        game, resolve, go_on = self.game, ResolveOrder(order.id), partial(_go_on, self.game, order.id)
        onward = button(tr("orders.next"), go_on, "chevron-down", name="next_order")
        onward.setEnabled(lists.next_waiting(lists.listed_orders(game), order.id) is not None)
        if order.result:
            opens, name = self.opens(attach, order, go_on), f"attach_{order.id}"
            return row(
                self.form_button(AttachConsequences, opens, "plus", "primary", name),
                self.copy_button(f"copy_{order.id}", self._copy, order),
                STRETCH,
                onward,
            )
        rolled, name, typed = (
            is_rolled(game.state, order.plan),
            f"resolve_{order.id}",
            game.preferences.typed_dice,
        )
        icon, take = "dice-d20" if rolled else "check", partial(_resolve, game, order)
        dice = other_dice(game, resolve, name)
        respond(dice, dice.clicked, partial(take, not typed))
        return row(
            offer_button(game, Offer(name, tr("orders.resolve"), icon, resolve, take), "primary"),
            dice if rolled else None,
            self.edit_button(f"edit_{order.id}", edit_order, order),
            self.action_icon("close", DropOrder(order.id), f"drop_{order.id}"),
            STRETCH,
            onward,
        )

    @staticmethod
    def _copy(game: Game, parent: QWidget, order: Order) -> None:
        copy_order(game, parent, order, lists.order_entries(game, order))

    def _rival(self, rival: Order) -> QLayout:
        go = icon_button("arrow-right", tr("orders.show_rival"), partial(_open, self.game, rival.id), "rival")
        return row((elided(tr("orders.against", what=title_now(self.game.state, rival))), 1), go)

    def _prospect(self, order: Order) -> Iterator[Item]:
        game, state = self.game, self.game.state
        if why_not := game.why_not(ResolveOrder(order.id)):
            yield label(reason(why_not), "bad", wrap=True, name="why_not")
        if rival := rival_of(state, order):
            yield frame(column(self._rival(rival), rival_odds(game, order.plan, rival), margins=8), "current")
        elif is_rolled(state, order.plan):
            prompt = roll_prompt(game, roll_of(state, order.plan), titled=False)
            yield frame(column(prompt, margins=8), "current")
        yield note(
            tr(
                "character.time_account",
                **time_account(state, state.get(Person, order.plan.person))._asdict(),
            )
        )

    def _result(self, order: Order) -> Iterator[Item]:
        """The deed's lines, then each consequence's, with its eye."""
        game = self.game
        for number, own in groupby(lists.order_entries(game, order), lambda entry: entry.occurrence):
            lines = column(*(entry_line(game, entry) for entry in own), spacing=1)
            if occurrence := game.state.find(Occurrence, number):
                yield rule()
                yield row(column(tell_button(game, self, occurrence), STRETCH), (lines, 1), spacing=2)
            else:
                yield lines
        if rival := rival_of(game.state, order):
            yield self._rival(rival)


class OrdersPage(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._list = narrow(_OrderList(game), _LIST_WIDTH)
        body = row(self._list, (scrolling(_OpenOrder(game)), 1), spacing=10)
        self.setLayout(column(_OrderBar(game), (body, 1), spacing=8, margins=(12, 10, 12, 8)))

    def showEvent(self, event: QShowEvent) -> None:
        """The keys work at once, unless the GM is walking along the tabs with them."""
        records, focus = self._list.findChild(RecordList), QApplication.focusWidget()
        if records and not event.spontaneous() and not isinstance(focus, QTabBar):
            records.setFocus()
