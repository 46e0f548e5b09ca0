"""K22 to K25: the Income phase."""

from collections.abc import Iterator

from rules.core.actions import RealmAction
from rules.core.amounts import Amount, total
from rules.core.draft import Draft
from rules.core.joins import income_less_corruption
from rules.core.messages import Phrase, msg
from rules.core.modifiers import modifiable
from rules.core.refusals import Objection, against, require_between, require_row
from rules.core.state import State
from rules.kingdom.checks import make_check
from rules.kingdom.guards import in_phase, require_own
from rules.kingdom.items import require_item
from rules.kingdom.ledger import change_treasury, change_unrest
from rules.kingdom.limits import sales_limit, use, used
from rules.kingdom.offices import forbidding
from rules.kingdom.records import Kingdom, Valuable
from rules.kingdom.ruleset import ItemTier, figures
from rules.kingdom.sheet import control_dc


def _deposit(draft: Draft, realm: int, gold: int, what: Phrase) -> None:
    points, kept = divmod(draft.get(Kingdom, realm).gold_kept + gold, figures(draft).income.gold_a_deposit)
    draft.update(Kingdom, realm, gold_kept=kept)
    change_treasury(draft, realm, points, what)
    if kept:
        draft.log(realm, msg("journal.gold_kept", gold=kept))


def must_be_sold(state: State, valuable: Valuable) -> bool:
    return valuable.gold > figures(state).income.dearest_deposit


class Deposit(RealmAction, frozen=True):
    """K22: coin, in any amount."""

    gold: int

    def objections(self, state: State) -> Iterator[Objection]:
        require_between(self.gold, 1)
        yield from in_phase(state, self.realm, "income", "K22")

    def apply(self, draft: Draft) -> None:
        _deposit(draft, self.realm, self.gold, msg("deed.deposit", gold=self.gold))


class DepositValuable(RealmAction, frozen=True):
    """K22: one item, if it is not too dear."""

    item: int

    def objections(self, state: State) -> Iterator[Objection]:
        valuable = require_own(state, self.realm, Valuable, self.item)
        yield from in_phase(state, self.realm, "income", "K22")
        if must_be_sold(state, valuable):
            yield against("K22", "refusal.must_be_sold", gold=figures(state).income.dearest_deposit)

    def apply(self, draft: Draft) -> None:
        valuable = draft.get(Valuable, self.item)
        draft.delete(valuable)
        _deposit(
            draft, self.realm, valuable.gold, msg("deed.deposit_item", name=valuable.name, gold=valuable.gold)
        )


class Withdraw(RealmAction, frozen=True):
    """K23."""

    points: int

    def gold(self, state: State) -> int:
        return self.points * figures(state).income.gold_a_withdrawal

    def objections(self, state: State) -> Iterator[Objection]:
        require_between(self.points, 1)
        yield from in_phase(state, self.realm, "income", "K23")
        treasury = state.get(Kingdom, self.realm).treasury
        if self.points > treasury:
            yield against("K23", "refusal.too_dear", price=self.points, treasury=treasury)

    def apply(self, draft: Draft) -> None:
        gold, cause, rules = self.gold(draft), msg("cause.withdrawal"), figures(draft).income
        draft.update(Kingdom, self.realm, gold_paid=draft.get(Kingdom, self.realm).gold_paid + gold)
        change_treasury(draft, self.realm, -self.points, msg("deed.withdrawal", gold=gold))
        change_unrest(draft, self.realm, rules.withdrawal_unrest, cause)
        harder = Amount(cause, self.points * rules.withdrawal_dc)
        dc = total(msg("number.dc"), [control_dc(draft, self.realm), harder], "K23")
        if not make_check(draft, self.realm, "loyalty", dc, cause).passed:
            change_unrest(draft, self.realm, self.points * rules.failure_unrest, cause)


def sale_dc(state: State, realm: int, tier: ItemTier) -> Amount:
    return modifiable(state, realm, "sale_dc", [Amount(tier.name, tier.dc)], "K24")


class SellItem(RealmAction, frozen=True):
    """K24: one of the party's valuables, or any item in a city's slot."""

    item: int
    in_slot: bool

    def objections(self, state: State) -> Iterator[Objection]:
        item = require_item(state, self.realm, self.item, self.in_slot)
        yield from in_phase(state, self.realm, "income", "K24")
        if isinstance(item, Valuable) and not must_be_sold(state, item):
            yield against("K24", "refusal.too_cheap", gold=figures(state).income.dearest_deposit)
        most = sales_limit(state, self.realm).value
        if used(state, self.realm, "sales") >= most:
            yield against("K24", "refusal.sales_limit", most=most)

    def apply(self, draft: Draft) -> None:
        item = require_item(draft, self.realm, self.item, self.in_slot)
        tier = require_row(figures(draft).items, item.tier)
        use(draft, self.realm, "sales")
        if make_check(draft, self.realm, "economy", sale_dc(draft, self.realm, tier), item.name).passed:
            draft.delete(item)
            change_treasury(draft, self.realm, tier.price, msg("deed.sold", name=item.name))


def tax_yield(state: State, realm: int, check_total: int) -> Amount:
    """K25: what a passed check brings in."""
    divisor = figures(state).income.tax_divisor
    share = Amount(msg("part.tax_share", total=check_total, divisor=divisor), check_total // divisor)
    taxes = modifiable(state, realm, "taxes", [share], "K25")
    taxes = taxes.brought_to(max(taxes.value, 0), msg("part.at_least", least=0))
    return income_less_corruption(state, realm, taxes)


def collect_taxes(draft: Draft, realm: int) -> None:
    """K25."""
    if office := forbidding(draft, realm, "taxes"):
        draft.log(realm, msg("journal.no_taxes", office=office.name), tone="bad")
        return
    result = make_check(draft, realm, "economy", about=msg("cause.taxes"))
    if result.passed:
        taxes = tax_yield(draft, realm, result.total)
        change_treasury(draft, realm, taxes.value, msg("number.taxes"), amount=taxes)
