"""The GM's hand in a city: naming its districts and buildings, and moving a building. None of it costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.people import Person
from rules.core.refusals import Objection, against, tidy_name, tidy_note
from rules.core.state import State
from rules.kingdom.construction import DistrictAction, put_up, require_standing
from rules.kingdom.districts import district_of, occupied, placing, update_district
from rules.kingdom.holdings import building
from rules.kingdom.premises import forget_premises, lot_name, premises_at
from rules.kingdom.records import Lot, Premises


class NameDistrict(DistrictAction, frozen=True):
    district_name: str

    def apply(self, draft: Draft) -> None:
        city, _ = self.place(draft)
        name = tidy_name(self.district_name, optional=True)
        update_district(draft, city.id, self.district, title=name)
        key = "journal.district_named" if name else "journal.district_unnamed"
        draft.log(self.realm, msg(key, city=city.name, n=self.district + 1, title=name), city.hex)


class DescribeBuilding(DistrictAction, frozen=True):
    """The owner is the character `of_person`, or with none, whoever `owner` names."""

    lot: Lot
    building_name: str = ""
    of_person: int = 0
    owner: str = ""
    notes: str = ""
    secret: bool = True  # the notes
    told: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        city, district = self.place(draft)
        require_standing(district, self.lot)
        old = premises_at(draft, city.id, self.district, self.lot)
        name, notes = tidy_name(self.building_name, optional=True), tidy_note(self.notes)
        person = self.of_person and draft.get(Person, self.of_person).id
        owner = "" if person else tidy_name(self.owner, optional=True)
        if name or person or owner or notes:
            place = (
                old.id if old else draft.new_id(Premises),
                city.id,
                self.district,
                self.lot.x,
                self.lot.y,
            )
            premises = Premises(*place, name, person, owner, notes)
            draft.put(premises.told_to(tidy_audience(self.secret, self.told)))
        else:
            forget_premises(draft, city.id, self.district, [self.lot])
        if name and name != (old and old.name):
            kind = building(draft, self.lot.building).name
            line = msg("journal.building_named", city=city.name, building=kind, title=name)
            draft.log(self.realm, line, city.hex)


class MoveBuilding(DistrictAction, frozen=True):
    """To another place in its city, with its name, owner and notes, and with the items in its slots."""

    ruling = True
    lot: Lot
    to_district: int
    x: int
    y: int
    turned: bool = False

    @property
    def target(self) -> Lot:
        return Lot(self.lot.building, self.x, self.y, self.turned)

    def objections(self, state: State) -> Iterator[Objection]:
        city, district = self.place(state)
        require_standing(district, self.lot)
        there = district_of(city, self.to_district)
        taken = occupied(state, there)
        if self.to_district == self.district:
            taken = {block: lot for block, lot in taken.items() if lot != self.lot}
        yield from placing(state, there, self.target, taken)
        if there.months_left:
            yield against("K18", "refusal.site_not_ready", n=there.months_left)

    def apply(self, draft: Draft) -> None:
        city, district = self.place(draft)
        if (self.to_district, self.target) == (self.district, self.lot):
            return
        name = lot_name(draft, city.id, self.district, self.lot)
        premises = premises_at(draft, city.id, self.district, self.lot)
        update_district(
            draft, city.id, self.district, lots=tuple(lot for lot in district.lots if lot != self.lot)
        )
        put_up(draft, city.id, self.to_district, self.target)
        if premises:
            draft.put(replace(premises, district=self.to_district, x=self.x, y=self.y))
        draft.log(self.realm, msg("journal.building_moved", city=city.name, building=name), city.hex)
