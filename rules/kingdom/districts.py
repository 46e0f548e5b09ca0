"""The geometry of a district: its blocks, its sides, and what may stand where."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from rules.core.draft import Draft
from rules.core.messages import Phrase, msg
from rules.core.refusals import ImpossibleError, Objection, against, require_between
from rules.core.state import State
from rules.kingdom.holdings import building
from rules.kingdom.records import BORDERS, Border, City, District, Lot
from rules.kingdom.ruleset import figures

Block = tuple[int, int]


def district_of(city: City, index: int) -> District:
    return city.districts[require_between(index, 0, len(city.districts) - 1)]


def district_name(city: City, index: int) -> Phrase:
    return district_of(city, index).title or msg("city.district", n=index + 1)


def update_district(draft: Draft, city_id: int, index: int, **fields: object) -> None:
    city = draft.get(City, city_id)
    district = replace(district_of(city, index), **fields)
    draft.put(replace(city, districts=(*city.districts[:index], district, *city.districts[index + 1 :])))


def extent(state: State, lot: Lot) -> tuple[int, int]:
    width, height = building(state, lot.building).shape
    return (height, width) if lot.turned else (width, height)


def blocks(state: State, lot: Lot) -> list[Block]:
    width, height = extent(state, lot)
    return [(lot.x + dx, lot.y + dy) for dy in range(height) for dx in range(width)]


def occupied(state: State, district: District) -> dict[Block, Lot]:
    return {block: lot for lot in district.lots for block in blocks(state, lot)}


def beyond(city: City, district: District, border: Border) -> District | None:
    dx, dy = BORDERS[border]
    place = (district.x + dx, district.y + dy)
    return next((other for other in city.districts if (other.x, other.y) == place), None)


def border_kind(
    city: City, district: District, border: Border
) -> Literal["land", "water", "wall", "district"]:
    if border in district.walls:
        return "wall"
    if border in district.water:
        return "water"
    return "district" if beyond(city, district, border) else "land"


def _neighbours(state: State, taken: dict[Block, Lot], lot: Lot) -> set[Lot]:
    """The buildings next to a lot: by a side, across a street too, and by a corner if the rules say so."""
    steps = list(BORDERS.values())
    if figures(state).cities.corners_adjacent:
        steps += [(-1, -1), (-1, 1), (1, -1), (1, 1)]
    around = ((x + dx, y + dy) for x, y in blocks(state, lot) for dx, dy in steps)
    return {taken[block] for block in around if block in taken}


def placing(state: State, district: District, lot: Lot, taken: dict[Block, Lot]) -> Iterator[Objection]:
    """Why a building may not stand on this lot. `taken` is the district's `occupied` blocks."""
    side = figures(state).cities.district_side
    row = building(state, lot.building)
    own = blocks(state, lot)
    if not own or not all(0 <= x < side and 0 <= y < side for x, y in own):
        raise ImpossibleError("refusal.does_not_fit")
    if any(block in taken for block in own):
        raise ImpossibleError("refusal.block_taken")
    near = [building(state, other.building) for other in _neighbours(state, taken, lot)]
    houses = sum(other.is_house for other in near)
    if houses < row.houses:
        yield against("K18", "refusal.needs_houses", n=row.houses)
    if row.shuns_houses and houses:
        yield against("K18", "refusal.shuns_houses", name=row.name)
    if row.is_house and (shunning := sorted(other.id for other in near if other.shuns_houses)):
        yield against("K18", "refusal.shuns_houses", name=building(state, shunning[0]).name)
    if row.water and not any(
        not (0 <= x + BORDERS[border][0] < side and 0 <= y + BORDERS[border][1] < side)
        for border in district.water
        for x, y in own
    ):
        yield against("K18", "refusal.needs_water")


def possible_lots(state: State, building_id: str) -> Iterator[Lot]:
    """Every way to lay a building on an empty district."""
    side = figures(state).cities.district_side
    width, height = building(state, building_id).shape
    for turned in (False, True)[: 1 + (width != height)]:
        across, down = (height, width) if turned else (width, height)
        for y in range(side - down + 1):
            for x in range(side - across + 1):
                yield Lot(building_id, x, y, turned)
