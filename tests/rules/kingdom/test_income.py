"""K22 to K25."""

import pytest

from rules.kingdom.income import Deposit, DepositValuable, SellItem, Withdraw
from rules.kingdom.items import AddValuable
from rules.kingdom.records import SlotItem, Valuable
from tests.support.kingdom import Crown


def test_k22_the_remainder_is_kept_for_the_next_deposit(table):
    crown = Crown(table, treasury=0)
    table.refused(Deposit(crown.id, 4000), "wrong_phase", rule="K22")
    crown.next()
    for gold, treasury, kept in ((3999, 0, 3999), (1, 1, 0), (9000, 3, 1000)):
        table.do(Deposit(crown.id, gold))
        assert (crown["treasury"], crown["gold_kept"]) == (treasury, kept)
    table.refused(Deposit(crown.id, -4000), "out_of_range")


def test_k22_k24_an_item_is_deposited_up_to_4000_and_sold_above(table):
    crown = Crown(table, districts=1, treasury=0, phase="income")
    table.do(AddValuable(crown.id, "Cup", "white", 4000))
    table.do(AddValuable(crown.id, "Crown", "white", 4001))
    table.refused(SellItem(crown.id, 1, in_slot=False), "too_cheap", rule="K24")
    table.refused(DepositValuable(crown.id, 2), "must_be_sold", rule="K22")
    table.do(DepositValuable(crown.id, 1))
    assert (crown["treasury"], [item.name for item in table.state.all(Valuable)]) == (1, ["Crown"])


@pytest.mark.parametrize(("die", "unrest"), [(15, 1), (14, 4)])
def test_k23_the_first_point_of_unrest_counts_in_the_check_against_21_plus_3(table, die, unrest):
    crown = Crown(table, loyalty=10, treasury=3, phase="income")
    table.refused(Withdraw(crown.id, 4), "too_dear", rule="K23")
    table.do(Withdraw(crown.id, 3), die)
    assert (crown["unrest"], crown["treasury"], crown.record.gold_paid) == (unrest, 0, 6000)


@pytest.mark.parametrize(("tier", "dc", "price"), [("white", 20, 2), ("green", 35, 8), ("blue", 50, 15)])
def test_k24_a_failed_sale_keeps_the_item_and_uses_the_district_s_attempt(table, tier, dc, price):
    crown = Crown(table, districts=2, economy=dc - 10, treasury=0, phase="income")
    for _ in range(2):
        table.do(AddValuable(crown.id, "Relic", tier, 5000))
    table.do(SellItem(crown.id, 1, in_slot=False), 9)
    assert (crown["treasury"], len(table.state.all(Valuable))) == (0, 2)
    table.do(SellItem(crown.id, 1, in_slot=False), 10)
    assert (crown["treasury"], len(table.state.all(Valuable))) == (price, 1)
    table.refused(SellItem(crown.id, 2, in_slot=False), "sales_limit", rule="K24")


def test_k24_any_item_in_a_slot_can_be_sold(table):
    crown = Crown(table, districts=1, treasury=1, phase="upkeep")
    crown.put("shrine", 0, 0)
    crown.next(20, 1)
    crown.next()
    table.do(SellItem(crown.id, 1, in_slot=True), 20)
    assert (crown["treasury"], table.state.all(SlotItem)) == (2, ())


@pytest.mark.parametrize(
    ("economy", "unrest", "die", "gain"),
    [
        (11, 0, 10, 4),
        (11, 0, 9, 0),
        (20, 3, 12, 5),
        (20, 2, 12, 6),
        (90, 0, 1, 0),
        (-9, 0, 20, 2),
        (-40, 0, 20, 0),
    ],
)
def test_k25_taxes_against_dc_21(table, economy, unrest, die, gain):
    crown = Crown(table, economy=economy, unrest=unrest, treasury=0, phase="income")
    crown.next(die)
    assert crown["treasury"] == gain
    table.refused(Deposit(crown.id, 1), "wrong_phase")
