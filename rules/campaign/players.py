"""The one filter: what a reader knows of a campaign and of its journal. Secrets are taken out nowhere else.

Each system declares what is kept, so a new kind of record stays the GM's until it says otherwise.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from rules.campaign.kinds import DECLARED, LAYERS
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.audiences import Concealable
from rules.core.declaration import Viewpoint
from rules.core.journal import Entry
from rules.core.lines import line_kind
from rules.core.messages import Message, Phrase
from rules.core.people import Person, hidden_people, stand_in
from rules.core.realms import Realm
from rules.core.records import Numbered, Record
from rules.core.state import Campaign, Change, State
from rules.core.veils import veil_of
from rules.court.secrets import TABLE, Reader, audience_now
from rules.hexmap.fog import fog_at, in_sight, players_realms

CONCEALABLE = {record.kind: record for record, kind in DECLARED.items() if kind.told}


def secret_title(state: State, thing: Record) -> Phrase:
    """What those who are told of it read."""
    title = DECLARED[type(thing)].told
    assert title, thing.kind
    return title(state, thing)


def _declared(state: State, known: str) -> Iterator[Any]:
    return (each for record, kind in DECLARED.items() if kind.known == known for each in state.all(record))


def _names(state: State, viewpoint: Viewpoint, known: State) -> Iterator[Record]:
    """The realms and the people that the reader has met. A secret NPC in plain view is a stranger."""
    ours, met = viewpoint.realms, {each for system in GAME_SYSTEMS for each in system.met(known)}
    hidden = hidden_people(state, viewpoint.characters)
    yield from (realm for realm in state.all(Realm) if realm.id in ours or (Realm, realm.id) in met)
    named = set()
    for person in state.all(Person):
        if person.id in hidden:
            if (Person, person.id) in met:
                yield known.find(Person, person.id) or stand_in(person)
        elif person.realm in ours or (Person, person.id) in met:
            named.add(person.id)
            yield viewpoint.own_copy(person if person.realm in ours else replace(person, abilities={}))
    yield from (record for record in _declared(state, "met") if record.person in named)


def _hidden_since(past: Campaign, today: State, characters: frozenset[int]) -> Iterator[Change]:
    for realm in past.all(Realm):
        if not realm.npc and (today.find(Realm, realm.id) or realm).npc:
            yield Change(Realm, realm.id, realm, replace(realm, npc=True))
    for kind in CONCEALABLE.values():
        old: Any
        for old in past.all(kind):
            new: Any = today.find(kind, old.key) or old
            if new is not old and old.audience.includes(characters) and not new.audience.includes(characters):
                yield Change(kind, old.key, old, old.told_to(new.audience))


class Knowledge:
    """What one reader knows. It holds the GM's state: hand on what it gives, and never itself."""

    def __init__(self, state: State, reader: Reader = TABLE) -> None:
        self._state, self.reader = state, reader

    @cached_property
    def _viewpoint(self) -> Viewpoint:
        state, characters = self._state, self.reader.characters
        return Viewpoint(players_realms(state), characters, veil_of(state, characters), self.lines, state)

    @cached_property
    def campaign(self) -> Campaign:
        """For anyone but the GM it is for reading: the rules cannot be played on it."""
        if self.reader.gm:
            return Campaign(self._state.tables)
        return self._view(self._state, self._viewpoint)

    def earlier(self, past: Campaign) -> Campaign:
        """The campaign of an earlier date, without what was secret then or is secret today."""
        if self.reader.gm:
            return past
        if past is self._state:
            return self.campaign
        then = Knowledge(past.after(_hidden_since(past, self._state, self.reader.characters)), self.reader)
        return self._view(then._state, then._viewpoint._replace(today=self._state))

    @staticmethod
    def _view(state: State, viewpoint: Viewpoint) -> Campaign:
        kept = [
            *_declared(state, "all"),
            *(each for each in _declared(state, "own") if each.realm in viewpoint.realms),
        ]
        kept += (record for system in GAME_SYSTEMS for record in system.known(state, viewpoint))
        layers = {layer: in_sight(state, layer) for layer in LAYERS if DECLARED[layer].known == "unfogged"}
        known = Campaign(Campaign.of(kept).tables | layers)
        return Campaign(known.tables | Campaign.of(_names(state, viewpoint, known)).tables)

    def _is_still_known(self, entry: Entry) -> bool:
        """A line that tells a secret is taken back if the thing is hidden again."""
        state, (name, key, what) = self._state, map(entry.message.args.get, ("kind", "key", "what"))
        kind = CONCEALABLE.get(name) if isinstance(name, str) else None
        thing = state.find(kind, key) if kind and isinstance(key, int | tuple) else None
        if not isinstance(thing, Concealable) or self.reader.knows(state, thing.audience):
            return True
        return not isinstance(thing, Numbered) and secret_title(state, thing) != what  # another in its place

    def _crosses_borders(self, entry: Entry) -> bool:
        """A secret that the reader is let into, or the GM's public words on a deed in a state that is met."""
        if audience_now(self._state, entry.secrecy).secret:
            return True
        is_words = entry.occurrence and entry.message.key == "journal.plain"
        return bool(is_words and self.campaign.find(Realm, entry.realm))

    def lines(self, entries: Iterable[Entry]) -> list[Entry]:
        """Those that the reader may read, in the words that they may read, by today's audiences."""
        if self.reader.gm:
            return list(entries)
        state, viewpoint = self._state, self._viewpoint
        heard = [entry for entry in entries if self.reader.reads(state, entry)]
        seen = {id(entry) for system in GAME_SYSTEMS for entry in system.witnessed(state, viewpoint, heard)}

        def reaches(entry: Entry) -> bool:
            if line_kind(entry.message).audience == "all":
                return self._is_still_known(entry)
            is_ours = entry.realm in viewpoint.realms and (not entry.hex or bool(fog_at(state, entry.hex)))
            return is_ours or id(entry) in seen or self._crosses_borders(entry)

        return [self._unlinked(entry) for entry in self._retold(filter(reaches, heard))]

    def words_of(self, entry: Entry) -> Message | None:
        """A line of any realm without its secrets, for a GM whose screen the players can see."""
        heard = self.reader.reads(self._state, entry) and self._is_still_known(entry)
        return next((each.message for each in self._retold([entry] * heard)), None)

    def _retold(self, entries: Iterable[Entry]) -> Iterable[Entry]:
        for system in GAME_SYSTEMS:
            entries = system.retold(self._state, self._viewpoint, entries)
        return entries

    def _unlinked(self, entry: Entry) -> Entry:
        """It says neither who else knows of it, nor which secret deed it came of."""
        if not (entry.order or entry.occurrence or entry.people):
            return entry
        own = self._viewpoint.own_part(audience_now(self._state, entry.secrecy))
        order = entry.order * self.reader.knows(self._state, replace(entry.secrecy, occurrence=0))
        return replace(entry, secret=own.secret, people=own.people, order=order, occurrence=0)


def players_view(state: State) -> Campaign:
    """The campaign as the whole table knows it."""
    return Knowledge(state).campaign


def players_entries(state: State, entries: Iterable[Entry]) -> list[Entry]:
    """The lines that the table may read. `state` is the GM's own, not a `players_view`."""
    return Knowledge(state).lines(entries)
