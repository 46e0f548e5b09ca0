from fractions import Fraction

import pytest

from rules.campaign.people import ReplaceCharacter, SetStatus
from rules.core.people import Person
from rules.court.money import Pay
from rules.court.orders import AttachConsequences, DropOrder, GiveOrder, ResolveOrder, ResolveOrders
from rules.court.purses import Purse, ledger
from rules.court.records import Order, Post, Shift, Trait
from rules.court.rolls import matching_traits, roll_of, standing_bonus
from rules.court.ruleset import band_of, scale_of
from rules.court.sheets import king_of, open_orders, warnings
from rules.court.shifts import MakeChanges
from tests.support.court import newest, traits
from tests.support.table import keys
from tests.support.words import render


def bonus(court, kind, person, time=2, **fields):
    return roll_of(court.state, court.plan(kind, person, time, **fields)).bonus.value


@pytest.mark.parametrize(("stays", "status"), [(True, "active"), (False, "retired")])
def test_c1_a_player_starts_the_next_year_with_a_new_character(court, stays, status):
    old = court.add(player="Kim", influence=60)
    court.table.do(court.now("travel", old, 1))
    court.table.do(ReplaceCharacter(old, "Boris", stays))
    new = newest(court.table, Person)
    assert (new.name, new.npc, court.sheet(new.id).player) == ("Boris", False, "Kim")
    assert (court.state.get(Person, old).status, court.state.get(Person, old).npc) == (status, stays)
    assert court.sheet(old).influence == 60
    court.table.refused(court.now("action", new.id), "no_time")
    court.end_year()
    court.table.do(court.now("action", new.id), 11)


def test_c1_a_death_empties_offices_and_withdraws_orders_for_good(court):
    king = court.add_king()
    post = court.office(king)
    court.table.do(GiveOrder(court.plan("action", king)))
    court.table.do(SetStatus(king, "dead"))
    assert open_orders(court.state, court.id) == []
    court.table.refused(court.now("action", king), "out_of_play")
    court.table.do(SetStatus(king, "active"))
    assert (king_of(court.state, court.id), court.state.get(Post, post).holder) == (None, 0)


def test_c2_time_is_spent_cannot_be_overspent_and_is_not_carried(court):
    anna = court.add()
    court.table.refused(court.now("action", anna, 0), "no_time_given", rule="C2")
    court.table.do(court.now("action", anna, 4), 10)
    court.table.refused(court.now("travel", anna, 3), "no_time", rule="C2")
    court.table.do(court.now("travel", anna, 1))
    assert court.sheet(anna).time == 1
    court.end_year()
    assert court.sheet(anna).time == 6


def test_c2_a_talk_with_an_npc_takes_time_and_one_with_a_player_is_free(court):
    anna, boris, clerk = court.add(), court.add("Boris"), court.add("Clerk", npc=True)
    court.table.do(court.now("talk", anna, 0, partner=boris))
    court.table.refused(court.now("talk", anna, 0, partner=clerk), "no_time_given")
    court.table.do(court.now("talk", anna, 1, partner=clerk))
    assert [court.sheet(person).time for person in (anna, boris, clerk)] == [5, 6, 6]


def test_c2_open_orders_hold_their_time_until_they_are_withdrawn(court):
    anna = court.add()
    court.table.do(GiveOrder(court.plan("action", anna, 4)))
    court.table.refused(GiveOrder(court.plan("action", anna, 3)), "no_time")
    court.table.do(GiveOrder(court.plan("action", anna, 6), order=court.last_order.id))
    court.table.do(DropOrder(court.last_order.id))
    court.table.do(GiveOrder(court.plan("action", anna, 3)))
    assert court.sheet(anna).time == 6


@pytest.mark.parametrize(
    ("time", "difficulty", "face", "passed"),
    [
        (2, 0, 11, True),
        (2, 0, 10, False),
        (4, 0, 7, True),
        (1, 0, 12, False),
        (2, 10, 1, True),
        (2, -10, 20, False),
    ],
)
def test_c3_an_action_needs_11_and_a_natural_is_nothing_special(court, time, difficulty, face, passed):
    court.table.do(court.now("action", court.add(), time, difficulty=difficulty), face)
    assert court.last_order.result.passed is passed


def test_c3_the_odds_are_exact_and_a_die_must_have_the_face(court):
    anna = court.add()
    assert roll_of(court.state, court.plan("action", anna, 3, difficulty=-5)).odds == Fraction(7, 20)
    for face in (0, 21):
        outcome = court.table.perform(court.now("action", anna), answers=[face])
        assert render(outcome.objections[0].reason) == f"A d20 cannot show {face}"


