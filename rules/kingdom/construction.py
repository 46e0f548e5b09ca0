"""K18: buying, upgrading and demolishing buildings."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.amounts import Amount
from rules.core.draft import Draft
from rules.core.messages import Message, msg
from rules.core.refusals import ImpossibleError, Objection, against, not_yet
from rules.core.state import State
from rules.kingdom.cities import CityAction, halted
from rules.kingdom.districts import blocks, district_of, occupied, placing, update_district
from rules.kingdom.guards import affordable, in_phase, require_city, within_limit
from rules.kingdom.holdings import building, building_counts, has_sheet
from rules.kingdom.items import trim_slots
from rules.kingdom.ledger import pay, stir
from rules.kingdom.limits import use, used
from rules.kingdom.premises import forget_premises, lot_name, premises_at
from rules.kingdom.prices import building_price, remains, upgrade_price
from rules.kingdom.records import Border, City, District, Lot
from rules.kingdom.ruleset import Building


def _tally(state: State, realm: int, row: Building) -> str:
    """The month's count that this building goes on: its own, while it is still free of the limit."""
    own = f"free.{row.id}"
    return own if used(state, realm, own) < row.free_a_month else "buildings"


def buying(state: State, realm: int, city: City, row: Building, price: Amount) -> Iterator[Objection]:
    """Why the city may not have this building now, wherever it would stand."""
    if row.unique and row.id in building_counts(city):
        yield against("K18", "refusal.one_a_city")
    if has_sheet(state, realm):
        yield from in_phase(state, realm, "improvement", "K18")
        yield from halted(state, city)
        if _tally(state, realm, row) == "buildings":
            yield from within_limit(state, realm, "buildings", "K18")
        yield from affordable(state, realm, price, "K18")


class DistrictAction(CityAction, frozen=True):
    district: int

    def place(self, state: State) -> tuple[City, District]:
        city = require_city(state, self.realm, self.city)
        return city, district_of(city, self.district)

    def _buying(self, state: State, row: Building, price: Amount) -> Iterator[Objection]:
        city, district = self.place(state)
        if district.months_left:
            yield not_yet("K18", "refusal.site_not_ready", n=district.months_left)
        yield from buying(state, self.realm, city, row, price)

    def _buy(self, draft: Draft, row: Building, price: Amount, deed: Message) -> None:
        hex = draft.get(City, self.city).hex
        if not has_sheet(draft, self.realm):
            draft.setup = draft.ruling = True
        pay(draft, self.realm, price, deed, hex)
        if has_sheet(draft, self.realm):
            use(draft, self.realm, _tally(draft, self.realm, row))
            stir(draft, self.realm, row.unrest, row.name)


def _use_remains(draft: Draft, city: City, row: Building) -> None:
    if feature := remains(draft, city, row):
        draft.delete(feature)


def put_up(draft: Draft, city_id: int, index: int, lot: Lot) -> None:
    """The rubble under it is cleared away."""
    district, covered = draft.get(City, city_id).districts[index], set(blocks(draft, lot))
    rubble = tuple(old for old in district.rubble if covered.isdisjoint(blocks(draft, old)))
    forget_premises(draft, city_id, index, (old for old in district.rubble if old not in rubble))
    update_district(draft, city_id, index, lots=(*district.lots, lot), rubble=rubble)


class Build(DistrictAction, frozen=True):
    lot: Lot

    def on_rubble(self, state: State) -> bool:
        own = blocks(state, self.lot)
        rubble = self.place(state)[1].rubble
        return any(old.building == self.lot.building and blocks(state, old) == own for old in rubble)

    def price(self, state: State) -> Amount:
        city, _ = self.place(state)
        return building_price(state, city, building(state, self.lot.building), self.on_rubble(state))

    def objections(self, state: State) -> Iterator[Objection]:
        _, district = self.place(state)
        yield from placing(state, district, self.lot, occupied(state, district))
        yield from self._buying(state, building(state, self.lot.building), self.price(state))

    def apply(self, draft: Draft) -> None:
        city, _ = self.place(draft)
        row = building(draft, self.lot.building)
        self._buy(draft, row, self.price(draft), msg("deed.built", building=row.name, name=city.name))
        rebuilt = self.on_rubble(draft)
        premises = premises_at(draft, city.id, self.district, self.lot)
        put_up(draft, city.id, self.district, self.lot)
        if not rebuilt:
            _use_remains(draft, city, row)
        elif premises:
            draft.put(premises)


