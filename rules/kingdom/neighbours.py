"""A neighbour that is only borders: a realm with land and towns, and with no sheet or turn."""

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Phrase, msg
from rules.core.realms import Realm, create_realm
from rules.core.records import Data
from rules.core.state import State
from rules.kingdom.cities import FoundCity, likely_water
from rules.kingdom.grants import AssignHexes
from rules.kingdom.holdings import has_sheet


def is_neighbour(state: State, realm: int) -> bool:
    found = state.find(Realm, realm)
    return found is not None and found.npc and not has_sheet(state, realm)


class NewTown(Data, frozen=True):
    hex: Hex
    name: Phrase
    population: int = 0


class AddNeighbour(Action, frozen=True):
    """It takes its `hexes` and its towns' from whoever held them. `FoundKingdom` can give it a sheet."""

    ruling = True
    realm_name: str
    colour: str = "#5b4b9e"
    hexes: tuple[Hex, ...] = ()
    towns: tuple[NewTown, ...] = ()

    def apply(self, draft: Draft) -> None:
        realm = create_realm(draft, self.realm_name, self.colour, npc=True)
        draft.log(realm.id, msg("journal.neighbour_added", name=realm.name))
        if land := (*self.hexes, *(town.hex for town in self.towns)):
            AssignHexes(realm.id, land).apply(draft)
        for town in self.towns:
            founding = FoundCity(
                realm.id, town.hex, town.name, likely_water(draft, town.hex), town.population
            )
            if not any(founding.objections(draft)):
                founding.apply(draft)
