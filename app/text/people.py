"""A realm's people, in the order in which lists give them."""

from app.text.words import say, tr
from rules.core.people import STRANGER, Person, people_of
from rules.core.realms import belongings
from rules.core.state import State
from rules.court.ruleset import figures


def people_options(state: State, realm: int, nobody: str = "") -> list[tuple[int, str]]:
    people = [(person.id, say(person.name)) for person in sorted(people_of(state, realm), key=by_rank)]
    return [(0, nobody), *people] if nobody else people


def by_rank(person: Person) -> tuple[bool, bool]:
    """Players first, then NPCs, then those who are out of play."""
    return person.status != "active", person.npc


def people_in(state: State, realm: int) -> list[Person]:
    """Without the strangers of whom a reader knows only the office."""
    people = (each for each in belongings(state, realm, Person) if each.name != STRANGER)
    return sorted(people, key=by_rank)


def tag_options(state: State) -> list[tuple[str, str]]:
    return [("", tr("character.no_tag")), *((tag.id, say(tag.name)) for tag in figures(state).tags)]
