import pytest

from rules.campaign.month import EndYear
from rules.campaign.year import projected_funds, yearly_history
from rules.core.calendar import this_year
from rules.court.money import Repay, WriteBudgetLine
from rules.court.orders import GiveOrder
from rules.court.purses import Purse, ledger
from rules.court.records import Movement
from rules.court.rolls import roll_of
from rules.court.states import EditState
from tests.support.court import traits
from tests.support.table import keys
from tests.support.words import render


def test_c15_debt_10_borrowing_6_is_minus_1_and_the_player_rolls(court):
    anna = court.add(player="Kim")
    court.table.do(EditState(court.id, {"debt": 10}))
    roll = roll_of(court.state, court.plan("loan", anna, amount=6))
    assert (roll.bonus.value, roll.roller) == (-1, "Kim")
    court.table.do(court.now("loan", anna, amount=6), 12)
    assert (court.crown.funds, court.crown.debt, court.sheet(anna).debt) == (26, 16, 0)


def test_c16_one_attempt_a_year_even_if_it_fails_or_is_only_entered(court):
    anna, boris = court.add(), court.add("Boris")
    court.table.do(court.now("loan", anna, amount=5), 1)
    court.table.refused(court.now("loan", anna, amount=5, for_state=False), "second_loan", rule="C16")
    court.table.do(GiveOrder(court.plan("loan", boris, amount=5)))
    court.table.refused(GiveOrder(court.plan("loan", boris, amount=5)), "second_loan")
    court.end_year()
    court.table.do(court.now("loan", anna, amount=5, for_state=False), 11)
    assert (court.sheet(anna).funds, court.sheet(anna).debt) == (5, 5)


def test_c16_the_king_turns_to_a_financier_once_a_year(court):
    king, anna = court.add_king(), court.add()
    banker, other = (court.add(name, npc=True, traits=traits(5, -1)) for name in ("Banker", "Other"))
    court.table.refused(court.now("loan", banker, amount=5, patron=anna), "financier_king")
    court.table.do(court.now("loan", banker, 6, amount=5, patron=king), 12)
    assert (court.last_order.result.total.value, court.crown.debt, court.sheet(king).time) == (11, 5, 5)
    court.table.refused(court.now("loan", other, amount=5, patron=king), "financier_asked")
    court.table.do(court.now("loan", king, amount=1), 20)


def test_c17_interest_is_a_fifth_and_the_principal_is_repaid_apart(court):
    anna = court.add(funds=3, debt=9)
    court.table.do(EditState(court.id, {"debt": 14}))
    court.end_year()
    assert (court.crown.funds, court.crown.debt, court.sheet(anna).funds) == (18, 14, 2)
    court.table.refused(Repay(court.purse, 15), "over_debt")
    court.table.refused(Repay(Purse(court.id, anna), 3), "no_funds")
    court.table.do(Repay(court.purse, 10))
    assert (court.crown.funds, court.crown.debt) == (8, 4)


@pytest.mark.parametrize(("face", "funds", "secret"), [(12, 4, True), (11, 0, False)])
def test_c18_traits_help_a_theft_and_time_does_not(court, face, funds, secret):
    anna = court.add(traits=traits(2))
    court.office(anna)
    court.table.do(court.now("theft", anna, 5, amount=4), face)
    assert (court.sheet(anna).funds, court.crown.funds, court.last_order.plan.secret) == (
        funds,
        20 - funds,
        secret,
    )


def test_c18_a_theft_needs_a_major_office_and_the_money(court):
    anna = court.add()
    court.office(anna, major=False)
    court.table.refused(court.now("theft", anna, 1, amount=21), "no_major_office", "no_funds", rule="C18")


def test_c19_the_years_end_runs_in_order_as_projected_and_is_one_step(court):
    anna = court.add(time=1)
    court.table.do(EditState(court.id, {"debt": 50, "army": 49, "army_normal": 60, "navy": 130}))
    for purse, name, amount in (
        (court.purse, "Wages", -9),
        (court.purse, "Taxes", 7),
        (Purse(court.id, anna), "Rents", 2),
    ):
        court.table.do(WriteBudgetLine(purse, name, amount))
    movement, before = court.movement(20, 10), court.state
    assert projected_funds(before, court.purse).value == -9
    done = court.table.do(EndYear())
    lines = [(render(line.label), line.funds) for line in ledger(court.state, court.purse)[2:]]
    assert lines == [
        ("Income", 7),
        ("Spending", -9),
        ("Interest", -10),
        ("Army upkeep", -4),
        ("Navy upkeep", -13),
    ]
    changes = [key for key in keys(done) if key != "new_date"]
    assert changes == [*["purse"] * 5, "overdrawn", "purse", "shift", "shift", "year_closed"]
    assert (court.crown.funds, court.crown.army, court.state.get(Movement, movement).strength) == (-9, 50, 30)
    assert (court.sheet(anna).funds, court.sheet(anna).time, this_year(court.state)) == (2, 6, 2)
    assert [(end.year, end.state["funds"]) for end in yearly_history(court.state, court.id)] == [
        (1, -9),
        (2, -9),
    ]
    court.table.undo()
    assert court.state == before