def test_c4_matching_traits_are_proposed_and_ticked_ones_add_up(court):
    anna = court.add(
        traits=(Trait("General", 5, "command"), Trait("Lucky", 1, "any"), Trait("Rude", -2, "diplomacy"))
    )
    assert [trait.name for trait in matching_traits(court.state, anna, "command")] == ["General", "Lucky"]
    assert bonus(court, "action", anna, traits=("General", "Lucky")) == 6
    assert bonus(court, "action", anna, traits=("Rude",)) == -2


def test_c5_an_npc_under_orders_keeps_penalties_only_and_the_order_takes_time(court):
    anna, clerk = court.add(), court.add("Clerk", npc=True, traits=traits(5, -2), own_master=True)
    assert (bonus(court, "action", clerk), bonus(court, "action", clerk, patron=anna)) == (3, -2)
    court.table.do(court.now("action", clerk, 3, patron=anna), 10)
    assert (court.sheet(anna).time, court.sheet(clerk).time) == (5, 3)
    court.table.refused(court.now("action", anna, patron=clerk), "not_npc")


@pytest.mark.parametrize(
    ("value", "name"),
    [(10, "hatred"), (11, "dislike"), (20, "dislike"), (25, "indifference"), (100, "fanatical devotion")],
)
def test_c6_bands(court, value, name):
    for field in ("aristocracy", "commons", "troops"):
        assert band_of(scale_of(court.state, field).bands, value).name.en == name


def test_c6_popularity_keeps_its_range_and_hatred_warns(court):
    anna = court.add(aristocracy=11, commons=11, troops=5)
    assert list(warnings(court.state, court.sheet(anna))) == []
    changes = (("aristocracy", -1), ("commons", -50), ("troops", 500), ("influence", -500))
    court.table.do(MakeChanges(tuple(Shift("person", anna, field, by) for field, by in changes)))
    sheet = court.sheet(anna)
    assert (sheet.aristocracy, sheet.commons, sheet.troops, sheet.influence) == (10, 1, 100, 0)
    plots, streets = map(render, warnings(court.state, sheet))
    assert "plot" in plots and "streets" in streets


@pytest.mark.parametrize(
    ("influence", "expected"), [(0, -3), (24, -1), (25, 0), (34, 0), (35, 1), (75, 5), (100, 5)]
)
def test_c7_standing_is_offered_and_counts_only_when_chosen(court, influence, expected):
    anna = court.add(influence=influence)
    assert standing_bonus(court.state, anna, "influence") == expected
    assert (bonus(court, "action", anna), bonus(court, "action", anna, standing="influence")) == (0, expected)


def test_c8_characters_give_spend_and_pay_into_the_treasury(court):
    anna, boris = (Purse(court.id, court.add(name, funds=5)) for name in ("Anna", "Boris"))
    for payee, amount in ((boris, 2), (court.purse, 1), (None, 1)):
        court.table.do(Pay(anna, payee, amount))
    court.table.refused(Pay(anna, boris, 2), "no_funds", rule="C8")
    assert (court.sheet(anna.person).funds, court.sheet(boris.person).funds, court.crown.funds) == (1, 7, 21)
    assert [line.funds for line in ledger(court.state, anna)] == [5, -2, -1, -1]


def test_resolving_all_is_one_step_and_leaves_open_what_has_become_illegal(court):
    anna, boris = court.add(), court.add("Boris")
    for person in (anna, boris, anna):
        court.table.do(GiveOrder(court.plan("action", person, 3)))
    court.table.do(MakeChanges((Shift("person", boris, "time", -5),)))
    before = court.state
    assert "order_waits" in keys(court.table.do(ResolveOrders(court.id), 20, 1))
    assert [order.result and order.result.passed for order in court.state.all(Order)] == [True, None, False]
    court.table.refused(ResolveOrder(1), "resolved")
    court.table.undo()
    assert court.state == before


def test_consequences_reach_any_character_state_or_movement(court):
    anna, movement = court.add(), court.movement()
    court.table.do(court.now("action", anna), 15)
    shifts = (
        Shift("person", anna, "influence", 4),
        Shift("state", court.id, "funds", -3),
        Shift("movement", movement, "strength", -50),
    )
    done = court.table.do(AttachConsequences(court.last_order.id, False, shifts, "It went well"))
    assert (court.sheet(anna).influence, court.crown.funds) == (29, 17)
    assert keys(done) == ["plain", "shift", "purse", "shift", "movement_dissolved"]
