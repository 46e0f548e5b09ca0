"""K18: sites, districts, and what may stand where."""

import pytest

from rules.core.actions import Authority
from rules.core.hexes import Hex
from rules.hexmap.edits import DrawLine, PaintTerrain
from rules.kingdom.cities import AddDistrict, FinishSite, FoundCity, RemoveCity, SetWater, likely_water
from rules.kingdom.construction import Build, BuildWall, Upgrade
from rules.kingdom.districts import border_kind
from rules.kingdom.grants import PlaceFeature
from rules.kingdom.records import BORDERS, City, Lot, SlotItem
from rules.kingdom.sheet import base_value, city_population, defence
from tests.support.kingdom import Crown


@pytest.fixture
def crown(table):
    """Large enough to build ten a month."""
    return Crown(table, 51, districts=1, treasury=500)


def next_month(crown):
    for dice in ((), (1,), (100,), (1,)):
        crown.next(*dice)


@pytest.mark.parametrize(
    ("terrain", "price", "months"),
    [("plains", 1, 0), ("hills", 2, 1), ("forest", 4, 2), ("swamp", 8, 3), ("mountains", 12, 4)],
)
def test_a_site_s_price_and_months_for_a_city_and_for_a_district(new_table, terrain, price, months):
    table = new_table(ground=terrain)
    crown = Crown(table, stability=50)
    table.do(FoundCity(crown.id, crown.land[0], "Highgate"))
    crown.city = 1
    assert crown["treasury"] == 50 - price
    for _ in range(months):
        table.refused(crown.build("smith", 0, 0), "site_not_ready", rule="K18")
        next_month(crown)
    table.do(crown.build("smith", 0, 0))
    crown.stand_at("improvement")
    before = crown["treasury"]
    table.do(AddDistrict(crown.id, 1, 0, "east"))
    assert (before - crown["treasury"], crown.town.districts[1].months_left) == (price, months)
    table.refused(AddDistrict(crown.id, 1, 0, "west"), "limit", rule="K18")
    table.do(FinishSite(crown.id, 1, 1))
    assert crown["consumption"] == 3


def test_where_no_city_can_be_founded(table, crown):
    table.refused(FoundCity(crown.id, crown.land[0], "Twin"), "has_city")
    table.refused(FoundCity(crown.id, Hex(0, 0), "Abroad"), "not_ours")
    table.refused(FoundCity(crown.id, crown.land[1], " "), "no_name")
    table.do(PaintTerrain((crown.land[1],), "water"))
    table.refused(FoundCity(crown.id, crown.land[1], "Afloat"), "no_site", rule="K18")


def test_an_empty_city(table, crown):
    numbers = [number(table.state, crown.town).value for number in (city_population, base_value, defence)]
    assert numbers == [0, 200, 0]


def test_each_side_is_land_water_a_wall_or_another_district(table, crown):
    table.do(SetWater(crown.id, crown.city, 0, "south", True))
    table.do(AddDistrict(crown.id, crown.city, 0, "east"))
    table.do(BuildWall(crown.id, crown.city, 0, "city_wall", "north"))
    sides = [border_kind(crown.town, crown.town.districts[0], border) for border in BORDERS]
    assert sides == ["wall", "district", "water", "land"]
    table.refused(BuildWall(crown.id, crown.city, 0, "city_wall", "south"), "wall_on_water", rule="K18")
    table.refused(BuildWall(crown.id, crown.city, 0, "city_wall", "north"), "has_wall")
    table.refused(AddDistrict(crown.id, crown.city, 1, "west"), "has_district")


def test_the_sides_proposed_as_water(table):
    hex = Hex(6, 6)
    assert likely_water(table.state, hex) == ()
    table.do(DrawLine((hex,), "river"))
    assert likely_water(table.state, hex) == ("south",)
    table.do(PaintTerrain((Hex(6, 5),), "water"))
    assert likely_water(table.state, hex) == ("north",)


