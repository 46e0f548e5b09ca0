import pytest

from rules.court.council import DecideMotion, Reshuffle
from rules.court.records import Crown, Motion, Post, Shift
from rules.court.sheets import mood, warnings
from rules.court.shifts import MakeChanges
from rules.court.states import EditState, FoundState
from tests.support.court import newest
from tests.support.table import keys
from tests.support.words import render


def warned(court, **values):
    court.table.do(EditState(court.id, values))
    return " ".join(map(render, warnings(court.state, court.crown)))


def test_c9_riots_are_likely_under_25(court):
    assert (warned(court, contentment=25), warned(court, contentment=24)) == ("", "Riots are likely.")
    court.table.refused(EditState(court.id, {"contentment": 101}), "out_of_range")


@pytest.mark.parametrize(
    ("contentment", "change", "words"),
    [
        (60, 60, "trust"),
        (39, 39, "persons"),
        (60, 39, "as they are"),
        (39, 60, "order itself"),
        *((*pair, "No one mood") for pair in ((59, 60), (60, 59), (40, 39), (39, 40), (50, 50))),
    ],
)
def test_c10_the_two_moods_are_read_together(court, contentment, change, words):
    court.table.do(EditState(court.id, {"contentment": contentment, "change": change}))
    assert words in render(mood(court.state, court.crown))


def test_c11_want_famine_and_the_reminder(court):
    assert warned(court, living=25) == ""
    assert "Bread" in warned(court, living=24) and "Bread" in warned(court, living=10)
    assert "Mass death" in warned(court, living=9)
    for by, reminded in ((9, False), (10, True), (500, True), (-10, True)):
        done = court.table.do(MakeChanges((Shift("state", court.id, "living", by),)))
        assert ("living_reminder" in keys(done)) is reminded
    assert court.crown.living == 518


def test_c12_powers_and_factions_have_the_same_sheet_and_only_funds_go_below_0(court):
    court.table.do(FoundState("Rebels", {"army": 7}, npc=True, faction=True))
    rebels = newest(court.table, Crown)
    assert (rebels.faction, rebels.army, rebels.army_normal) == (True, 7, 7)
    fields = ("prestige", "army", "navy", "debt", "funds")
    court.table.do(MakeChanges(tuple(Shift("state", rebels.realm, field, -99) for field in fields)))
    assert [getattr(newest(court.table, Crown), field) for field in fields] == [0, 0, 0, 0, -99]


@pytest.mark.parametrize(
    ("votes", "will", "verdict", "contentment", "popularity"),
    [
        ("aye aye aye nay", "assent", "carried", 50, 25),
        ("aye aye aye nay", "overrule", "carried", 50, 25),
        ("aye aye aye aye", "veto", "vetoed", 50, 25),
        ("aye aye nay nay", "assent", "lost", 50, 25),
        ("aye aye abstain nay", "assent", "lost", 50, 25),
        ("aye aye nay nay", "overrule", "overruled", 47, 19),
    ],
)
def test_c13_a_decision_needs_the_king_and_a_majority(court, votes, will, verdict, contentment, popularity):
    king, members = court.add_king(), [court.add(f"Member {number}") for number in range(4)]
    for member in (*members, members[0]):  # a second seat gives no second vote
        court.office(member, council=True)
    court.table.do(
        DecideMotion(court.id, "A new tax", 3, dict(zip(members, votes.split(), strict=True)), will)
    )
    assert newest(court.table, Motion).verdict == verdict
    assert (court.crown.contentment, court.sheet(king).aristocracy) == (contentment, popularity)


def test_c13_the_gm_may_edit_the_cost_and_an_empty_throne_decides_nothing(court):
    court.table.refused(DecideMotion(court.id, "War", 1, {}), "no_king", rule="C13")
    court.add_king()
    court.table.do(
        DecideMotion(court.id, "War", 2, {}, "overrule", (Shift("state", court.id, "prestige", -7),))
    )
    assert (court.crown.contentment, court.crown.prestige) == (50, 43)


def test_c14_each_dismissal_after_the_second_in_a_year_costs(court):
    king, people = court.add_king(), [court.add(f"Minister {number}") for number in range(2)]
    post = court.office(people[0])

    def dismiss():
        court.table.do(Reshuffle(post, sum(people) - court.state.get(Post, post).holder))
        return court.crown.prestige, court.crown.contentment, court.sheet(king).aristocracy

    assert [dismiss() for _ in range(4)] == [(50, 50, 25), (50, 50, 25), (49, 49, 24), (48, 48, 23)]
    court.end_year()
    assert dismiss() == (48, 48, 23)
