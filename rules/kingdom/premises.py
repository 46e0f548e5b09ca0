"""K18: what makes one building unlike another of its kind: its name, its owner and the GM's notes."""

from collections.abc import Iterable

from rules.core.draft import Draft
from rules.core.messages import Phrase
from rules.core.people import Person
from rules.core.state import State, derived
from rules.kingdom.holdings import building
from rules.kingdom.records import City, Lot, Premises


@derived(Premises)
def _by_place(state: State) -> dict[tuple[int, int, int, int], Premises]:
    return {(each.city, each.district, each.x, each.y): each for each in state.all(Premises)}


def premises_at(state: State, city: int, district: int, lot: Lot) -> Premises | None:
    return _by_place(state).get((city, district, lot.x, lot.y))


def premises_in(state: State, city: int) -> list[Premises]:
    return [each for each in state.all(Premises) if each.city == city]


def lot_name(state: State, city: int, district: int, lot: Lot) -> Phrase:
    """The building's own name, or else its kind's."""
    premises = premises_at(state, city, district, lot)
    return (premises and premises.name) or building(state, lot.building).name


def own_names(state: State, city: City, index: int) -> dict[Lot, str]:
    """Of those of a district's buildings and ruins that have one."""
    lots = (*city.districts[index].lots, *city.districts[index].rubble)
    return {lot: each.name for lot in lots if (each := premises_at(state, city.id, index, lot)) and each.name}


def owner_name(state: State, premises: Premises) -> Phrase:
    person = state.find(Person, premises.of_person)
    return person.name if person else premises.owner


def forget_premises(draft: Draft, city: int, district: int, lots: Iterable[Lot]) -> None:
    for lot in lots:
        if premises := premises_at(draft, city, district, lot):
            draft.delete(premises)
