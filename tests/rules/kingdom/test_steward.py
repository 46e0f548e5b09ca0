"""Standing orders."""

from random import Random

import pytest

from app.dice import AppDice
from rules.campaign.month import AdvanceMonth, NextStep
from rules.core.actions import Done
from rules.core.hexes import Hex
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import marked
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.holdings import building_counts, cities_of
from rules.kingdom.items import AddValuable
from rules.kingdom.offices import vacancies
from rules.kingdom.records import POLICIES, Kingdom, Valuable
from rules.kingdom.steward.month import GiveOrders
from tests.support.kingdom import Crown, land, middle

RIVAL = FoundKingdom("Rival", ("economy", "stability"), 50, npc=True)
DEEDS = {
    "deed.claimed": 1,
    "deed.road": 1,
    "deed.farm": 1,
    "deed.city": 1,
    "deed.built": 2,
}  # a month, at size 1-10


def ruled(table, policy="expand", reserve=4, direction="any", **options):
    crown = Crown(table, **options)
    crown.survey(*table.state.get(Grid).hexes())
    table.do(GiveOrders(crown.id, True, policy, reserve, direction))
    return crown


def advance(table, months, seed=1):
    dice = AppDice(Random(seed), unattended_only=True)
    outcomes = [table.perform(AdvanceMonth(), dice) for _ in range(months)]
    assert all(isinstance(outcome, Done) for outcome in outcomes)
    return outcomes


def purchases(done):
    """What was bought, and the treasury after each."""
    payments = (entry.message.args for entry in done.entries if entry.message.key == "journal.treasury")
    return [(args["why"].key, args["after"]) for args in payments if getattr(args["why"], "key", "") in DEEDS]


@pytest.mark.parametrize("policy", POLICIES)
def test_a_steward_keeps_to_the_rules_and_journals_what_it_does(table, policy):
    crown = ruled(table, policy, economy=30, stability=30)
    bought = []
    for done in advance(table, 9):
        assert not any(entry.ruling for entry in done.entries)
        deeds = [deed for deed, _ in purchases(done)]
        assert all(deeds.count(deed) <= most for deed, most in DEEDS.items())
        assert all(treasury >= 0 for _, treasury in purchases(done))
        bought += deeds
    assert bought and bought.count("deed.claimed") == crown.size - 1


def test_the_policies_differ(new_table):
    expand, build, save = crowns = [
        ruled(new_table(), policy, economy=16, stability=16) for policy in POLICIES
    ]
    for crown in crowns:
        advance(crown.table, 12)

    def buildings(crown):
        return sum(building_counts(city).total() for city in cities_of(crown.state, crown.id))

    assert expand.size > build.size >= save.size
    assert buildings(build) > buildings(save)
    assert save["treasury"] > max(expand["treasury"], build["treasury"])


def test_the_reserve_is_not_spent_on_growth(table):
    ruled(table, reserve=40, size=4, farms=3, districts=1, economy=40, stability=40, loyalty=40)
    left = [treasury for done in advance(table, 10) for _, treasury in purchases(done)]
    assert len(left) > 10 and min(left) >= 40


@pytest.mark.parametrize(
    ("direction", "axis", "sign"), [("e", 0, 1), ("w", 0, -1), ("s", 1, 1), ("n", 1, -1)]
)
@pytest.mark.parametrize("pointy", [False, True])
def test_the_kingdom_grows_in_the_ordered_direction(new_table, pointy, direction, axis, sign):
    grid = Grid(24, 24, pointy)
    crown = ruled(new_table(grid=grid), direction=direction, economy=50, stability=50)
    advance(crown.table, 6)
    reach = [sign * (grid.offset(*hex)[axis] - 12) for hex in crown.hexes]
    assert min(reach) == 0 and max(reach) >= 3


def test_only_an_npc_realm_explores_for_itself(table):
    players = Crown(table, economy=50, stability=50)
    rival = Crown(table, hexes=[Hex(3, 3)], founding=RIVAL, economy=50, stability=50)
    advance(table, 3)
    assert (players.size, rival.size) == (1, 4)
    known = {hex for hex in table.state.get(Grid).hexes() if marked(table.state, hex, "cleared")}
    assert known == {*players.hexes, *rival.hexes}


def test_a_steward_takes_no_water_and_no_neighbour_s_land(table):
    neighbour = Crown(table, hexes=[middle(table).neighbour(0)])
    table.do(PaintTerrain(tuple(middle(table).neighbours()[1:]), "water"))
    rival = Crown(table, founding=RIVAL, economy=50, stability=50)
    advance(table, 3)
    assert (rival.size, neighbour.size) == (1, 1)


def test_a_landless_npc_realm_starts_again(table):
    rival = Crown(table, 0, founding=RIVAL)
    advance(table, 1)
    assert rival.size == 1


def test_a_steward_gives_up_the_least_missed_hex_and_buys_nothing_in_anarchy(table):
    row = [Hex(q, 8) for q in range(4, 8)]
    crown = ruled(table, hexes=row, districts=1, unrest=25, phase="upkeep")
    assert purchases(advance(table, 1)[0]) == []
    assert list(crown.hexes) == row[:3]


def test_a_steward_fills_offices_and_leaves_the_party_s_valuables_alone(table):
    crown = ruled(table, districts=1, economy=60)
    crown.vacate("ruler", "treasurer")
    table.do(AddValuable(crown.id, "Crown", "white", 9000))
    advance(table, 2)
    assert [office.id for office in vacancies(table.state, crown.id)] == ["spouse", "assassin"]
    assert len(table.state.all(Valuable)) == 1


def test_a_steward_meets_unrest_with_a_royal_assassin_and_calming_buildings(table):
    crown = ruled(table, districts=1, unrest=6)
    done = advance(table, 1)[0]
    changes = [entry.message.args for entry in done.entries if entry.message.key == "journal.unrest"]
    assert changes and all(change["after"] < change["before"] for change in changes)
    assert [office.id for office in vacancies(table.state, crown.id)] == ["spouse"]


def test_a_steward_takes_over_in_mid_turn(table):
    crown = Crown(table, hexes=land(table, 2))
    table.do(NextStep(crown.id))
    assert purchases(advance(table, 1)[0]) == []
    assert crown.step == "stability"


def test_the_same_seed_gives_the_same_reign(new_table):
    crowns = [ruled(new_table()) for _ in range(3)]
    for crown, seed in zip(crowns, (5, 5, 6), strict=True):
        advance(crown.table, 12, seed)
    assert crowns[0].state == crowns[1].state != crowns[2].state


def test_the_steward_keeps_the_edicts_that_it_is_told_to_and_chooses_the_others(table):
    crown = ruled(table, economy=40, loyalty=40, stability=40)
    table.refused(GiveOrders(crown.id, True, "expand", 4, "any", {"taxation": "crushing"}))
    table.do(GiveOrders(crown.id, True, "expand", 4, "any", {"taxation": "light"}))
    for seed in range(3):
        advance(table, 1, seed)
        assert table.state.get(Kingdom, crown.id).edicts["taxation"] == "light"
    assert len(table.state.get(Kingdom, crown.id).edicts) > 1
    table.do(GiveOrders(crown.id, True, "expand", 4, "any"))
    advance(table, 1)
    assert table.state.get(Kingdom, crown.id).edicts["taxation"] != "light"