def test_a_building_may_span_a_street_but_not_leave_the_district_or_overlap(table, crown):
    table.do(crown.build("castle", 1, 1))
    table.do(crown.build("theater", 5, 1, turned=True))
    for action, reason in (
        (crown.build("theater", 5, 4), "does_not_fit"),
        (crown.build("theater", 0, 5, turned=True), "does_not_fit"),
        (crown.build("smith", -1, 0), "does_not_fit"),
        (crown.build("city_wall", 0, 0), "does_not_fit"),
        (crown.build("smith", 2, 2), "block_taken"),
        (crown.build("smith", 5, 2), "block_taken"),
    ):
        table.refused(action, reason, authority=Authority.SETUP)


@pytest.mark.parametrize("corners", [False, True])
def test_switch_a_house_by_a_corner(new_table, corners):
    table = new_table(house_rules={"kingdom_rules.cities.corners_adjacent": corners})
    crown = Crown(table, 51, districts=1)
    crown.put("house", 1, 1)
    table.do(crown.build("shop", 2, 1))  # across a street
    table.do(crown.build("shop", 1, 0))  # the same house serves both
    if corners:
        table.do(crown.build("shop", 2, 2))
    else:
        table.refused(crown.build("shop", 2, 2), "needs_houses", rule="K18")


@pytest.mark.parametrize("home", ["mansion", "noble_villa"])
def test_a_grand_home_is_not_a_house(table, crown, home):
    crown.put(home, 0, 0)
    table.refused(crown.build("shop", 0, 1), "needs_houses")


def test_a_tenement_is_a_house_and_becomes_one_for_2(table, crown):
    table.do(crown.build("tenement", 0, 0))
    table.do(crown.build("shop", 0, 1))
    table.do(Upgrade(crown.id, crown.city, 0, Lot("tenement", 0, 0)))
    assert (crown["treasury"], crown.town.districts[0].lots[0]) == (500 - 1 - 8 - 2, Lot("house", 0, 0))
    table.refused(Upgrade(crown.id, crown.city, 0, Lot("house", 0, 0)), "no_upgrade")


def test_a_tannery_and_a_house_keep_apart_whichever_comes_first(table, crown):
    crown.put("house", 0, 0)
    table.refused(crown.build("tannery", 1, 0), "shuns_houses", rule="K18")
    table.do(crown.build("tannery", 1, 1))
    table.refused(crown.build("tenement", 2, 1), "shuns_houses", rule="K18")


def test_the_month_s_first_house_is_not_counted(table):
    crown = Crown(table, districts=1)
    table.do(crown.build("smith", 5, 5))
    table.refused(crown.build("tenement", 0, 0), "limit")
    table.do(crown.build("house", 0, 0))
    table.refused(crown.build("house", 1, 0), "limit")
    crown.stand_at("improvement")
    table.do(crown.build("house", 1, 0))
    table.do(crown.build("house", 2, 0))
    table.refused(crown.build("smith", 4, 4), "limit")


def test_the_limit_is_for_the_whole_kingdom_and_nothing_is_bought_on_credit(table):
    crown = Crown(table, 2, districts=1, treasury=11)
    table.do(crown.build("smith", 0, 0))
    crown.city = crown.add_city(crown.land[1])
    table.refused(crown.build("smith", 0, 0), "limit", "too_dear", rule="K18")


@pytest.mark.parametrize(("feature", "price"), [("standing", 0), ("ruins", 16)])
def test_a_standing_building_or_ruins_serve_once(table, crown, feature, price):
    table.do(PlaceFeature(crown.land[0], feature, building="temple"))
    table.do(crown.build("temple", 0, 0))
    assert crown["treasury"] == 500 - price
    assert crown.build("temple", 0, 1).price(table.state).value == 32


def test_the_gm_builds_a_free_town_at_no_cost(table):
    table.do(FoundCity(0, Hex(3, 3), "Freeport"))
    done = table.do(Build(0, 1, 0, Lot("castle", 0, 0)))
    assert all(entry.ruling for entry in done.entries)
    assert defence(table.state, table.state.get(City, 1)).value == 8


def test_a_removed_city_takes_its_items_and_hands_on_the_capital(table, crown):
    crown.put("shrine", 0, 0)
    second = crown.add_city(crown.land[1])
    crown.stand_at("upkeep")
    crown.next(20, 1)
    assert crown.record.capital == crown.city
    table.do(RemoveCity(crown.id, crown.city))
    assert (crown.record.capital, table.state.all(SlotItem)) == (second, ())
