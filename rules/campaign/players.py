"""What the whole table may know. Secrets are taken out here and nowhere else, before anything is drawn.

Each system declares what is kept, so a new kind of record stays the GM's until it says otherwise.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.campaign.kinds import DECLARED, LAYERS
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.declaration import Viewpoint
from rules.core.journal import Entry
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.records import Record
from rules.core.state import Campaign, State
from rules.court.secrets import Reader
from rules.hexmap.fog import fog_at, in_sight, players_realms


def _declared(state: State, known: str) -> Iterator[Any]:
    return (each for record, kind in DECLARED.items() if kind.known == known for each in state.all(record))


def _names(state: State, viewpoint: Viewpoint, known: State) -> Iterator[Record]:
    """The realms and the people that the players have met in what they know."""
    ours, met = viewpoint.realms, {each for system in GAME_SYSTEMS for each in system.met(known)}
    met.update((Person, person.id) for person in state.all(Person) if person.realm in ours)
    yield from (realm for realm in state.all(Realm) if realm.id in ours or (Realm, realm.id) in met)
    for person in state.all(Person):
        if (Person, person.id) in met:
            yield person if person.realm in ours else replace(person, abilities={})
    yield from (record for record in _declared(state, "met") if (Person, record.person) in met)


def players_view(state: State) -> Campaign:
    """The campaign as the players know it. It is for reading: the rules cannot be played on it."""
    viewpoint = Viewpoint(players_realms(state))
    kept = [
        *_declared(state, "all"),
        *(each for each in _declared(state, "own") if each.realm in viewpoint.realms),
    ]
    kept += (record for system in GAME_SYSTEMS for record in system.known(state, viewpoint))
    layers = {layer: in_sight(state, layer) for layer in LAYERS if DECLARED[layer].known == "unfogged"}
    known = Campaign(Campaign.of(kept).tables | layers)
    return Campaign(known.tables | Campaign.of(_names(state, viewpoint, known)).tables)


def players_entries(state: State, entries: Iterable[Entry]) -> list[Entry]:
    """The lines that the table may read. `state` is the GM's own, not a `players_view`."""
    viewpoint = Viewpoint(players_realms(state))
    reader = Reader(viewpoint.characters)
    public = [entry for entry in entries if reader.reads(state, entry)]
    witnessed = {id(entry) for system in GAME_SYSTEMS for entry in system.witnessed(state, viewpoint, public)}

    def is_ours(entry: Entry) -> bool:
        return entry.realm in viewpoint.realms and (not entry.hex or bool(fog_at(state, entry.hex)))

    return [entry for entry in public if id(entry) in witnessed or is_ours(entry)]
