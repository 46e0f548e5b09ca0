"""K1 and K2: a new kingdom."""

from collections.abc import Iterator

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import listing, msg
from rules.core.realms import EditRealm, Realm, realm_or_new
from rules.core.refusals import ImpossibleError, Objection, against, require_between, tidy_name
from rules.core.state import State
from rules.kingdom.government import fill_vacancies, hire, seat
from rules.kingdom.holdings import size
from rules.kingdom.offices import offices
from rules.kingdom.records import Government, Kingdom, Orders, Turn
from rules.kingdom.ruleset import Stat, figures, stat_name
from rules.kingdom.territory import settle_cities


class FoundKingdom(Action, frozen=True):
    """Its first turn has no Upkeep, so it starts in the Improvement phase."""

    realm_name: str
    picks: tuple[Stat, ...]
    treasury: int
    colour: str = "#b3392f"
    npc: bool = False  # a rival, run by its steward
    ruler: str = ""  # a name for the holder of the first office
    staffed: bool = True  # NPCs take the offices whose vacancy would hurt
    realm: int = 0  # a neighbour, or a realm that plays another system; with no new name it stays as it is

    def objections(self, state: State) -> Iterator[Objection]:
        picks = figures(state).founding.picks
        if len(self.picks) != picks:
            yield against("K1", "refusal.picks", n=picks)

    def apply(self, draft: Draft) -> None:
        realm = realm_or_new(draft, self.realm, self.realm_name, self.colour, self.npc)
        if draft.find(Kingdom, realm.id):
            raise ImpossibleError("refusal.has_sheet", name=realm.name)
        if (
            self.realm
            and self.realm_name.strip()
            and (realm.name, realm.colour) != (self.realm_name, self.colour)
        ):
            EditRealm(realm.id, self.realm_name, self.colour, realm.npc).apply(draft)
            realm = draft.get(Realm, realm.id)
        draft.put(Kingdom(realm.id, self.picks, require_between(self.treasury)))
        draft.put(Turn(realm.id, limit_size=size(draft, realm.id)))
        settle_cities(draft)
        draft.put(Government(realm.id))
        draft.put(Orders(realm.id, figures(draft).steward.reserve, active=self.npc))
        picks = listing(map(stat_name, self.picks))
        draft.log(realm.id, msg("journal.founded", name=realm.name, picks=picks, treasury=self.treasury))
        if ruler := tidy_name(self.ruler, optional=True):
            for throne in offices(draft)[:1]:
                seat(draft, throne, hire(draft, realm.id, throne, ruler, self.npc))
                draft.log(realm.id, msg("journal.appointed", office=throne.name, name=ruler))
        if self.staffed:
            fill_vacancies(draft, realm.id)
