from rules.campaign.realms import RemoveSheet
from rules.kingdom.magic_items import WriteMagicItem
from rules.kingdom.neighbours import AddNeighbour
from rules.kingdom.records import City, Lot
from rules.kingdom.town_planning import DescribeBuilding, MoveBuilding
from tests.random_actions.kingdom import _district, _in_city, _standing


def prepare(table):
    city = next(city for city in table.state.all(City) if city.districts[0].lots)
    table.set_up(DescribeBuilding(2, city.id, 0, Lot("temple", 3, 0), "St. Anne's", notes="A crypt"))
    table.set_up(WriteMagicItem("Lodestone", 900))


def _described(pick):
    place = _in_city(DescribeBuilding, _standing)(pick)
    given = {name: getattr(place, name) for name in ("realm", "city", "district", "lot")}
    return pick.make(DescribeBuilding, **given)


def _moved(pick, city):
    return (*_standing(pick, city), _district(pick, city), pick.number(0, 5), pick.number(0, 5), pick.flag())


GENERATORS = {DescribeBuilding: _described, MoveBuilding: _in_city(MoveBuilding, _moved)}
WEIGHTS = {AddNeighbour: 0.4, RemoveSheet: 0.1}
