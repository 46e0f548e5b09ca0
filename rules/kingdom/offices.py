"""What the government gives and what its vacancies cost."""

from rules.core.amounts import Amount
from rules.core.messages import Phrase, msg
from rules.core.people import Person, active_person
from rules.core.records import find_row
from rules.core.state import State, derived
from rules.hexmap.records import OwnerLayer
from rules.kingdom.holdings import size
from rules.kingdom.records import Government
from rules.kingdom.ruleset import STATS, KingdomRules, Office, Power, Stat, band_for, figures


def offices(state: State) -> tuple[Office, ...]:
    return figures(state).government.offices


def holder(state: State, realm: int, office: Office) -> Person | None:
    return active_person(state, state.get(Government, realm).seats.get(office.id, 0))


def office_of(state: State, person: Person) -> Office | None:
    return next((office for office in offices(state) if holder(state, person.realm, office) == person), None)


@derived(Government, Person, KingdomRules)
def leaders(state: State, realm: int) -> list[tuple[Office, Person]]:
    return [(office, person) for office in offices(state) if (person := holder(state, realm, office))]


@derived(Government, Person, KingdomRules)
def vacancies(state: State, realm: int) -> list[Office]:
    """The empty offices that nobody covers."""
    seats = {office.id for office, _ in leaders(state, realm)}
    covered = {office.seconds for office in offices(state) if office.id in seats}
    return [office for office in offices(state) if office.id not in seats and office.id not in covered]


def forbidding(state: State, realm: int, power: Power) -> Office | None:
    return next((office for office in vacancies(state, realm) if power in office.vacancy.forbids), None)


def bonus(office: Office, person: Person) -> int:
    """The better of the office's ability modifiers."""
    return max(person.abilities.get(ability, 0) for ability in office.abilities)


def stats_served(state: State, realm: int, office: Office) -> tuple[Stat, ...]:
    office = find_row(offices(state), office.seconds) or office
    if not office.focus:
        return office.adds_to
    chosen = state.get(Government, realm).focus.get(office.id, ())
    order = tuple(dict.fromkeys((*chosen, *office.adds_to, *STATS)))
    band = band_for(office.focus, size(state, realm))
    return order[: band.stats] if band else ()


@derived(Government, Person, KingdomRules, OwnerLayer)
def government_lines(state: State, realm: int, stat: Stat) -> list[Amount]:
    filled = [
        Amount(msg("part.leader", office=office.name, name=person.name), bonus(office, person))
        for office, person in leaders(state, realm)
        if stat in stats_served(state, realm, office)
    ]
    return filled + [
        Amount(msg("part.vacancy", office=office.name), office.vacancy.stats.get(stat, 0))
        for office in vacancies(state, realm)
    ]


def roller(state: State, realm: int, stat: Stat) -> Phrase:
    """K10: who rolls this kind of check, if the group has said."""
    office = find_row(offices(state), state.get(Government, realm).rollers.get(stat, ""))
    person = holder(state, realm, office) if office else None
    return msg("part.leader", office=office.name, name=person.name) if office and person else ""
