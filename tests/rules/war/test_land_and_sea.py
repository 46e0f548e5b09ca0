"""One war on two elements, what a fought war costs, circumstances, and what is offered afterwards."""

import pytest
from msgspec.structs import replace

from rules.court.records import Shift
from rules.war.aftermath import AwardRenown, peace_offer, renown_offer, victories
from rules.war.forces import Reinforce, upkeep
from rules.war.planning import OpenClash, PlanSide, SetCircumstances
from rules.war.reckoning import battle_bonus
from rules.war.records import ARMS, Circumstance, Clash, Host, Side, War, arm_of
from rules.war.resolving import FightOn
from rules.war.wars import DeclareWar, MakePeace
from tests.support.court import YEARLY, Court, lay_out, newest


@pytest.fixture
def rivals(table):
    return Court(table, army=60, navy=30), Court(table, "Norr", npc=True, army=60, navy=30)


def fight(table, clash, battle=(10, 10), deaths=()):
    """The first side's stake applies."""
    for dice in (
        (),
        (20, 1),
        battle,
        *([()] if battle[0] != battle[1] else []),
        *([deaths] if deaths else []),
    ):
        table.do(FightOn(clash), *dice)
    return table.state.get(Clash, clash)


def costs(table, court):
    return [-upkeep(table.state, court.id, arm).value for arm in ARMS]


def test_w9_the_other_reading_leaves_the_normal_value_alone(new_table):
    table = new_table(systems=YEARLY, house_rules={"war_rules.raises_normal": False})
    court = Court(table, funds=6, army=10)
    table.do(Reinforce(court.id, "army", 6, "funds"))
    assert (court.crown.army, court.crown.army_normal) == (16, 10)


def test_w11_peace_after_the_battle_saves_nothing_until_the_next_year(table, rivals):
    fight(table, lay_out(table, [Host(1)], [Host(2)]))
    table.do(MakePeace(1))
    for funds in (-15, -24):
        rivals[0].end_year()
        assert rivals[0].crown.funds == funds


def test_w11_a_clash_that_was_only_planned_costs_nothing_after_peace(table, rivals):
    lay_out(table, [Host(1)], [Host(2)])
    table.do(MakePeace(1))
    assert costs(table, rivals[0]) == [6, 3]


def test_w11_a_carried_clash_counts_in_the_year_in_which_it_is_fought(table, rivals):
    clash = lay_out(table, [Host(1)], [Host(2)])
    rivals[0].end_year()
    fight(table, clash)
    table.do(MakePeace(1))
    assert costs(table, rivals[0]) == [12, 3]


def test_w11_an_ally_who_fought_pays_though_it_has_left_the_war(table, rivals):
    ally = Court(table, "Ally", army=9, surcharges=(2, 0))
    fight(table, lay_out(table, [Host(1), Host(ally.id)], [Host(2)]))
    table.do(DeclareWar("A war", ((1,), (2,)), "navy", war=1))
    assert costs(table, ally) == [4, 0] and costs(table, rivals[0]) == [12, 6]
    assert arm_of(table.state, newest(table, Clash)) == "army"


def test_a_war_by_land_and_sea_has_a_clash_a_year_on_each(table, rivals):
    table.do(DeclareWar("A war", ((1,), (2,))))
    table.refused(OpenClash(1, "navy"), "not_by_navy")
    table.do(OpenClash(1))
    table.do(DeclareWar("A war", ((1,), (2,)), war=1, both=True))
    table.refused(OpenClash(1, "army"), "clash_under_way")
    table.do(OpenClash(1, "navy"))
    assert costs(table, rivals[0]) == [12, 6]
    for clash, battle in ((2, (5, 9)), (1, (12, 10))):
        for flank, realm in enumerate((1, 2)):
            table.do(PlanSide(clash, flank, Side((Host(realm),), realm, 100)))
        fight(table, clash, battle)
    assert [(each.crown.army, each.crown.navy) for each in rivals] == [(59, 26), (58, 28)]
    assert victories(table.state, newest(table, War)) == (1, 1)
    for arm in ARMS:
        table.refused(OpenClash(1, arm), "one_clash_a_year", rule="W1")


def test_w5_circumstances_have_labels_and_stand_once_the_battle_is_rolled(table, rivals):
    clash = lay_out(table, [Host(1)], [Host(2)])
    table.do(FightOn(clash))
    table.do(FightOn(clash), 20, 1)
    table.refused(SetCircumstances(clash, 0, (Circumstance("Mud", 100),)), "out_of_range")
    table.refused(SetCircumstances(clash, 0, (Circumstance("Mud", 1),) * 9), "out_of_range")
    table.do(SetCircumstances(clash, 0, (Circumstance(" Mud ", -2), Circumstance("A feint", 5))))
    line = battle_bonus(table.state, newest(table, Clash), 0).parts[-1]
    assert [(part.label, part.value) for part in line.parts] == [("Mud", -2), ("A feint", 5)]
    table.do(FightOn(clash), 10, 10)
    assert newest(table, Clash).margin == (3, 1)
    table.refused(SetCircumstances(clash, 0, ()), "battle_rolled")


@pytest.mark.parametrize(
    ("battle", "offer"),
    [
        ((11, 10), [(1, "influence", 4), (1, "troops", 6), (2, "troops", 6)]),
        ((10, 11), [(1, "troops", -6), (2, "troops", -6)]),
        ((10, 10), []),
    ],
)
def test_w13_influence_and_regard_for_the_players_survivors(table, rivals, battle, offer):
    ours, theirs = rivals
    hosts = Host(1, ours.add(), (ours.add("Boris"), ours.add("Doomed"))), Host(2, theirs.add(npc=True))
    clash = fight(table, lay_out(table, hosts[:1], hosts[1:], (200, 200)), battle, (20, 20, 1, 20))
    shifts = renown_offer(table.state, clash)
    assert shifts == tuple(Shift("person", *each) for each in offer)
    table.do(AwardRenown(shifts, clash=clash.id))
    table.refused(AwardRenown(shifts, clash=clash.id), "renowned", rule="W13")


def test_w13_the_terms_of_peace_are_kept_and_paid(table, rivals):
    table.do(DeclareWar("A war", ((1,), (2,))))
    war = newest(table, War)
    table.do(MakePeace(1, " The isles are ceded. ", peace_offer(table.state, war, 0)))
    assert newest(table, War) == replace(war, open=False, terms="The isles are ceded.")
    assert [(each.crown.funds, each.crown.prestige) for each in rivals] == [(-5, 47), (5, 53)]
