"""Plans and the queue."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from app.dice import AppDice
from rules.campaign.month import AdvanceMonth
from rules.campaign.players import players_view
from rules.campaign.realms import DissolveRealm
from rules.core.actions import Done, perform
from rules.core.calendar import now
from rules.core.differences import differences
from rules.core.realms import EditRealm
from rules.core.refusals import ImpossibleError
from rules.hexmap.records import has_line, owner_of
from rules.kingdom.cities import AddDistrict, FoundCity
from rules.kingdom.construction import Build, Demolish
from rules.kingdom.edicts import chosen_level
from rules.kingdom.government import Appoint, IssueEdict
from rules.kingdom.grants import AssignHexes
from rules.kingdom.holdings import building_counts, city_at, has_farm
from rules.kingdom.plans.editing import (
    AddToPlan,
    CommitPlan,
    CopyPlan,
    MoveUpInPlan,
    TakeFromPlan,
    as_planned,
    why_not_planned,
)
from rules.kingdom.plans.preview import preview_plan
from rules.kingdom.plans.projects import GoodFortune, action_of, sketch
from rules.kingdom.plans.readings import readings
from rules.kingdom.plans.records import MOST_PROJECTS, SLOTS, Agenda, listed
from rules.kingdom.records import Kingdom, Lot
from rules.kingdom.ruleset import figures
from rules.kingdom.rulings import SetValues
from rules.kingdom.steward.month import GiveOrders
from rules.kingdom.territory import ClaimHex
from rules.kingdom.turn import SetPhase
from rules.kingdom.works import BuildFarm, BuildRoad, BuildRoute
from tests.random_actions import Picker
from tests.random_actions.plans import plannable
from tests.support.kingdom import Crown, land
from tests.support.table import keys


@pytest.fixture
def crown(table):
    """Seven hexes, so one claim, one road, one farm and one building a month."""
    crown = Crown(table, 7, districts=1, treasury=50, economy=40, stability=40)
    crown.survey(*land(table, 37))
    crown.near = land(table, 19)[7:]
    return crown


def plan(crown, *actions, slot="a"):
    for action in actions:
        crown.table.do(as_planned(crown.state, crown.id, slot, action))
    return preview_plan(crown.state, crown.id, slot)


def actions(crown, slot):
    return [each.action for each in listed(crown.state, crown.id, slot)]


def months(preview):
    return [each.month for each in preview.items]


def test_a_plan_changes_nothing_until_it_is_committed_as_one_step(table, crown):
    hex, before = crown.near[0], crown.state
    preview = plan(crown, ClaimHex(1, hex), BuildRoad(1, hex), BuildFarm(1, hex), crown.build("house", 0, 0))
    assert [(each.price, each.running) for each in preview.items] == [(1, 1), (1, 2), (2, 4), (3, 7)]
    assert readings(crown.state, 1) == readings(before, 1) and not owner_of(crown.state, hex)
    table.reopen()
    planned = crown.state
    table.do(CommitPlan(1, "a"))
    assert (crown["treasury"], crown.size, has_farm(crown.state, hex)) == (43, 8, True)
    assert not crown.state.all(Agenda)
    table.undo()
    assert crown.state == planned


def test_what_is_over_a_limit_waits_and_what_needs_it_waits_with_it(table, crown):
    first, second, third = crown.near[:3]
    claims = (ClaimHex(1, hex) for hex in (first, second, third))
    preview = plan(crown, *claims, BuildRoad(1, third), BuildRoad(1, first))
    assert months(preview) == [0, 1, 2, 2, 0]
    assert "queued" in keys(table.do(CommitPlan(1, "a")))
    assert actions(crown, "queue") == [ClaimHex(1, second), ClaimHex(1, third), BuildRoad(1, third)]


def test_the_month_that_can_afford_it_goes_by_average_taxes(crown):
    """Faces 2 to 20 give 42 to 60, so 186 BP in 20 months; Consumption is 8, and the surplus 0.95."""
    crown.set(treasury=10)
    preview = plan(crown, crown.build("caster_tower", 0, 0))
    assert (preview.cost, crown["consumption"], preview.cost_now) == (30, 8, 0)
    assert months(preview) == [9]  # 20 BP at 2.25 a month
    crown.set(economy=0)
    assert months(preview_plan(crown.state, 1, "a")) == [None]


def test_outside_the_improvement_phase_all_is_queued_for_the_next_one(table, crown):
    plan(crown, ClaimHex(1, crown.near[0]))
    for phase, month in (("upkeep", 0), ("income", 1)):
        crown.stand_at(phase)
        assert months(preview_plan(crown.state, 1, "a")) == [month]
    table.do(CommitPlan(1, "a"))
    assert (crown.size, len(actions(crown, "queue"))) == (7, 1)


def test_a_building_finds_its_planned_city_though_another_has_taken_the_id(table, crown):
    hex = crown.land[1]
    plan(
        crown,
        FoundCity(1, hex, "  New   Hope "),
        AddDistrict(1, 2, 0, "east"),
        Build(1, 2, 1, Lot("house", 0, 0)),
    )
    table.do(FoundCity(0, crown.near[5], "Freeport"))
    table.do(CommitPlan(1, "a"))
    table.do(SetPhase(1, "improvement"))
    table.do(CommitPlan(1, "queue"))
    city = city_at(crown.state, hex)
    assert (city.id, city.name, city.districts[1].lots) == (3, "New Hope", (Lot("house", 0, 0),))


def test_what_no_waiting_allows_is_refused_unless_the_gm_overrides(table, crown):
    far = land(table, 90)[-1]
    table.refused(AddToPlan(1, "a", (BuildFarm(1, crown.land[1]),)), "no_road")
    table.refused(AddToPlan(1, "a", (ClaimHex(2, far),)), "not_plannable")
    table.refused(CommitPlan(1, "a"), "plan_empty")
    assert why_not_planned(crown.state, 1, "a", Appoint(1, "ruler", 0)).reason.key == "refusal.not_plannable"
    table.override(AddToPlan(1, "a", (ClaimHex(1, far),)))
    assert not listed(players_view(crown.state), 1, "a"), "it lies in the fog"
    assert keys(table.do(CommitPlan(1, "a"))).count("override") == 3
    assert owner_of(crown.state, far) == 1


def test_a_list_has_a_limit(table, crown):
    pair = crown.build("house", 0, 0), Demolish(1, 1, 0, Lot("house", 0, 0))
    table.do(AddToPlan(1, "a", pair * (MOST_PROJECTS // 2)))
    table.refused(AddToPlan(1, "queue", (ClaimHex(1, crown.near[0]),)), "plan_full")


def test_what_has_become_impossible_is_struck_off_with_its_reason(table, crown):
    hex = crown.near[0]
    plan(crown, ClaimHex(1, hex), BuildRoad(1, crown.land[1]))
    table.set_up(AssignHexes(Crown(table, 0).id, (hex,)))
    first, _ = preview_plan(crown.state, 1, "a").items
    assert first.barred and first.hindrance.reason.key == "refusal.foreign_hex"
    assert keys(table.do(CommitPlan(1, "a"))) == ["project_dropped", "treasury"]
    assert not crown.state.all(Agenda)


def test_the_same_deed_again_or_its_opposite_takes_it_off_with_what_needs_it(table, crown):
    hex, road = crown.near[0], BuildRoad(1, crown.land[1])
    plan(crown, ClaimHex(1, hex), road, BuildRoad(1, hex), BuildFarm(1, hex), crown.build("house", 0, 0))
    plan(crown, ClaimHex(1, hex), Demolish(1, 1, 0, Lot("house", 0, 0)))
    assert actions(crown, "a") == [road]
    table.refused(TakeFromPlan(1, "a", 1), "out_of_range")


def test_an_item_moves_up_as_far_as_it_can(table, crown):
    first, second = (ClaimHex(1, hex) for hex in crown.near[:2])
    road = BuildRoad(1, first.hex)
    plan(crown, first, second, road)
    table.do(MoveUpInPlan(1, "a", 2))
    table.refused(MoveUpInPlan(1, "a", 1), "cannot_be_sooner")
    table.do(MoveUpInPlan(1, "a", 2))
    table.do(CopyPlan(1, "a", "b"))
    assert actions(crown, "a") == actions(crown, "b") == [second, first, road]


def test_a_plan_has_one_level_of_an_edict_and_a_route_is_its_roads(crown):
    edict = figures(crown.state).edicts[0]
    levels = [IssueEdict(1, edict.id, level.id) for level in edict.levels]
    plan(crown, levels[1], levels[2])
    assert actions(crown, "a") == [levels[2]]
    preview = plan(crown, levels[0], BuildRoute(1, crown.land[1], crown.land[6]))
    assert months(preview) == [0, 1, 2] and has_line(preview.whole, crown.land[0], "road")


def test_an_annexation_shows_its_odds_and_rolls_when_it_is_committed(table, crown):
    table.do(FoundCity(0, crown.near[0], "Freeport"))
    (check,) = plan(crown, ClaimHex(1, crown.near[0])).checks
    table.do(CommitPlan(1, "a"), 1, 2, 2)
    assert table.asked[0] == check and crown["unrest"] == 4


def test_the_steward_follows_the_queue_first_saves_for_it_and_leaves_its_place_free(table, crown):
    edict = figures(crown.state).edicts[0]
    crown.set(treasury=10, economy=80)
    table.do(GiveOrders(1, True, "build", 0, "any"))
    wanted = [
        ClaimHex(1, crown.near[7]),
        IssueEdict(1, edict.id, edict.levels[0].id),
        crown.build("caster_tower", 0, 0),
    ]
    table.do(IssueEdict(1, edict.id, edict.levels[1].id))
    preview, dice = plan(crown, *wanted, slot="queue"), AppDice(Random(3))
    while actions(crown, "queue"):
        assert not building_counts(crown.town) and now(crown.state) <= preview.last_month + 1
        assert "project_dropped" not in keys(table.perform(AdvanceMonth(), dice))
    assert (
        owner_of(crown.state, crown.near[7]) == 1
        and Lot("caster_tower", 0, 0) in crown.town.districts[0].lots
    )
    assert chosen_level(crown.state, 1, edict) == edict.levels[0]


def test_a_rich_steward_goes_on_beside_a_queue_that_waits_for_the_limits(table, crown):
    crown.set(treasury=500)
    plan(
        crown,
        *(ClaimHex(1, hex) for hex in crown.near[:3]),
        *(crown.build("park", x, 0) for x in range(3)),
        slot="queue",
    )
    done = table.perform(AdvanceMonth(), AppDice(Random(3)))
    assert "project_dropped" not in keys(done) and len(actions(crown, "queue")) == 4
    assert any(has_farm(crown.state, hex) for hex in crown.hexes)


def test_the_players_know_their_own_plans_alone_and_preview_them_alike(table, crown):
    rival = Crown(table, hexes=crown.near[5:6])
    table.do(AddToPlan(rival.id, "a", (BuildRoad(rival.id, rival.land[0]),)))
    table.do(EditRealm(rival.id, "Rival", "#112233", npc=True))
    true = plan(crown, FoundCity(1, crown.land[1], "New Hope"), Build(1, 2, 0, Lot("park", 0, 0)))
    view = players_view(crown.state)
    assert [each.realm for each in view.all(Agenda)] == [1]
    theirs = preview_plan(view, 1, "a")
    assert theirs.items == true.items and readings(theirs.whole, 1) == readings(true.whole, 1)
    table.do(DissolveRealm(rival.id))


def test_a_committed_plan_costs_and_changes_just_what_its_preview_said(table, crown):
    """And just what its items do when they are played by hand, one by one."""
    crown.put("tenement", 0, 0)
    table.do(FoundCity(0, crown.near[0], "Freeport"))
    seen = set()

    def after(state, action):
        done = perform(state, action, GoodFortune())
        return state.after(done.changes) if isinstance(done, Done) else state

    @settings(derandomize=True, database=None, deadline=None, max_examples=40)
    @given(st.integers(0, 2**16).map(Random), st.integers(0, 120), st.sampled_from(SLOTS))
    def holds(random, treasury, slot):
        state = after(crown.state, SetValues(1, {"treasury": treasury}))
        for _ in range(20):
            into = random.choice((slot, slot, "queue"))
            action = plannable(Picker(state, random, 0), 1, sketch(state, 1, into).state)
            state = after(state, AddToPlan(1, into, (action,)))
        note(state.all(Agenda))
        preview, done = preview_plan(state, 1, slot), perform(state, CommitPlan(1, slot), GoodFortune())
        committed = state.after(done.changes)
        assert committed == preview.after
        assert treasury - committed.get(Kingdom, 1).treasury == preview.cost_now
        assert listed(committed, 1, "queue") == tuple(each.project for each in preview.waiting)
        by_hand, left = state, preview.at_once
        while left:
            played = ((each, played_by_hand(by_hand, each)) for each in left)
            item, (price, by_hand) = next(pair for pair in played if pair[1])
            assert price == item.price
            left.remove(item)
        assert {each.kind for each in differences(by_hand, committed)} <= {Agenda}
        assert not any(played_by_hand(committed, each) for each in preview.waiting)
        seen.update(type(each.project.action) for each in preview.at_once)
        seen.update(each.hindrance.reason.key for each in preview.waiting)

    def played_by_hand(state, item):
        with suppress(ImpossibleError):
            action = action_of(state, item.project)
            if isinstance(done := perform(state, action, GoodFortune()), Done):
                price = action.price(state)
                return price.value if price else 0, state.after(done.changes)
        return None

    holds()
    assert seen >= {
        ClaimHex,
        BuildRoad,
        BuildFarm,
        Build,
        FoundCity,
        IssueEdict,
        "refusal.limit",
        "refusal.too_dear",
    }
