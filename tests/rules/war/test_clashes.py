from fractions import Fraction

import pytest
from msgspec.structs import replace

from rules.campaign.people import SetStatus
from rules.core.people import Person, laurels_of
from rules.court.characters import WriteCharacter
from rules.court.orders import GiveOrder
from rules.court.records import Plan
from rules.court.sheets import king_of, open_orders, posts_held
from rules.court.states import EditState
from rules.war.planning import OpenClash, PlanSide
from rules.war.reckoning import battle_bonus, command_bonus, stake_bonus
from rules.war.records import Clash, Host, Side
from rules.war.resolving import AwardPrestige, FightOn, prestige_offer
from rules.war.wars import DeclareWar, MakePeace
from tests.support.court import YEARLY, Court, lay_out, traits


def army(table, power=50, trait=None, *, npc=False, foreign=False, **host):
    """A state and its host, with a commander if a trait is given."""
    court = Court(table, f"State {len(table.state.all(Person))}", npc=foreign, army=power, navy=power)
    if trait is not None:
        host["commander"] = court.add(npc=npc or foreign, traits=traits(trait, tag="command"))
    return court, Host(court.id, **host)


def fight(table, clash, *steps):
    """Each step's dice. The clash must then be over."""
    for dice in steps:
        table.do(FightOn(clash), *dice)
    assert table.state.get(Clash, clash).stage == "done"
    return table.state.get(Clash, clash)


def test_w1_both_stakes_are_needed_and_colonies_allow_only_the_lowest(table):
    (_, ours), (_, theirs) = army(table), army(table)
    clash = lay_out(table, [ours], [theirs], (50, 0), theatre="The isles")
    table.refused(FightOn(clash), "no_stake")
    table.refused(PlanSide(clash, 1, Side((theirs,), theirs.realm, 100)), "colonial_stake", rule="W1")
    table.refused(PlanSide(clash, 1, Side((theirs,), theirs.realm, 400)), "no_such_stake")
    assert all(
        entry.secret for entry in table.do(PlanSide(clash, 1, Side((theirs,), theirs.realm, 50))).entries
    )


def test_w1_a_coalition_that_cannot_agree_draws_its_stake(table):
    (_, ours), (_, one), (_, other) = army(table), army(table, proposal=50), army(table, proposal=500)
    clash = lay_out(table, [ours], [one, other])
    table.do(PlanSide(clash, 1, Side((one, other), one.realm, drawn=True)))
    table.do(FightOn(clash), 2)
    assert table.state.get(Clash, clash).sides[1].stake == 500


def test_w1_a_war_has_one_campaign_a_year_and_no_army_is_on_both_sides(table):
    (court, ours), (_, theirs) = army(table), army(table)
    table.refused(DeclareWar("Folly", ((ours.realm,), (theirs.realm, ours.realm))), "both_sides")
    clash = lay_out(table, [ours], [theirs])
    table.refused(PlanSide(clash, 1, Side((theirs, ours), theirs.realm)), "both_sides")
    table.do(FightOn(clash))
    table.refused(MakePeace(1), "clash_under_way")
    fight(table, clash, (2, 1), (5, 5))
    table.refused(OpenClash(1), "one_clash_a_year")
    court.end_year()
    table.do(OpenClash(1))
    table.do(MakePeace(1))
    table.refused(OpenClash(1), "at_peace")


@pytest.mark.parametrize(("dice", "avoided"), [((10, 10), True), ((10, 11), False), ((10, 12), False)])
def test_w2_an_avoided_army_spends_time_and_does_nothing_else(table, dice, avoided):
    (_, ours), (_, main) = army(table, 50, 3), army(table, 50)
    wing_court, wing = army(table, 50, 2, shunned=True)
    clash = lay_out(table, [ours], [main, wing], home=1)
    table.do(FightOn(clash))
    table.do(FightOn(clash), *dice)
    field = table.state.get(Clash, clash)
    assert battle_bonus(table.state, field, 1).exact == (5 if avoided else 11)
    assert stake_bonus(table.state, field, 1).exact == (5 if avoided else 6)
    fight(table, clash, (20, 1), (20, 1), (), (9,) if avoided else (9, 9))
    assert (wing_court.crown.army == 50, wing_court.sheet(wing.commander).time) == (avoided, 3)


