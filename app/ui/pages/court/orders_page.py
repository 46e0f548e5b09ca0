"""The year's orders: those that wait, and what came of the rest."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.phrases import joined
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.pages.court.order_form import edit_order, give_order
from app.ui.parts.audiences import AudienceField, tell_button
from app.ui.parts.entries import entry_line
from app.ui.parts.forms import Form
from app.ui.parts.forum import copy_order
from app.ui.parts.live import CourtPanel
from app.ui.parts.offers import Offer, offer_button, other_dice
from app.ui.parts.rolls import needs
from app.ui.parts.shift_editor import ShiftEditor
from app.ui.parts.years import year_entries
from app.ui.widgets.basics import button, label, note
from app.ui.widgets.fields import picker
from app.ui.widgets.layouts import STRETCH, Item, card, column, row, rule, two_piles
from rules.core.audiences import Occurrence
from rules.core.calendar import this_year
from rules.core.journal import Entry
from rules.court.orders import AttachConsequences, DropOrder, ResolveOrder, ResolveOrders
from rules.court.records import Order, Shift
from rules.court.rolls import is_rolled, roll_of
from rules.court.sheets import open_orders


def attach(game: Game, parent: QWidget, order: Order) -> None:
    form = Form(game, parent, AttachConsequences, say(order.title), about=order.id)
    form.setMinimumWidth(600)
    words = form.prose(tr("orders.words"), "words")
    words.setFixedHeight(70)
    audience = AudienceField(form, order.audience, title=tr("audience.consequence"))
    editor = ShiftEditor(form, blank=Shift("person", order.plan.patron or order.plan.person, "influence", 0))
    form.extra.addWidget(note(tr("audience.consequence_note")))

    def action() -> AttachConsequences:
        """With nothing to attach, the deed's audience stays as it is: the eye beside it changes that."""
        shifts, said = editor.shifts(), words.toPlainText()
        if not (shifts or said.strip()):
            return AttachConsequences(order.id, order.plan.secret)
        return AttachConsequences(order.id, audience.secret, shifts, said, audience.told)

    form.run(action)


class OrdersPage(CourtPanel):
    def build(self) -> QLayout:
        return two_piles([self._waiting()], [self._results()])

    def _order(self, order: Order) -> QLayout:
        game, plan = self.game, order.plan
        rolled = is_rolled(game.state, plan)
        resolve = ResolveOrder(order.id)
        offer = Offer(f"resolve_{order.id}", tr("orders.resolve"), "dice-d20" if rolled else "check", resolve)
        terms = joined([tr("orders.takes", n=plan.time), needs(roll_of(game.state, plan)) if rolled else ""])
        controls = row(
            (note(terms), 1),
            offer_button(game, offer),
            other_dice(game, resolve, offer.name) if rolled else None,
            self.edit_button(f"edit_{order.id}", edit_order, order),
            self.action_icon("close", DropOrder(order.id), f"drop_{order.id}"),
            spacing=2,
        )
        why_not = offer.why_not(game)
        body = column(
            label(say(order.title), wrap=True),
            label(why_not, "bad small", wrap=True) if why_not else None,
            controls,
            spacing=1,
        )
        return column(rule(), row(tell_button(game, self, order), (body, 1)))

    def _waiting(self) -> QFrame:
        game = self.game
        lines: list[Item] = [self._order(order) for order in open_orders(game.state, game.realm)]
        every = ResolveOrders(game.realm)
        if lines:
            resolve = self.action_button(say(every.name()), every, "dice-multiple", name="resolve_all")
            lines.insert(0, row(resolve, other_dice(game, every, "resolve_all"), STRETCH))
        give = button(tr("orders.give"), self.opens(give_order), "plus", "primary", "give_order")
        return card(tr("orders.open"), *lines, empty=tr("orders.none"), corner=give)

    def _result(self, order: Order, entries: list[Entry]) -> QLayout:
        controls = row(
            self.form_button(
                AttachConsequences, self.opens(attach, order), "plus", "flat tight", f"attach_{order.id}"
            ),
            STRETCH,
            self.copy_button(f"copy_{order.id}", copy_order, order, entries),
        )
        return column(rule(), *self._told(order, entries), controls, spacing=1)

    def _told(self, order: Order, entries: list[Entry]) -> Iterator[QLayout]:
        """The deed's lines, then each consequence's, with the eye of each."""
        game = self.game
        for number, own in groupby(entries, lambda entry: entry.occurrence):
            eye = tell_button(game, self, game.state.find(Occurrence, number) or order)
            lines = column(*(entry_line(game, entry) for entry in own), spacing=1)
            yield row(column(eye, STRETCH), (lines, 1), spacing=2)

    def _show_year(self, year: int) -> None:
        self.remember("year", 0 if year == this_year(self.game.state) else year)

    def _results(self) -> QFrame:
        game, state = self.game, self.game.state
        done = [
            (order.result.year, order)
            for order in state.all(Order)
            if order.realm == game.realm and order.result
        ]
        years = sorted({this_year(state), *(year for year, _ in done)}, reverse=True)
        year = game.place("year") if game.place("year") in years else this_year(state)
        orders = [order for resolved, order in done if resolved == year]
        # Consequences may have been attached in a later year.
        later = range(year, min(year + 1, this_year(state)) + 1) if orders else ()
        told = [entry for each in later for entry in year_entries(game, each)]
        last = {entry.order: index for index, entry in enumerate(reversed(told))}
        orders.sort(key=lambda order: last.get(order.id, 0))
        lines: list[Item] = [
            self._result(order, [entry for entry in told if entry.order == order.id]) for order in orders
        ]
        field = picker(
            [(each, tr("calendar.year_only", year=each)) for each in years],
            year,
            self._show_year,
            "year",
            tr("calendar.year"),
        )
        return card(tr("orders.results"), *lines, empty=tr("orders.no_results"), corner=field)
