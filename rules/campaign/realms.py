"""Taking a realm out of every system."""

from rules.campaign.kinds import KINDS
from rules.core.actions import RealmAction
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.realms import Realm
from rules.hexmap.records import hexes_of
from rules.kingdom.territory import set_owner


class DissolveRealm(RealmAction, frozen=True):
    """Its hexes are freed and its cities become free towns."""

    ruling = True

    def apply(self, draft: Draft) -> None:
        realm = draft.get(Realm, self.realm)
        set_owner(draft, hexes_of(draft, realm.id), 0)
        for kind in KINDS.values():
            for record in draft.all(kind):
                if getattr(record, "realm", 0) == realm.id:
                    draft.delete(record)
        draft.delete(realm)
        draft.log(0, msg("journal.dissolved", name=realm.name))
