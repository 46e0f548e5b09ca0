"""Taking a realm out of every system."""

from msgspec.structs import replace

from rules.campaign.kinds import KINDS
from rules.core.actions import RealmAction
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.people import Person, PersonRecord
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError
from rules.hexmap.records import hexes_of
from rules.kingdom.territory import set_owner
from rules.morale.records import Battle
from rules.war.records import Clash, War


def _withdraw_from_wars(draft: Draft, realm: Realm, people: set[int]) -> None:
    """It must be at peace. Campaigns that it took part in remain in the journal alone."""
    for war in draft.all(War):
        first, second = (tuple(other for other in side if other != realm.id) for side in war.sides)
        if war.open and (first, second) != war.sides:
            raise ImpossibleError("refusal.at_war", name=realm.name, war=war.name)
        (draft.put if first and second else draft.delete)(replace(war, sides=(first, second)))
    for clash in draft.all(Clash):
        hosts = [host for side in clash.sides for host in side.hosts]
        realms = {*(side.leader for side in clash.sides), *(host.realm for host in hosts)}
        if (
            realm.id in realms
            or not draft.find(War, clash.war)
            or any(people & {*host.people} for host in hosts)
        ):
            draft.delete(clash)
    for battle in draft.all(Battle):
        sides = tuple(
            replace(
                side,
                realm=side.realm * (side.realm != realm.id),
                general=side.general * (side.general not in people),
            )
            for side in battle.sides
        )
        draft.put(replace(battle, sides=sides))


class DissolveRealm(RealmAction, frozen=True):
    """Its hexes are freed and its cities become free towns."""

    ruling = True

    def apply(self, draft: Draft) -> None:
        realm = draft.get(Realm, self.realm)
        set_owner(draft, hexes_of(draft, realm.id), 0)
        people = {person.id for person in draft.all(Person) if person.realm == realm.id}
        _withdraw_from_wars(draft, realm, people)
        for kind in KINDS.values():
            for record in draft.all(kind):
                if getattr(record, "realm", 0) == realm.id or (
                    isinstance(record, PersonRecord) and record.key in people
                ):
                    draft.delete(record)
        draft.delete(realm)
        draft.log(0, msg("journal.dissolved", name=realm.name))
