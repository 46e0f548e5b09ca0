"""K16, K17, K19, K20 and the monthly limits."""

import pytest

from rules.core.actions import Authority
from rules.core.hexes import Hex
from rules.hexmap.edits import DrawEdgeRiver, DrawLine, MarkHexes, PaintTerrain
from rules.hexmap.records import has_line, owner_of
from rules.kingdom.cities import FoundCity
from rules.kingdom.grants import AssignHexes, PlaceFeature
from rules.kingdom.holdings import has_farm, road_networks
from rules.kingdom.limits import limit
from rules.kingdom.territory import AbandonHex, ClaimHex, claim_candidates
from rules.kingdom.works import BuildFarm, BuildRoad, BuildRoute, cheapest_route
from tests.support.kingdom import Crown, land, middle
from tests.support.table import keys

ROW = [Hex(q, 8) for q in range(4, 11)]


def test_k16_each_condition_of_a_claim(table):
    crown = Crown(table, 0, treasury=1)
    home = middle(table)
    table.refused(ClaimHex(crown.id, home), "not_explored", "not_cleared", rule="K16")
    table.do(MarkHexes((home,), "explored"))
    table.refused(ClaimHex(crown.id, home), "not_cleared")
    crown.survey(*land(table, 19))
    table.do(ClaimHex(crown.id, home))
    assert (crown.hexes, crown["treasury"]) == ((home,), 0)
    sea, blank, foreign, free, *_ = home.neighbours()
    table.refused(ClaimHex(crown.id, free), "limit", "too_dear", rule="K16")
    crown.set(treasury=5)
    crown.stand_at("improvement")
    table.do(PaintTerrain((sea,), "water"))
    table.do(PaintTerrain((blank,), ""))
    Crown(table, hexes=[foreign])
    for hex, reason in (
        (sea, "open_water"),
        (blank, "unpainted"),
        (foreign, "foreign_hex"),
        (free.neighbour(3), "not_adjacent"),
        (home, "already_ours"),
        (Hex(-5, -5), "off_map"),
    ):
        table.refused(ClaimHex(crown.id, hex), reason)
    crown.next()
    table.refused(ClaimHex(crown.id, free), "wrong_phase", rule="K16")


def test_the_hexes_worth_claiming_are_the_frontier_on_the_map(table):
    crown = Crown(table, 0)
    crown.survey(Hex(3, 3))
    assert claim_candidates(table.state, crown.id) == [Hex(3, 3)]
    table.set_up(AssignHexes(crown.id, (Hex(0, 0),)))
    assert claim_candidates(table.state, crown.id) == [Hex(0, 1), Hex(1, 0)]


@pytest.mark.parametrize(("dice", "unrest"), [((11,), 0), ((10, 3, 4), 7)])
def test_a_free_town_is_annexed_whatever_the_check(table, dice, unrest):
    crown = Crown(table, stability=10)
    hex = land(table, 2)[1]
    table.do(FoundCity(0, hex, "Freeport"))
    crown.survey(hex)
    table.do(ClaimHex(crown.id, hex), *dice)
    assert [roll.sides for roll in table.asked] == [20, 4, 4][: len(dice)]
    assert (owner_of(table.state, hex), crown["unrest"], crown["consumption"]) == (crown.id, unrest, 3)


def test_k17_abandoning(table):
    crown = Crown(table, 3, districts=1, farms=1)
    field = crown.land[-1]
    table.do(AbandonHex(crown.id, field))
    assert (crown["unrest"], has_farm(table.state, field), has_line(table.state, field, "road")) == (
        1,
        False,
        False,
    )
    table.do(AbandonHex(crown.id, crown.town.hex))
    assert (crown["unrest"], crown.size, owner_of(table.state, crown.town.hex)) == (5, 1, 0)
    table.refused(AbandonHex(crown.id, field), "not_ours")


@pytest.mark.parametrize(
    ("terrain", "prices"),
    [
        *((terrain, [1, 2, 1, 1]) for terrain in ("plains", "hills", "mountains", "desert", "tundra")),
        ("forest", [2, 4, 1, 2]),
        ("swamp", [4, 8, 2, 4]),
    ],
)
def test_k19_a_road_plain_over_a_river_on_trails_and_with_both(new_table, terrain, prices):
    table = new_table(ground=terrain)
    crown = Crown(table, hexes=ROW)
    for hex, line in ((ROW[1], "river"), (ROW[2], "trail"), (ROW[3], "river"), (ROW[3], "trail")):
        table.do(DrawLine((hex,), line))
    for hex, price in zip(ROW, prices, strict=False):
        crown.stand_at("improvement")
        before = crown["treasury"]
        table.do(BuildRoad(crown.id, hex))
        assert (before - crown["treasury"], has_line(table.state, hex, "road")) == (price, True)


def test_k19_a_river_counts_unless_unticked_or_bridged(table):
    crown = Crown(table)
    hex = crown.land[0]
    table.do(DrawEdgeRiver(((hex.neighbour(0), 3),)))
    assert BuildRoad(crown.id, hex).price(table.state).value == 2
    assert BuildRoad(crown.id, hex, crosses_river=False).price(table.state).value == 1
    table.do(PlaceFeature(hex, "bridge"))
    assert BuildRoad(crown.id, hex).price(table.state).value == 1


