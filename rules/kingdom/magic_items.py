"""K13: the GM's own list of magic items, from which the cities' slots are filled."""

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.folding import fold
from rules.core.messages import msg
from rules.core.records import Data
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


class ListedItem(Data, frozen=True):
    name: str
    gold: int
    tier: str = ""  # with none, its price tells
    description: str = ""


def _put(draft: Draft, listed: ListedItem, old: MagicItem | None) -> MagicItem:
    """A change reaches those that are on sale too."""
    name, gold = tidy_name(listed.name), require_between(listed.gold, 0)
    description = tidy_note(listed.description)
    tier = require_row(figures(draft).items, listed.tier) if listed.tier else tier_for(draft, gold)
    if not old and len(draft.table(MagicItem).records) >= MOST_MAGIC_ITEMS:
        raise ImpossibleError("refusal.items_full", most=MOST_MAGIC_ITEMS)
    new = draft.put(MagicItem(old.id if old else draft.new_id(MagicItem), tier.id, name, gold, description))
    if old and old != new:
        for item in (each for each in draft.all(SlotItem) if each.name == old.name):
            draft.put(replace(item, name=name, gold=gold, description=description))
    return new


class WriteMagicItem(Action, frozen=True):
    """Add an item, or change the one numbered `magic_item`. With no grade, its price tells."""

    item_name: str
    gold: int
    tier: str = ""
    description: str = ""
    magic_item: int = 0

    def apply(self, draft: Draft) -> None:
        name = tidy_name(self.item_name)
        old = draft.get(MagicItem, self.magic_item) if self.magic_item else None
        if magic_items_by_name(draft).get(fold(name), old) != old:
            raise ImpossibleError("refusal.item_listed", name=name)
        item = _put(draft, ListedItem(name, self.gold, self.tier, self.description), old)
        tier = require_row(figures(draft).items, item.tier)
        draft.log(0, msg("journal.item_listed", item=name, gold=item.gold, tier=tier.name))


class ListMagicItems(Action, frozen=True):
    """Each is added, or takes the place of its namesake."""

    items: tuple[ListedItem, ...]

    def apply(self, draft: Draft) -> None:
        by_name = dict(magic_items_by_name(draft))
        for listed in self.items:
            key = fold(tidy_name(listed.name))
            by_name[key] = _put(draft, listed, by_name.get(key))
        draft.log(0, msg("journal.items_listed", n=len(self.items)))


class RemoveMagicItem(Action, frozen=True):
    """It is drawn no more. Where it is on sale, it stays."""

    magic_item: int

    def apply(self, draft: Draft) -> None:
        item = draft.get(MagicItem, self.magic_item)
        draft.delete(item)
        draft.log(0, msg("journal.item_unlisted", item=item.name))
