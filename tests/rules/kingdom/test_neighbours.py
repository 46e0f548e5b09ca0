"""A neighbour that is only borders."""

import pytest

from rules.campaign.month import awaited
from rules.campaign.players import players_view
from rules.campaign.realms import RemoveSheet
from rules.core.calendar import now
from rules.core.realms import Realm
from rules.hexmap.fog import Fog
from rules.hexmap.records import hexes_of
from rules.hexmap.revealing import PaintFog
from rules.kingdom.cities import AddDistrict, FoundCity, SizeCity
from rules.kingdom.construction import Build, Demolish
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.holdings import capital_of, cities_of, has_sheet
from rules.kingdom.neighbours import AddNeighbour, NewTown
from rules.kingdom.records import City, Lot, Turn
from rules.kingdom.sheet import city_population
from tests.support.kingdom import Crown, land


def far(table):
    return land(table, 3, land(table, 100)[-1])


@pytest.fixture
def crown(table):
    crown = Crown(table)
    table.do(AddNeighbour("Varn", "#5b4b9e", far(table)[1:], (NewTown(far(table)[0], "Varnholm", 5100),)))
    return crown


def people(table):
    return city_population(table.state, table.state.get(City, 1)).value


def test_it_has_land_and_towns_and_never_holds_up_the_month(table, crown):
    assert set(hexes_of(table.state, 2)) == set(far(table)) and people(table) == 5250
    assert awaited(table.state) == [crown.id]
    crown.stand_at("event")
    while now(table.state) == 0:
        crown.next(*[100] * (crown.step == "event_check"))
    assert not has_sheet(table.state, 2)


def test_the_gm_lays_out_its_towns_at_no_cost(table, crown):
    for action in (
        FoundCity(2, far(table)[1], "Eastby"),
        AddDistrict(2, 1, 0, "east"),
        Build(2, 1, 1, Lot("castle", 0, 0)),
        Build(2, 1, 1, Lot("house", 4, 4)),
        Demolish(2, 1, 1, Lot("house", 4, 4)),
    ):
        table.do(action)
    assert len(cities_of(table.state, 2)) == 2 and people(table) == 5250
    table.do(SizeCity(2, 1, 0, "Old Varn"))
    assert people(table) == 1000 and table.state.get(City, 1).name == "Old Varn"


def test_the_players_learn_of_it_when_they_see_its_land(table, crown):
    assert not players_view(table.state).find(Realm, 2)
    table.do(PaintFog(far(table), Fog.SEEN))
    assert players_view(table.state).get(Realm, 2).name == "Varn"


def test_it_is_given_a_sheet_and_gives_it_up_again(table, crown):
    table.do(FoundKingdom("", ("economy", "loyalty"), 30, realm=2))
    assert capital_of(table.state, 2).name == "Varnholm" and table.state.get(Turn, 2).limit_size == 3
    assert awaited(table.state) == [1, 2]
    table.do(RemoveSheet(2))
    assert awaited(table.state) == [1] and len(hexes_of(table.state, 2)) == 3 and people(table) == 5250


def test_two_towns_on_one_hex_refuse_the_whole_neighbour(table, crown):
    towns = (NewTown(far(table)[1], "One"), NewTown(far(table)[1], "Two"))
    table.refused(AddNeighbour("Orm", towns=towns), "has_city")
    assert len(table.state.all(Realm)) == 2
