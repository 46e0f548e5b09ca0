"""A kingdom at a table, built with the GM's set-up actions."""

from rules.campaign.month import NextStep
from rules.core.people import Person, WritePerson
from rules.core.realms import Realm
from rules.hexmap.edits import MarkHexes
from rules.hexmap.grid import Grid
from rules.hexmap.records import MARK_BITS, hexes_of
from rules.kingdom.cities import AddDistrict, FoundCity
from rules.kingdom.construction import Build
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import Appoint
from rules.kingdom.grants import AssignHexes, PaintFarms, WriteArmy
from rules.kingdom.holdings import city_at, size
from rules.kingdom.records import City, Kingdom, Lot
from rules.kingdom.rulings import SetValues, value_of
from rules.kingdom.turn import SetPhase, step_of
from rules.kingdom.works import BuildFarm


def middle(table):
    grid = table.state.get(Grid)
    return grid.hex_at(grid.width // 2, grid.height // 2)


def land(table, count, centre=None):
    """That many hexes in one piece, the centre first."""
    centre = centre or middle(table)
    hexes = sorted(table.state.get(Grid).hexes(), key=lambda hex: (hex.distance(centre), hex))
    assert count <= len(hexes), "the map is too small"
    return tuple(hexes[:count])


class Crown:
    """A new kingdom in its Improvement phase. Every office but the spouse's and the assassin's is filled.

    It owns `hexes`, or else `size` hexes round the map's middle. Its districts are in one city on the first
    hex, and its farms start from the last. Other keywords are values of `SetValues`, set last of all.
    """

    def __init__(
        self,
        table,
        size=1,
        *,
        hexes=None,
        districts=0,
        farms=0,
        armies=0,
        phase=None,
        founding=None,
        **values,
    ):
        self.table = table
        table.set_up(founding or FoundKingdom("Marchland", ("economy", "loyalty"), 50))
        self.id = table.state.all(Realm)[-1].id
        self.land = land(table, size) if hexes is None else tuple(hexes)
        if self.land:
            table.set_up(AssignHexes(self.id, self.land))
        self.city = self.add_city(self.land[0], districts) if districts else 0
        self._add_farms(farms)
        if armies:
            table.set_up(WriteArmy(self.id, "The levy", armies))
        self.set(**values)
        if phase:
            self.stand_at(phase)

    def _add_farms(self, count):
        assert count <= len(self.land), "a hex holds one farm"
        fields = self.land[len(self.land) - count :]
        if open_fields := tuple(hex for hex in fields if not city_at(self.state, hex)):
            self.table.set_up(PaintFarms(open_fields))
        for hex in set(fields) - set(open_fields):
            self.table.set_up(BuildFarm(self.id, hex))

    def add_city(self, hex, districts=1, water=()):
        self.table.set_up(FoundCity(self.id, hex, "Highgate", water))
        city = city_at(self.state, hex).id
        for index in range(districts - 1):
            self.table.set_up(AddDistrict(self.id, city, index, "east"))
        return city

    def put(self, building, x, y, turned=False, district=0):
        """A building in the city, at no cost and whatever it needs."""
        self.table.set_up(self.build(building, x, y, turned, district))

    def build(self, building, x, y, turned=False, district=0):
        return Build(self.id, self.city, district, Lot(building, x, y, turned))

    def appoint(self, office, name="Officer", npc=True, **abilities):
        self.table.set_up(WritePerson(self.id, name, npc, abilities))
        person = self.state.all(Person)[-1].id
        self.table.set_up(Appoint(self.id, office, person))
        return person

    def vacate(self, *offices):
        for office in offices:
            self.table.set_up(Appoint(self.id, office, 0))

    def survey(self, *hexes):
        for mark in MARK_BITS:
            self.table.set_up(MarkHexes(hexes, mark))

    def set(self, **values):
        if values:
            self.table.set_up(SetValues(self.id, values))

    def stand_at(self, phase, had_event=False):
        self.table.set_up(SetPhase(self.id, phase, had_event))

    def next(self, *dice):
        return self.table.do(NextStep(self.id), *dice)

    def __getitem__(self, what):
        """A value of the sheet, by the name that `SetValues` gives it."""
        return value_of(self.state, self.id, what)

    @property
    def state(self):
        return self.table.state

    @property
    def record(self):
        return self.state.get(Kingdom, self.id)

    @property
    def town(self):
        return self.state.get(City, self.city)

    @property
    def size(self):
        return size(self.state, self.id)

    @property
    def hexes(self):
        return hexes_of(self.state, self.id)

    @property
    def step(self):
        return step_of(self.state, self.id)