class BuildWall(DistrictAction, frozen=True):
    building: str
    border: Border

    def price(self, state: State) -> Amount:
        return building_price(state, self.place(state)[0], building(state, self.building))

    def objections(self, state: State) -> Iterator[Objection]:
        _, district = self.place(state)
        row = building(state, self.building)
        if not row.is_wall:
            raise ImpossibleError("refusal.does_not_fit")
        if self.border in district.walls:
            raise ImpossibleError("refusal.has_wall")
        if self.border in district.water:
            yield against("K18", "refusal.wall_on_water")
        yield from self._buying(state, row, self.price(state))

    def apply(self, draft: Draft) -> None:
        city, district = self.place(draft)
        row = building(draft, self.building)
        self._buy(draft, row, self.price(draft), msg("deed.built", building=row.name, name=city.name))
        _use_remains(draft, city, row)
        update_district(draft, city.id, self.district, walls={**district.walls, self.border: row.id})


def require_standing(district: District, lot: Lot) -> None:
    if lot not in district.lots:
        raise ImpossibleError("refusal.nothing_there")


class Upgrade(DistrictAction, frozen=True):
    """A tenement becomes a house. This counts as building that house."""

    lot: Lot

    def price(self, state: State) -> Amount:
        return upgrade_price(state, self.realm, building(state, self.lot.building))

    def objections(self, state: State) -> Iterator[Objection]:
        require_standing(self.place(state)[1], self.lot)
        row = building(state, self.lot.building)
        if not row.upgrade:
            raise ImpossibleError("refusal.no_upgrade", name=row.name)
        yield from self._buying(state, building(state, row.upgrade), self.price(state))

    def apply(self, draft: Draft) -> None:
        city, district = self.place(draft)
        old = building(draft, self.lot.building)
        new = building(draft, old.upgrade)
        self._buy(
            draft, new, self.price(draft), msg("deed.upgraded", old=old.name, new=new.name, name=city.name)
        )
        lots = tuple(replace(lot, building=new.id) if lot == self.lot else lot for lot in district.lots)
        update_district(draft, city.id, self.district, lots=lots)


def tear_down(draft: Draft, city_id: int, index: int, lot: Lot, leaves_rubble: bool) -> None:
    district = draft.get(City, city_id).districts[index]
    lots = tuple(other for other in district.lots if other != lot)
    rubble = (*district.rubble, lot) if leaves_rubble else district.rubble
    update_district(draft, city_id, index, lots=lots, rubble=rubble)
    if not leaves_rubble:
        forget_premises(draft, city_id, index, [lot])
    trim_slots(draft, draft.get(City, city_id))


class Demolish(DistrictAction, frozen=True):
    what: Lot | Border  # a building, or the wall on a side

    def objections(self, state: State) -> Iterator[Objection]:
        _, district = self.place(state)
        if isinstance(self.what, Lot):
            require_standing(district, self.what)
        elif self.what not in district.walls:
            raise ImpossibleError("refusal.nothing_there")
        if has_sheet(state, self.realm):
            yield from in_phase(state, self.realm, "improvement", "K18")

    def apply(self, draft: Draft) -> None:
        city, district = self.place(draft)
        if isinstance(self.what, Lot):
            name = lot_name(draft, city.id, self.district, self.what)
            tear_down(draft, city.id, self.district, self.what, leaves_rubble=False)
        else:
            name = building(draft, district.walls[self.what]).name
            walls = {border: wall for border, wall in district.walls.items() if border != self.what}
            update_district(draft, city.id, self.district, walls=walls)
        draft.log(self.realm, msg("journal.demolished", building=name, name=city.name), city.hex)
