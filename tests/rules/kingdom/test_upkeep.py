"""K8 and K11 to K14, with the ways out of anarchy and of size 0."""

from collections import Counter

import pytest

from rules.campaign.month import NextStep
from rules.core.hexes import Hex
from rules.core.records import find_row
from rules.hexmap.edits import DrawLine
from rules.hexmap.records import has_line, owner_of
from rules.kingdom.cities import AddDistrict, FoundCity, MoveCapital
from rules.kingdom.construction import Demolish
from rules.kingdom.government import Appoint, IssueEdict
from rules.kingdom.holdings import has_farm
from rules.kingdom.income import Deposit, Withdraw
from rules.kingdom.items import RemoveItem
from rules.kingdom.omens import ChooseEvent
from rules.kingdom.records import Lot, SlotItem
from rules.kingdom.ruleset import figures
from rules.kingdom.territory import AbandonHex, ClaimHex, loss
from rules.kingdom.turn import LoseHex
from rules.kingdom.works import BuildFarm, BuildRoad
from tests.support.kingdom import Crown, land
from tests.support.table import keys
from tests.support.words import render

ROW = [Hex(q, 8) for q in range(4, 11)]


def test_the_first_turn_has_no_upkeep_and_the_second_has_all_four_phases(table):
    crown = Crown(table, stability=10)
    steps = []
    for dice in ((), (1,), (100,), (9,), (), (1,), (100,)):
        steps.append(crown.step)
        crown.next(*dice)
    assert steps == [
        "improvement",
        "income",
        "event_check",
        "stability",
        "improvement",
        "income",
        "event_check",
    ]
    assert crown["treasury"] == 49


@pytest.mark.parametrize(
    ("stability", "unrest", "die", "unrest_after", "treasury"),
    [
        (11, 0, 10, 0, 10),  # passes exactly: the surplus pays for the one hex
        (13, 2, 10, 1, 9),
        (11, 0, 6, 0, 9),  # fails by 4
        (11, 0, 5, 2, 9),  # fails by 5
        (16, 0, 1, 0, 9),  # a natural 1, 4 under
        (40, 0, 1, 0, 9),  # a natural 1, far over
        (15, 0, 1, 2, 9),  # a natural 1, 5 under
        (-30, 3, 20, 2, 9),
    ],
)
def test_k11_stability_against_dc_21(table, stability, unrest, die, unrest_after, treasury):
    crown = Crown(table, stability=stability, unrest=unrest, treasury=10, phase="upkeep")
    crown.next(die)
    assert (crown["unrest"], crown["treasury"], crown.step) == (unrest_after, treasury, "improvement")


@pytest.mark.parametrize(("treasury", "unrest"), [(3, 0), (2, 2), (-5, 2)])
def test_k12_debt_gives_unrest_once(table, treasury, unrest):
    crown = Crown(table, 3, stability=20, treasury=treasury, phase="upkeep")
    crown.next(2)
    assert (crown["treasury"], crown["unrest"]) == (treasury - 3, unrest)


@pytest.mark.parametrize(("early", "step"), [(False, "improvement"), (True, "loss")])
def test_k12_switch_debt_before_the_loss_of_a_hex(new_table, early, step):
    table = new_table(house_rules={"kingdom_rules.upkeep.debt_before_loss": early})
    crown = Crown(table, 3, stability=30, unrest=9, treasury=0, phase="upkeep")
    crown.next(1)
    assert (crown["unrest"], crown.step) == (11, step)
    if early:
        table.do(LoseHex(crown.id, crown.land[1]))
        assert crown["unrest"] == 11


def test_k12_a_vacancy_s_unrest_can_cost_a_hex(table):
    crown = Crown(table, 3, stability=30, unrest=7, phase="upkeep")
    crown.vacate("ruler")
    crown.set(stability=30)
    crown.next(1)
    assert (crown["unrest"], crown.step) == (11, "loss")


def test_k13_only_empty_slots_are_filled_and_an_item_goes_with_its_slot(table):
    crown = Crown(table, districts=1, phase="upkeep")
    crown.put("black_market", 0, 0)
    crown.next(20, 1, 2, 1, 1)
    tiers = figures(table.state).items
    assert [(item.tier, item.name) for item in table.state.all(SlotItem)] == [
        ("white", tiers[0].names[0]),
        ("white", tiers[0].names[1]),
        ("green", tiers[1].names[0]),
        ("blue", tiers[2].names[0]),
    ]
    table.do(RemoveItem(crown.id, 3, in_slot=True))
    crown.stand_at("upkeep")
    crown.next(20, 2)
    assert Counter(item.tier for item in table.state.all(SlotItem)) == {"white": 2, "green": 1, "blue": 1}
    table.do(Demolish(crown.id, crown.city, 0, Lot("black_market", 0, 0)))
    assert table.state.all(SlotItem) == ()


