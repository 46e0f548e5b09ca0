"""Taking a realm out of every system."""

from rules.campaign.kinds import KINDS
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.actions import RealmAction
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.people import Person, PersonRecord
from rules.core.realms import Realm, belongings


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