def test_w2_one_army_must_be_left_unnamed(table):
    (_, ours), (_, theirs) = army(table), army(table)
    clash = lay_out(table, [ours], [theirs])
    table.refused(PlanSide(clash, 1, Side((replace(theirs, shunned=True),), theirs.realm)), "all_avoided")


@pytest.mark.parametrize(
    ("trait", "kind", "expected"),
    [(5, {}, 5), (5, {"npc": True}, 0), (-2, {"npc": True}, -2), (5, {"foreign": True}, 5)],
)
def test_w3_whose_traits_count(table, trait, kind, expected):
    clash = lay_out(table, [army(table, 50, trait, **kind)[1]], [army(table)[1]])
    assert command_bonus(table.state, table.state.get(Clash, clash), 0).exact == expected


def test_w3_the_tick_overrides_the_default_and_a_general_is_no_admiral(table):
    court, host = army(table, 50, 5, foreign=True)
    land, sea = (lay_out(table, [host], [army(table)[1]], arm=arm) for arm in ("army", "navy"))
    assert command_bonus(table.state, table.state.get(Clash, sea), 0).exact == 0
    table.do(WriteCharacter(court.id, "Anna", "", True, {}, traits(5, tag="command"), False, host.commander))
    assert command_bonus(table.state, table.state.get(Clash, land), 0).exact == 0


@pytest.mark.parametrize(("exact", "expected"), [(True, Fraction(7, 3)), (False, 2)])
def test_w3_switch_the_average(new_table, exact, expected):
    table = new_table(systems=YEARLY, house_rules={"war_rules.exact_average": exact})
    clash = lay_out(table, [army(table, 50, trait)[1] for trait in (5, 2, 0)], [army(table)[1]])
    assert command_bonus(table.state, table.state.get(Clash, clash), 0).exact == expected


def test_w4_home_gives_5_and_a_tie_is_rolled_again(table):
    (first, ours), (second, theirs) = army(table), army(table)
    clash = lay_out(table, [ours], [theirs], (500, 200), home=1)
    assert fight(table, clash, (), (15, 10, 14, 10), (13, 10), ()).stake == 200
    assert (first.crown.army, second.crown.army) == (47, 44)


def test_w5_power_is_summed_before_dividing_and_a_tie_costs_nothing(table):
    (court, ours), (_, ally), (_, theirs) = army(table, 19), army(table, 19), army(table, 10)
    clash = lay_out(table, [ours, ally], [theirs])
    table.do(PlanSide(clash, 1, Side((theirs,), theirs.realm, 100, circumstances=-2)))
    result = fight(table, clash, (), (2, 1), (6, 10))
    assert (result.winner, court.crown.army, prestige_offer(table.state, result)) == (None, 19, ())


@pytest.mark.parametrize(("each", "left"), [(False, [18, 19, 19]), (True, [18, 18, 18])])
def test_w6_switch_how_a_coalition_shares_its_loss(new_table, each, left):
    table = new_table(systems=YEARLY, house_rules={"war_rules.round_each_share": each})
    (winner, ours), losers = army(table, 60), [army(table, 20) for _ in range(3)]
    fight(table, lay_out(table, [ours], [host for _, host in losers], (50, 50)), (), (2, 1), (17, 10), ())
    assert (winner.crown.army, [court.crown.army for court, _ in losers]) == (58, left)


def test_w6_power_stops_at_0_and_then_cannot_take_the_field(table):
    (court, ours), (beaten, theirs) = army(table), army(table, 3)
    fight(table, lay_out(table, [ours], [theirs], (500, 500)), (), (2, 1), (10, 5), ())
    assert (court.crown.army, beaten.crown.army) == (25, 0)
    table.refused(FightOn(lay_out(table, [ours], [theirs])), "no_power", rule="W6")


