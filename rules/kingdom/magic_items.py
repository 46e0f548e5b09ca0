"""K13: the GM's own list of magic items, from which the cities' slots are filled."""

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.folding import fold
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, require_between, require_row, tidy_name, tidy_note
from rules.core.state import State, derived
from rules.kingdom.records import MagicItem, SlotItem
from rules.kingdom.ruleset import ItemTier, figures

MOST_MAGIC_ITEMS = 5000


def tier_for(state: State, gold: int) -> ItemTier:
    """The cheapest grade whose sale brings the treasury as much as this gold would, or else the dearest."""
    rules = figures(state)
    tiers = sorted(rules.items, key=lambda tier: tier.price)
    return next((tier for tier in tiers if gold <= tier.price * rules.income.gold_a_deposit), tiers[-1])


@derived(MagicItem)
def magic_items_by_name(state: State) -> dict[str, MagicItem]:
    """By their folded names."""
    return {fold(item.name): item for item in state.all(MagicItem)}


class WriteMagicItem(Action, frozen=True):
    """Add an item, or change the one numbered `magic_item`, on sale too. With no grade, its price tells."""

    item_name: str
    gold: int
    tier: str = ""
    description: str = ""
    magic_item: int = 0

    def apply(self, draft: Draft) -> None:
        name, gold = tidy_name(self.item_name), require_between(self.gold, 0)
        description = tidy_note(self.description)
        tier = require_row(figures(draft).items, self.tier) if self.tier else tier_for(draft, gold)
        old = draft.get(MagicItem, self.magic_item) if self.magic_item else None
        if magic_items_by_name(draft).get(fold(name), old) != old:
            raise ImpossibleError("refusal.item_listed", name=name)
        if not old and len(draft.table(MagicItem).records) >= MOST_MAGIC_ITEMS:
            raise ImpossibleError("refusal.items_full", most=MOST_MAGIC_ITEMS)
        draft.put(MagicItem(old.id if old else draft.new_id(MagicItem), tier.id, name, gold, description))
        for item in draft.all(SlotItem) if old else ():
            if old and item.name == old.name:
                draft.put(replace(item, name=name, gold=gold, description=description))
        draft.log(0, msg("journal.item_listed", item=name, gold=gold, tier=tier.name))


class RemoveMagicItem(Action, frozen=True):
    """It is drawn no more. Where it is on sale, it stays."""

    magic_item: int

    def apply(self, draft: Draft) -> None:
        item = draft.get(MagicItem, self.magic_item)
        draft.delete(item)
        draft.log(0, msg("journal.item_unlisted", item=item.name))