def test_k19_one_road_a_hex_and_only_at_home(table):
    crown = Crown(table)
    table.refused(BuildRoad(crown.id, land(table, 2)[1]), "road_abroad", rule="K19")
    table.do(BuildRoad(crown.id, crown.land[0]))
    table.refused(BuildRoad(crown.id, crown.land[0]), "has_road")


def test_roads_in_neighbouring_hexes_are_one_network(table):
    crown = Crown(table, hexes=ROW)
    for index in (0, 2, 3, 4, 6):
        table.do(DrawLine((ROW[index],), "road"))
    assert road_networks(table.state, crown.id) == [ROW[2:5], ROW[:1], ROW[6:]]
    table.do(BuildRoad(crown.id, ROW[1]))
    assert road_networks(table.state, crown.id) == [ROW[:5], ROW[6:]]


def test_the_cheapest_road_goes_round_a_swamp_and_stops_at_the_month_s_limit(table):
    crown = Crown(table, 19)
    centre = middle(table)
    start, end = centre.neighbour(3), centre.neighbour(0)
    table.do(PaintTerrain((centre, centre.neighbour(1)), "swamp"))
    route = cheapest_route(table.state, crown.id, start, end)
    assert (route.path, route.price.value) == ([start, centre.neighbour(4), centre.neighbour(5), end], 4)
    action = BuildRoute(crown.id, start, end)
    assert action.reach(table.state) == route.path[:2]
    assert "route_unfinished" in keys(table.do(action))
    assert [has_line(table.state, hex, "road") for hex in route.path] == [True, True, False, False]
    assert (crown["treasury"], action.price(table.state).value) == (48, 2)
    table.refused(action, "limit", rule="K19")
    crown.stand_at("improvement")
    table.do(action)
    assert road_networks(table.state, crown.id) == [sorted(route.path)]
    table.refused(action, "already_joined")


def test_a_route_stops_where_the_money_does_and_needs_land_between(table):
    crown = Crown(table, hexes=[*land(table, 19), Hex(0, 0)], treasury=1)
    table.refused(BuildRoute(crown.id, crown.land[0], Hex(0, 0)), "no_route")
    table.refused(BuildRoute(0, Hex(1, 1), Hex(900, 900)), authority=Authority.SETUP)
    table.do(BuildRoute(crown.id, crown.land[0], crown.land[18]))
    assert (crown["treasury"], road_networks(table.state, crown.id)) == (0, [[crown.land[0]]])


@pytest.mark.parametrize(("terrain", "price"), [("plains", 2), ("hills", 4)])
def test_k20_a_farm_needs_a_road_and_takes_a_hex_to_itself(new_table, terrain, price):
    table = new_table(ground=terrain)
    crown = Crown(table, 2, districts=1)
    town, field = crown.land
    table.refused(BuildFarm(crown.id, field), "no_road", rule="K20")
    table.do(DrawLine((town, field), "road"))
    table.refused(BuildFarm(crown.id, town), "farm_in_city", rule="K20")
    table.do(BuildFarm(crown.id, field))
    assert (crown["treasury"], crown["consumption"]) == (50 - price, 1)
    table.refused(BuildFarm(crown.id, field), "has_farm")
    table.refused(FoundCity(crown.id, field, "Newtown"), "city_on_farm", rule="K18")


@pytest.mark.parametrize("terrain", ["forest", "swamp", "mountains", "desert", "tundra", "water"])
def test_k20_no_farm_on_other_ground(new_table, terrain):
    crown = Crown(new_table(ground=terrain))
    crown.table.do(DrawLine(crown.land, "road"))
    crown.table.refused(BuildFarm(crown.id, crown.land[0]), "barren", rule="K20")


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ((0, 1, 10), [1, 1, 1, 1, 1]),
        ((11, 25), [1, 2, 2, 2, 1]),
        ((26, 50), [1, 5, 3, 3, 2]),
        ((51, 100), [2, 10, 4, 4, 2]),
        ((101, 200), [3, 20, 8, 6, 3]),
        ((201, 400), [4, None, 12, 8, 4]),
    ],
)
def test_the_table_of_monthly_limits(table, sizes, expected):
    crown = Crown(table, 0)
    for size in sizes:
        table.set_up(AssignHexes(crown.id, land(table, size)))
        limits = [
            limit(table.state, crown.id, what)
            for what in ("districts", "buildings", "claims", "roads", "farms")
        ]
        assert [most and most.value for most in limits] == expected


def test_limits_are_those_of_the_size_when_the_phase_began(table):
    crown = Crown(table, 10)
    *_, first, second, third, fourth = land(table, 14)
    crown.survey(first, second, third, fourth)
    table.do(ClaimHex(crown.id, first))
    table.refused(ClaimHex(crown.id, second), "limit")
    for dice in ((), (1,), (100,), (20,)):
        crown.next(*dice)
    table.do(AbandonHex(crown.id, crown.land[0]))
    table.do(ClaimHex(crown.id, second))
    table.do(ClaimHex(crown.id, third))
    table.refused(ClaimHex(crown.id, fourth), "limit")