@pytest.mark.parametrize(
    ("stake", "face", "dies"), [(300, 3, True), (300, 4, False), (50, 1, True), (50, 2, False)]
)
def test_w7_death_empties_offices_and_results_reach_the_sheets(table, stake, face, dies):
    (court, ours), (enemy, theirs) = army(table, 50, 0), army(table, 50, 0)
    king = court.add_king()
    court.office(king)
    clash = lay_out(table, [replace(ours, companions=(king,))], [theirs], (stake, stake))
    result = fight(table, clash, (), (2, 1), (12, 10), (), (20, face, 20))
    assert (
        king_of(table.state, court.id) is None,
        not posts_held(table.state, table.state.get(Person, king)),
    ) == (dies, dies)
    assert court.sheet(king).time == 3
    records = (laurels_of(table.state, person) for person in (ours.commander, king, theirs.commander))
    assert [(record.wins, record.losses) for record in records] == [(1, 0), (0, 0), (0, 1)]
    points = {300: 6, 50: 1}[stake]
    assert [(shift.id, shift.by) for shift in prestige_offer(table.state, result)] == [
        (court.id, points),
        (enemy.id, -points),
    ]


def test_w7_a_commander_must_be_alive_have_the_time_and_be_in_one_place(table):
    (court, ours), (_, theirs) = army(table, 50, 0), army(table)
    busy = court.add("Busy", time=2)
    clash = lay_out(table, [ours], [theirs])
    table.refused(
        PlanSide(clash, 0, Side((replace(ours, commander=busy),), ours.realm)), "no_time", rule="W7"
    )
    table.refused(
        PlanSide(clash, 1, Side((replace(theirs, commander=ours.commander),), theirs.realm)), "two_places"
    )
    table.do(SetStatus(ours.commander, "dead"))
    table.refused(FightOn(clash), "out_of_play")


def test_w7_time_that_open_orders_hold_is_not_free_for_a_campaign(table):
    (_, ours), (_, theirs) = army(table, 50, 0), army(table)
    clash = lay_out(table, [ours], [theirs])
    table.do(GiveOrder(Plan("travel", ours.commander, 4, "A tour of the provinces")))
    table.refused(FightOn(clash), "no_time", rule="W7")


def test_w7_the_fallen_leave_no_open_orders(table):
    (court, ours), (_, theirs) = army(table, 50, 0), army(table)
    table.do(GiveOrder(Plan("travel", ours.commander, 3, "A tour of the provinces")))
    assert len(open_orders(table.state, court.id)) == 1
    fight(table, lay_out(table, [ours], [theirs], (300, 300)), (), (2, 1), (12, 10), (), (1,))
    assert open_orders(table.state, court.id) == []


def test_a_commander_who_dies_on_the_march_gives_no_bonus_and_earns_no_record(table):
    (_, ours), (_, theirs) = army(table, 50, 3), army(table)
    clash = lay_out(table, [ours], [theirs])
    table.do(FightOn(clash))
    assert command_bonus(table.state, table.state.get(Clash, clash), 0).value == 3
    table.do(SetStatus(ours.commander, "dead"))
    assert command_bonus(table.state, table.state.get(Clash, clash), 0).value == 0
    assert fight(table, clash, (2, 1), (12, 10), ()).winner == 0
    assert laurels_of(table.state, ours.commander).wins == 0


def test_c12_a_campaigns_prestige_is_given_once(table):
    (court, ours), (_, theirs) = army(table), army(table)
    clash, before = fight(table, lay_out(table, [ours], [theirs]), (), (2, 1), (12, 10), ()), court.crown
    award = AwardPrestige(prestige_offer(table.state, clash), clash=clash.id)
    table.do(award)
    table.refused(award, "honoured", rule="C12")
    assert court.crown.prestige == before.prestige + 2


def test_a_sea_war_is_fought_with_navies(table):
    (court, ours), (enemy, theirs) = army(table), army(table)
    table.do(EditState(enemy.id, {"navy": 30}))
    fight(table, lay_out(table, [ours], [theirs], arm="navy"), (), (2, 1), (10, 10), ())
    assert (court.crown.navy, enemy.crown.navy, enemy.crown.army) == (49, 28, 50)
