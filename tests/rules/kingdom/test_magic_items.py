"""K13: the GM's own items, and slots that do not repeat."""

from collections import Counter
from random import Random

import pytest

from app.dice import AppDice
from rules.campaign.players import players_entries, players_view
from rules.core.draft import Draft
from rules.kingdom.construction import Build
from rules.kingdom.items import fill_slots, items_in
from rules.kingdom.magic_items import RemoveMagicItem, WriteMagicItem
from rules.kingdom.records import Lot, MagicItem, SlotItem
from tests.support.kingdom import Crown


def stocked(table, *shrines, seed=0):
    """The names in each city's white slots. A shrine has one."""
    crown = Crown(table, len(shrines))
    for hex, count in zip(crown.land, shrines, strict=True):
        city = crown.add_city(hex)
        for at in range(count):
            table.set_up(Build(1, city, 0, Lot("shrine", *divmod(at, 6))))
    draft = Draft(table.state, AppDice(Random(seed)))
    fill_slots(draft, 1)
    return [[item.name for item in items_in(draft, city + 1, "white")] for city in range(len(shrines))]


def test_no_item_is_on_sale_twice_while_others_are_left(table):
    first, second, third = stocked(table, 6, 6, 14)
    assert len({*first, *second}) == 12
    assert sorted(Counter(third).values()) == [1] * 10 + [2] * 2


def test_the_gms_own_come_first_and_then_the_rule_sets(table):
    for name in ("Lodestone", "Wand"):
        table.do(WriteMagicItem(name, 900))
    (names,) = stocked(table, 14)
    assert set(names[:2]) == {"Lodestone", "Wand"} and len(set(names)) == 14


@pytest.mark.parametrize(("gold", "tier"), [(0, "white"), (8000, "white"), (8001, "green"), (10**6, "blue")])
def test_the_price_picks_a_grade(table, gold, tier):
    table.do(WriteMagicItem("Wand", gold))
    assert table.state.get(MagicItem, 1).tier == tier


def test_the_players_know_an_item_only_once_it_is_on_sale(table):
    crown = Crown(table, districts=1)
    crown.put("shrine", 0, 0)
    table.do(WriteMagicItem("Lodestone", 900, "white", "Points home"))
    assert "Lodestone" not in repr(
        (players_view(table.state).all(MagicItem), players_entries(table.state, table.journal()))
    )
    crown.stand_at("upkeep")
    crown.next(20)
    table.do(WriteMagicItem("True lodestone", 950, "white", "Points home", 1))
    table.do(RemoveMagicItem(1))
    assert players_view(table.state).all(SlotItem) == (
        SlotItem(1, 1, "white", "True lodestone", 950, "Points home"),
    )


def test_a_name_is_listed_once(table):
    table.do(WriteMagicItem("Ёрш", 1))
    table.do(WriteMagicItem("Wand", 1))
    table.refused(WriteMagicItem("ерш", 2), "item_listed")
    table.refused(WriteMagicItem("ЁРШ", 2, magic_item=2), "item_listed")
