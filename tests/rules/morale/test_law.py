import pytest

from rules.campaign.month import EndSeason
from rules.core.joins import corruption_of
from rules.morale.law import Purge, SetMorals, WriteProvince, provinces_of, seasons_to_next_level
from rules.morale.records import Morals


@pytest.fixture
def realm(new_table):
    def make(*wealth, house_rules=None, **morals):
        table = new_table(systems=("morale",), house_rules=house_rules)
        table.do(SetMorals(0, realm_name="Qi", **morals))
        for each in wealth:
            table.do(WriteProvince(1, f"Worth {each}", each))
        return table

    return make


def wealth(table):
    return [province.wealth for province in provinces_of(table.state, 1)]


@pytest.mark.parametrize(
    ("consecutive", "levels"), [(False, [0, 0, 1, 1, 2, 2, 3, 3, 3]), (True, [0, 0, 0, 1, 1, 2, 2, 3, 3])]
)
def test_m7_every_second_negative_season_up_to_3(realm, consecutive, levels):
    table, seen = realm(house_rules={"morale_rules.consecutive": consecutive}), []
    assert seasons_to_next_level(table.state, 1) == 2
    for law in (-1, 0, *[-3] * 7):
        table.do(SetMorals(1, law))
        table.do(EndSeason())
        seen.append(corruption_of(table.state, 1).level)
    assert (seen, seasons_to_next_level(table.state, 1)) == (levels, None)


@pytest.mark.parametrize(
    ("level", "left", "taxes"), [(0, [219, 39], 24), (1, [219, 39], 22), (2, [209, 38], 18)]
)
def test_m8_taxes_are_cut_and_wealth_decays(realm, level, left, taxes):
    table = realm(219, 39, corruption=level)
    table.do(EndSeason())
    assert (wealth(table), table.state.get(Morals, 1).coffers) == (left, taxes)


def test_m8_a_province_in_revolt_pays_nothing_until_order_is_restored(realm):
    table = realm(200, 100, corruption=3)
    table.do(EndSeason(), 4, 3)
    assert (
        [each.in_revolt for each in provinces_of(table.state, 1)],
        table.state.get(Morals, 1).coffers,
    ) == ([True, False], 5)
    table.do(EndSeason(), 1)
    table.do(WriteProvince(1, "Calm", 200, False, 1))
    table.do(EndSeason(), 1, 1)
    assert table.state.get(Morals, 1).coffers == 5 + 5 + 14


def test_m9_a_purge_costs_a_tenth_rounded_up_and_clears_the_count(realm):
    table = realm(101, 10, law=-1, ideology=1, corruption=1)
    table.do(EndSeason())
    table.refused(Purge(1), "peaceful", rule="M9")
    table.refused(SetMorals(1, ideology=5), "out_of_range")
    table.do(SetMorals(1, -1, 2))
    table.do(Purge(1))
    assert (wealth(table), corruption_of(table.state, 1).level, seasons_to_next_level(table.state, 1)) == (
        [90, 9],
        0,
        2,
    )
    table.refused(Purge(1), "nothing_to_purge", rule="M9")
