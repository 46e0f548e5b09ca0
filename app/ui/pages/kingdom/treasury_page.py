"""K13 and K22 to K24: gold in and out, the party's valuables and the cities' items."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.words import say, tr
from app.ui.pages.kingdom import income_forms
from app.ui.parts.breakdown import amount_button
from app.ui.parts.live import Live, Section
from app.ui.parts.offers import Offer, offer_button, offer_facts, other_dice
from app.ui.widgets.basics import (
    STRETCH,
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
from app.ui.widgets.fields import Picker
from rules.core.amounts import Amount
from rules.core.refusals import require_row
from rules.kingdom.holdings import cities_of
from rules.kingdom.income import Deposit, DepositValuable, SellItem, Withdraw, must_be_sold, sale_dc
from rules.kingdom.items import RemoveItem, items_in, slot_count, valuables_of
from rules.kingdom.limits import sales_limit, used
from rules.kingdom.records import Kingdom, SlotItem, Valuable
from rules.kingdom.ruleset import KingdomRules, figures


class TreasuryPage(Live):
    def facts(self) -> object:
        return self.game.state.table(KingdomRules).stamp

    def build(self) -> QLayout:
        game = self.game
        gold = Section(game, lambda: game.state.get(Kingdom, game.kingdom), self._gold)
        valuables = Section(
            game, lambda: self._wares(valuables_of(game.state, game.kingdom)), self._valuables
        )
        left = column(gold, valuables, STRETCH, spacing=10)
        return row((left, 1), (column(self._market(), STRETCH), 1), spacing=10, margins=12)

    def _offer(self, item: SlotItem | Valuable) -> Offer:
        realm, name = self.game.kingdom, f"{item.kind}_{item.id}"
        if isinstance(item, Valuable) and not must_be_sold(self.game.state, item):
            return Offer(f"give_{name}", tr("income.give"), "", DepositValuable(realm, item.id))
        sell = SellItem(realm, item.id, isinstance(item, SlotItem))
        return Offer(f"sell_{name}", tr("income.sell"), "", sell, rolls=True)

    def _wares(self, items: Sequence[SlotItem | Valuable]) -> object:
        """What the lines of these items show."""
        state, realm = self.game.state, self.game.kingdom
        prices = [sale_dc(state, realm, tier) for tier in figures(state).items]
        return prices, [(item, offer_facts(self.game, self._offer(item))) for item in items]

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
        about = tr(
            "income.tier", name=tier.name, dc=sale_dc(state, game.kingdom, tier).value, price=tier.price
        )
        offer = self._offer(item)
        controls: list[Item] = [offer_button(game, offer)]
        if offer.rolls and offer.action:
            controls.append(other_dice(game, offer.action, offer.name))
        if isinstance(item, Valuable):
            worth = tr("unit.gold", n=item.gold)
            about = f"{worth} · {about}" if offer.rolls else worth
        removal = partial(game.do, RemoveItem(game.kingdom, item.id, in_slot))
        remove = icon_button("close", say(RemoveItem.name()), removal, f"remove_{item.kind}_{item.id}")
        text = column(label(say(item.name), wrap=True), note(about), spacing=0)
        return row(glyph("rhombus", tier.colour), 4, (text, 1), *controls, remove, spacing=2)

    def _valuables(self) -> QFrame:
        lines: list[Item] = [self._item(item) for item in valuables_of(self.game.state, self.game.kingdom)]
        add = icon_button(
            "plus", tr("dialog.add"), partial(income_forms.add_valuable, self.game, self), "add_valuable"
        )
        return card(tr("income.valuables"), *lines or [note(tr("income.no_valuables"))], corner=add)

    def _markets(self) -> dict[int, tuple[str, list[SlotItem]]]:
        """For each city with item slots, how full they are and what is in them, the dearest first."""
        state, found = self.game.state, {}
        tiers = figures(state).items
        for city in cities_of(state, self.game.kingdom):
            items = [item for tier in reversed(tiers) for item in items_in(state, city.id, tier.id)]
            if slots := sum(slot_count(state, city, tier) for tier in tiers):
                found[city.id] = tr("income.stock", name=city.name, n=len(items), slots=slots), items
        return found

    def _stall(self) -> tuple[list[tuple[int, str]], int, list[SlotItem]]:
        """The cities to choose from, the one in view, and its items."""
        markets = self._markets()
        city = self.game.view.city if self.game.view.city in markets else next(iter(markets), 0)
        return [(each, title) for each, (title, _) in markets.items()], city, markets[city][1] if city else []

    def _stock(self) -> QLayout:
        cities, city, items = self._stall()
        if not cities:
            return column(note(tr("income.no_slots")))
        picker = Picker(cities, city, lambda city: self.game.go("kingdom", city=city), "market")
        picker.setAccessibleName(tr("tab.cities"))
        return column(picker, *map(self._item, items), spacing=4)

    def _market(self) -> QFrame:
        game = self.game

        def sales() -> tuple[int, Amount]:
            return used(game.state, game.kingdom, "sales"), sales_limit(game.state, game.kingdom)

        def tally() -> QWidget:
            count, most = sales()
            return amount_button(game, most, tr("income.attempts", used=count, most=most.value))

        def facts() -> object:
            cities, city, items = self._stall()
            return cities, city, self._wares(items)

        stock = Section(game, facts, self._stock)
        game.moved.connect(stock.refresh)
        return card(tr("income.market"), stock, corner=Section(game, sales, tally))
