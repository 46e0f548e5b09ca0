"""Taking a realm out of every system, or out of the kingdom's alone."""

from rules.campaign.kinds import KINDS
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.actions import RealmAction
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.people import Person, PersonRecord
from rules.core.realms import Realm, belongings
from rules.court.records import Crown
from rules.kingdom.records import Kingdom
from rules.kingdom.system import KingdomSystem


class DissolveRealm(RealmAction, frozen=True):
    """Its hexes are freed and its cities become free towns."""

    ruling = True

    def apply(self, draft: Draft) -> None:
        realm = draft.get(Realm, self.realm)
        people = {person.id for person in belongings(draft, realm.id, Person)}
        for system in GAME_SYSTEMS:
            system.drop_realm(draft, realm, people)
        for kind in KINDS.values():
            for record in draft.all(kind):
                if getattr(record, "realm", 0) == realm.id or (
                    isinstance(record, PersonRecord) and record.key in people
                ):
                    draft.delete(record)
        draft.delete(realm)
        draft.log(0, msg("journal.dissolved", name=realm.name))


class RemoveSheet(RealmAction, frozen=True):
    """A kingdom becomes a neighbour that is only borders. It keeps its land, its cities and its people."""

    ruling = True

    def apply(self, draft: Draft) -> None:
        realm = draft.get(Realm, draft.get(Kingdom, self.realm).realm)
        for kind in KingdomSystem.kinds:
            for record in draft.all(kind.record):
                if getattr(record, "realm", 0) == realm.id:
                    draft.delete(record)
        if not draft.find(Crown, realm.id):
            draft.update(Realm, realm.id, npc=True)
        draft.log(realm.id, msg("journal.sheet_removed", name=realm.name))
