"""Realms: the owners of hexes, people and sheets."""

from typing import TypeVar

from rules.core.actions import RealmAction
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.records import Colour, Numbered, Record
from rules.core.refusals import require_between, tidy_colour, tidy_name
from rules.core.state import State

MOST_REALMS = 65_535  # what the map's ownership layer can tell apart


class Realm(Numbered, frozen=True):
    kind = "realm"
    name: str
    colour: Colour
    npc: bool = False


class RealmRecord(Record, frozen=True):
    """A record of which each realm has at most one."""

    realm: int

    @property
    def key(self) -> int:
        return self.realm


class Belonging(Numbered, frozen=True):
    """A record of which a realm may have many."""

    realm: int


B = TypeVar("B", bound=Belonging)


def belongings(state: State, realm: int, kind: type[B]) -> list[B]:
    return [record for record in state.all(kind) if record.realm == realm]


def _realm(realm: int, name: str, colour: str, npc: bool) -> Realm:
    tidy_colour(colour)
    return Realm(require_between(realm, 1, MOST_REALMS), tidy_name(name), colour.lower(), npc)


def create_realm(draft: Draft, name: str, colour: str, npc: bool) -> Realm:
    return draft.put(_realm(draft.new_id(Realm), name, colour, npc))


class EditRealm(RealmAction, frozen=True):
    realm_name: str
    colour: str
    npc: bool

    def apply(self, draft: Draft) -> None:
        realm = draft.put(_realm(draft.get(Realm, self.realm).id, self.realm_name, self.colour, self.npc))
        draft.log(self.realm, msg("journal.realm_edited", name=realm.name))


def realm_or_new(draft: Draft, realm: int, name: str, colour: str, npc: bool) -> Realm:
    """The realm that takes up another system, or for 0, a new one."""
    return draft.get(Realm, realm) if realm else create_realm(draft, name, colour, npc)