def test_k14_a_hex_must_be_given_up_with_its_road_and_farm_and_the_assassin_comes_last(table):
    crown = Crown(table, 3, farms=1)
    crown.appoint("assassin")
    crown.set(stability=40, unrest=12)
    crown.stand_at("upkeep")
    field = crown.land[-1]
    crown.next(10)
    assert crown["unrest"] == 11
    table.refused(NextStep(crown.id), "must_lose_hex", rule="K14")
    table.refused(LoseHex(crown.id, land(table, 4)[-1]), "not_ours")
    assert [render(thing) for thing in loss(table.state, crown.id, field).destroyed] == ["Road", "Farm"]
    table.do(LoseHex(crown.id, field))
    assert (crown.size, crown["unrest"], crown.step) == (2, 10, "improvement")
    assert not has_farm(table.state, field) and not has_line(table.state, field, "road")
    table.refused(LoseHex(crown.id, crown.land[0]), "no_loss_due")


def test_k14_a_lost_city_is_a_free_town_with_its_buildings(table):
    crown = Crown(table, 2, districts=1, unrest=15, phase="upkeep")
    crown.put("monument", 0, 0)
    loyalty = crown["loyalty"]
    crown.next(20)
    table.do(LoseHex(crown.id, crown.town.hex))
    assert owner_of(table.state, crown.town.hex) == 0
    assert crown.town.districts[0].lots == (Lot("monument", 0, 0),)
    assert (crown["loyalty"], crown["consumption"], crown.record.capital) == (loyalty - 3, 1, 0)


def test_k14_what_is_cut_off_is_measured_from_the_capital_and_stays_in_the_kingdom(table):
    crown = Crown(table, hexes=ROW)

    def cut_off(index):
        return loss(table.state, crown.id, ROW[index]).cut_off

    assert (cut_off(2), cut_off(4), cut_off(0)) == (ROW[:2], ROW[5:], [])
    crown.add_city(ROW[0])
    second = crown.add_city(ROW[6])
    assert cut_off(2) == ROW[3:]
    table.do(MoveCapital(crown.id, second))
    assert cut_off(5) == ROW[:5]
    table.do(AbandonHex(crown.id, ROW[5]))
    assert set(crown.hexes) == {*ROW[:5], ROW[6]}


def test_k8_anarchy_refuses_everything_voluntary(table):
    crown = Crown(table, 3, districts=1, unrest=19)
    free, hex = land(table, 4)[-1], crown.land[1]
    crown.survey(free)
    table.do(DrawLine((hex,), "road"))
    table.do(IssueEdict(crown.id, "taxation", "light"))
    crown.set(unrest=20)
    for action in (
        ClaimHex(crown.id, free),
        AbandonHex(crown.id, hex),
        BuildRoad(crown.id, crown.land[2]),
        BuildFarm(crown.id, hex),
        FoundCity(crown.id, hex, "Newtown"),
        AddDistrict(crown.id, crown.city, 0, "north"),
        crown.build("house", 0, 0),
        Appoint(crown.id, "general", 0),
        IssueEdict(crown.id, "taxation", "none"),
    ):
        table.refused(action, "anarchy", rule="K8")
    crown.next()
    for action in (Deposit(crown.id, 4000), Withdraw(crown.id, 1)):
        table.refused(action, "anarchy", rule="K8")


def test_k8_upkeep_taxes_and_events_still_run_and_no_check_rolls_a_die(table):
    crown = Crown(table, 3, economy=90, stability=90, loyalty=90, unrest=20, phase="upkeep")
    table.do(ChooseEvent(crown.id, find_row(figures(table.state).events.table, "scandal")))
    crown.next()
    assert (crown["unrest"], crown["treasury"]) == (22, 47)
    table.do(LoseHex(crown.id, crown.land[-1]))
    crown.next()
    assert "check_in_anarchy" in keys(crown.next())
    crown.next()
    assert (crown["unrest"], crown["treasury"], crown.step) == (24, 47, "event_check")


def test_k8_a_quest_or_a_good_event_ends_anarchy(table):
    crown = Crown(table, unrest=21, phase="event")
    table.do(ChooseEvent(crown.id, find_row(figures(table.state).events.table, "calm")))
    assert "anarchy_ended" in keys(crown.next(2))
    crown.set(unrest=25)
    crown.stand_at("improvement")
    crown.set(unrest=19)
    table.do(IssueEdict(crown.id, "taxation", "light"))
    assert [entry.message.key for entry in table.journal()].count("journal.anarchy_ended") == 2


def test_size_0_has_no_upkeep_and_starts_again_anywhere(table):
    crown = Crown(table, unrest=15, armies=2, treasury=3, phase="upkeep")
    crown.next(20)
    table.do(LoseHex(crown.id, crown.land[0]))
    crown.next()
    crown.next(1)
    crown.next(100)
    assert (crown.size, crown.step, crown["treasury"], crown["unrest"]) == (0, "improvement", 0, 14)
    far = Hex(1, 1)
    crown.survey(far)
    table.refused(ClaimHex(crown.id, far), "too_dear")
    crown.next()
    table.do(Deposit(crown.id, 4000))
    crown.next(1)
    crown.next(100)
    table.do(ClaimHex(crown.id, far))
    assert crown.hexes == (far,)
