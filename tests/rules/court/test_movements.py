import pytest

from rules.court.movements import RaiseRebels, turmoil_cost
from rules.court.records import Crown, Movement
from rules.court.rolls import roll_of
from tests.support.court import newest
from tests.support.table import keys
from tests.support.words import render


def strength(court, movement):
    return court.state.get(Movement, movement).strength


def test_c20_a_movement_drifts_through_its_stages_or_fades_away(court):
    growing, fading = court.movement(40, 10), court.movement(10, -5, "The Quiet")
    stages = []
    for year in range(7):
        done = court.end_year()
        stages += [(year, render(e.message.args["stage"])) for e in done.entries if "stage" in e.message.args]
        assert ("movement_dissolved" in keys(done)) is (year == 1)
    assert stages == [(0, "mass protest"), (3, "conspiracy"), (5, "revolt")]
    assert (strength(court, growing), court.state.find(Movement, fading)) == (100, None)


def test_c20_a_revolt_may_become_a_faction_once(court):
    court.table.refused(RaiseRebels(court.movement(99), "Rebels", 5), "no_revolt", rule="C20")
    movement = court.movement(100)
    court.table.do(RaiseRebels(movement, "Rebels", 12, costs=turmoil_cost(court.state, court.id)))
    rebels = newest(court.table, Crown)
    assert (rebels.faction, rebels.army, rebels.army_normal, court.crown.prestige) == (True, 12, 12, 45)
    court.table.refused(RaiseRebels(movement, "More rebels", 1), "risen")


@pytest.mark.parametrize(
    ("answer", "dice", "after", "contentment", "drift"),
    [
        ("concede", (), 10, 50, -5),
        ("distract", (11,), 40, 50, 5),
        ("distract", (10,), 50, 50, 5),
        ("intimidate", (11,), 35, 49, 5),
        ("intimidate", (10,), 55, 49, 5),
        ("suppress", (11,), 20, 47, 5),
        ("suppress", (10,), 65, 47, 5),
    ],
)
def test_c21_the_crowns_four_answers(court, answer, dice, after, contentment, drift):
    movement = court.movement(50, 5)
    court.table.do(court.now(answer, court.add_king(), movement=movement), *dice)
    assert (strength(court, movement), court.crown.contentment) == (after, contentment)
    assert court.state.get(Movement, movement).drift == drift


@pytest.mark.parametrize(
    ("kind", "time", "amount", "dice", "after"),
    [
        ("help", 2, 0, (11,), 55),
        ("help", 2, 0, (10,), 50),
        ("help", 0, 3, (), 56),
        ("hinder", 2, 3, (11,), 39),
        ("hinder", 1, 1, (12,), 48),
    ],
)
def test_c22_time_money_or_both(court, kind, time, amount, dice, after):
    anna, movement = court.add(funds=3), court.movement()
    court.table.refused(court.now(kind, anna, time, amount=4, movement=movement), "no_funds", rule="C22")
    court.table.do(court.now(kind, anna, time, amount=amount, movement=movement), *dice)
    assert (strength(court, movement), court.sheet(anna).funds) == (after, 3 - amount)


def test_c22_founding_takes_a_success_or_money_and_popularity_helps(court):
    anna = court.add(funds=2, commons=45)
    court.table.do(court.now("found", anna, name="Failed"), 10)
    court.table.do(court.now("found", anna, name="Popular", standing="commons"), 9)
    court.table.do(court.now("found", anna, 0, name="Bought", amount=2))
    assert [(each.name, each.strength) for each in court.state.all(Movement)] == [
        ("Popular", 10),
        ("Bought", 14),
    ]


@pytest.mark.parametrize("kind", ["found", "help", "hinder"])
def test_c22_the_comfortable_time_is_2_unless_the_gm_sets_another(court, kind):
    anna, movement = court.add(), court.movement()
    plans = (court.plan(kind, anna, 3, movement=movement, comfortable=time) for time in (0, 2, 1, 5))
    assert [roll_of(court.state, plan).bonus.value for plan in plans] == [2, 2, 4, -4]
