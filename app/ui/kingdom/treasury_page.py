"""K13 and K22 to K24: gold in and out, the party's valuables and the cities' items."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout

from app.ui.kingdom import income_forms
from app.ui.widgets.basics import (
    STRETCH,
    Elided,
    Item,
    button,
    card,
    column,
    glyph,
    icon_button,
    label,
    note,
    row,
)
from app.ui.widgets.breakdown import amount_button
from app.ui.widgets.live import Live
from app.ui.widgets.offers import Offer, offer_button, other_dice
from app.ui.words import say, tr
from rules.core.refusals import require_row
from rules.kingdom.holdings import cities_of
from rules.kingdom.income import Deposit, DepositValuable, SellItem, Withdraw, must_be_sold, sale_dc
from rules.kingdom.items import RemoveItem, items_in, slot_count, valuables_of
from rules.kingdom.limits import sales_limit, used
from rules.kingdom.records import City, Kingdom, SlotItem, Valuable
from rules.kingdom.ruleset import figures


class TreasuryPage(Live):
    def build(self) -> QLayout:
        left = column(self._gold(), self._valuables(), STRETCH, spacing=10)
        return row((left, 1), (column(self._market(), STRETCH), 1), spacing=10, margins=12)

    def _gold(self) -> QFrame:
        game = self.game
        kingdom = game.state.get(Kingdom, game.kingdom)
        deposit = button(
            f"{say(Deposit.name())}…",
            partial(income_forms.deposit, game, self),
            "tray-arrow-down",
            name="deposit",
        )
        withdraw = button(
            f"{say(Withdraw.name())}…",
            partial(income_forms.withdraw, game, self),
            "tray-arrow-up",
            name="withdraw",
        )
        return card(
            tr("number.treasury"),
            note(tr("income.gold_so_far", kept=kingdom.gold_kept, paid=kingdom.gold_paid)),
            row(deposit, withdraw, STRETCH),
            corner=label(tr("unit.bp", n=kingdom.treasury), "title"),
        )

    def _item(self, item: SlotItem | Valuable) -> QLayout:
        game, state = self.game, self.game.state
        tier, in_slot = require_row(figures(state).items, item.tier), isinstance(item, SlotItem)
        name = f"{item.kind}_{item.id}"
        about = tr(
            "income.tier", name=tier.name, dc=sale_dc(state, game.kingdom, tier).value, price=tier.price
        )
        sell = SellItem(game.kingdom, item.id, in_slot)
        controls: list[Item] = [
            offer_button(game, Offer(f"sell_{name}", tr("income.sell"), "", sell, rolls=True)),
            other_dice(game, sell, f"sell_{name}"),
        ]
        if isinstance(item, Valuable):
            worth = tr("unit.gold", n=item.gold)
            about = f"{worth} · {about}" if must_be_sold(state, item) else worth
            if not must_be_sold(state, item):
                give = Offer(f"give_{name}", tr("income.give"), "", DepositValuable(game.kingdom, item.id))
                controls = [offer_button(game, give)]
        remove = icon_button(
            "close", say(RemoveItem.name()), partial(game.do, RemoveItem(game.kingdom, item.id, in_slot))
        )
        text = column(Elided(say(item.name)), Elided(about, "muted small"), spacing=0)
        return row(glyph("rhombus", tier.colour), 4, (text, 1), *controls, remove, spacing=2)

    def _valuables(self) -> QFrame:
        lines: list[Item] = [self._item(item) for item in valuables_of(self.game.state, self.game.kingdom)]
        add = icon_button(
            "plus", tr("dialog.add"), partial(income_forms.add_valuable, self.game, self), "add_valuable"
        )
        return card(tr("income.valuables"), *lines or [note(tr("income.no_valuables"))], corner=add)

    def _stock(self, city: City) -> Iterator[Item]:
        state = self.game.state
        slots = sum(slot_count(state, city, tier) for tier in figures(state).items)
        items = [
            item for tier in reversed(figures(state).items) for item in items_in(state, city.id, tier.id)
        ]
        if slots:
            yield row(
                Elided(say(city.name), "strong"),
                label(tr("income.filled", n=len(items), slots=slots), "muted small"),
                STRETCH,
            )
            yield from map(self._item, items)

    def _market(self) -> QFrame:
        game, state = self.game, self.game.state
        most = sales_limit(state, game.kingdom)
        tally = amount_button(
            game, most, tr("income.attempts", used=used(state, game.kingdom, "sales"), most=most.value)
        )
        lines = [line for city in cities_of(state, game.kingdom) for line in self._stock(city)]
        return card(tr("income.market"), *lines or [note(tr("income.no_slots"))], corner=tally)
