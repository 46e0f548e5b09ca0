import pytest

from rules.campaign.dealings import PlaceBanner
from rules.core.hexes import Hex
from rules.hexmap.edits import PaintTerrain
from rules.war.forces import Reinforce, upkeep
from rules.war.marching import MoveBanner, route
from rules.war.records import Banner
from rules.war.wars import MakePeace
from tests.support.court import Court, declare, newest


def test_w8_recovery_stops_at_the_normal_value(table):
    court = Court(table, army=48, army_normal=50, navy=10, navy_normal=8)
    for army in (49, 50, 50):
        court.end_year()
        assert (court.crown.army, court.crown.navy) == (army, 10)


def test_w8_money_conscription_and_other_causes(table):
    court = Court(table, funds=3, contentment=4, army=10, army_normal=50, navy=10, navy_normal=50)
    table.refused(Reinforce(court.id, "navy", 4, "funds"), "no_funds", rule="W8")
    table.refused(Reinforce(court.id, "navy", 1, "conscription"), "navy_conscripts", rule="W8")
    table.refused(Reinforce(court.id, "army", 5, "conscription"), "no_contentment", rule="W8")
    for arm, amount, means in (("navy", 3, "funds"), ("army", 4, "conscription"), ("army", 7, "grant")):
        table.do(Reinforce(court.id, arm, amount, means))
    crown = court.crown
    assert (crown.funds, crown.contentment, crown.army, crown.navy, crown.army_normal) == (0, 0, 21, 13, 50)


def test_w9_an_army_from_nothing_sets_its_normal_value(table):
    rebels = Court(table, funds=6)
    table.do(Reinforce(rebels.id, "army", 6, "funds"))
    assert (rebels.crown.army, rebels.crown.army_normal) == (6, 6)


def test_w10_a_tenth_and_the_surcharge(table):
    court = Court(table, army=59, navy=9, surcharges=(2, 0))
    assert [upkeep(table.state, court.id, arm).value for arm in ("army", "navy")] == [-7, 0]


@pytest.mark.parametrize(
    ("theatres", "cost"),
    [
        ([None], 14),
        (["East"], 11),
        (["East", "east"], 11),
        (["East", "West"], 14),
        ([None, "East", "West", "South"], 14),
    ],
)
def test_w11_wars_raise_the_armys_upkeep_until_peace(table, theatres, cost):
    court, enemy = Court(table, army=59, navy=40, surcharges=(2, 0)), Court(table, "Enemy", navy=90)
    wars = [declare(table, [enemy.id], [court.id], theatre=theatre) for theatre in theatres]
    assert [upkeep(table.state, court.id, arm).value for arm in ("army", "navy")] == [-cost, -4]
    for war in wars:
        table.do(MakePeace(war))
    assert upkeep(table.state, court.id, "army").value == -7


@pytest.mark.parametrize(("navies", "cost"), [([20], 4), ([21], 8), ([10, 11], 8)])
def test_w11_a_sea_war_doubles_only_against_half_ones_navy(table, navies, cost):
    court, ally = Court(table, army=30, navy=41), Court(table, "Ally", navy=99)
    for navy in navies:
        declare(table, [court.id, ally.id], [Court(table, "Enemy", navy=navy).id], "navy")
    assert [upkeep(table.state, court.id, arm).value for arm in ("army", "navy")] == [-3, -cost]


def test_an_army_marches_round_water_and_a_navy_only_over_it(table):
    court, start, goal = Court(table), Hex(6, 6), Hex(10, 6)
    table.do(PaintTerrain(tuple(Hex(8, 6).within(1)), "water"))
    table.do(PlaceBanner(court.id, "army", start))
    army = newest(table, Banner)
    assert route(table.state, army, goal)[1:] == (6, 150)
    table.refused(MoveBanner(army.id, Hex(8, 6)), "no_march_army")
    table.do(MoveBanner(army.id, goal))
    table.do(PlaceBanner(court.id, "navy", start))
    navy = newest(table, Banner)
    assert (table.state.get(Banner, army.id).hex, route(table.state, navy, goal)[1:]) == (goal, (4, 100))
    table.refused(MoveBanner(navy.id, Hex(12, 6)), "no_march_navy")
