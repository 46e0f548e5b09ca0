"""The choices that the chronicle's lists offer."""

from collections.abc import Iterable
from itertools import groupby

from app.text.words import say, tr
from rules.core.calendar import date
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.state import State


def person_options(state: State, nobody: str, realm: int = 0) -> list[tuple[int, str]]:
    """Of one realm, or of all, each with its realm where there are several."""

    def text(person: Person) -> str:
        if realm or len(state.all(Realm)) < 2:
            return say(person.name)
        return tr("chronicle.of_realm", name=person.name, realm=state.get(Realm, person.realm).name)

    people = ((person.id, text(person)) for person in state.all(Person) if realm in (0, person.realm))
    return [(0, nobody), *sorted(people, key=lambda option: option[1].casefold())]


def dates(state: State, months: Iterable[int]) -> list[tuple[int, int, str]]:
    """The first and the last of these months under each date, which may be a whole season or year."""
    groups = groupby(sorted(set(months)), key=lambda month: date(state, month))
    return [(run[0], run[-1], say(name)) for name, group in groups if (run := list(group))]
