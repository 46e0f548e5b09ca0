"""Travel, as the rest of a campaign knows it."""

from collections.abc import Iterator

from rules.core.declaration import GameSystem, Kind, Place
from rules.core.hexes import Hex
from rules.core.lines import LineKind
from rules.core.messages import Phrase
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.travel.records import Party
from rules.travel.ruleset import TravelRules, figures


def _faults(state: State) -> Iterator[str]:
    return (f"party {party.id} hex" for party in state.all(Party) if party.hex not in state.get(Grid))


class TravelSystem(GameSystem):
    name = "travel"
    rules = TravelRules
    kinds = (
        Kind(TravelRules, "all", required=True),
        Kind(Party, most=50, place=lambda _, party: Place(party.hex, "party", party.name, rank=0)),
    )
    invariants = (_faults,)
    lines = {"party_formed": LineKind("map", "news", audience="all")}

    def held(self, state: State) -> Iterator[tuple[Hex, Phrase]]:
        return ((party.hex, party.name) for party in state.all(Party))

    def terrains_needed(self, state: State) -> Iterator[str]:
        return (terrain for country in figures(state).countries for terrain in country.terrains)
