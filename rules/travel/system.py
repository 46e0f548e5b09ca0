"""Travel, as the rest of a campaign knows it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from rules.core.days import Clock
from rules.core.declaration import GameSystem, Kind, Place, Viewpoint
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.journal import Entry
from rules.core.lines import LineKind
from rules.core.messages import Phrase
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.travel.parties import TOPIC
from rules.travel.records import MOST_PARTIES, DayLog, Exploration, Journey, Party, boat_of
from rules.travel.ruleset import TravelRules, figures


def _faults(state: State) -> Iterator[str]:
    for party in state.all(Party):
        if party.hex not in state.get(Grid) or len(party.believed) > len(party.trail):
            yield f"party {party.id} hex"
    for journey in state.all(Journey):
        party, crossing = state.get(Party, journey.party), journey.crossing
        steps = list(pairwise((party.supposed, *journey.route)))
        steps += [(party.hex, crossing.into), (party.supposed, crossing.aim)] if crossing else []
        if any(here.distance(there) != 1 for here, there in steps):
            yield f"journey {party.id} route"
        if crossing and not (crossing.spent < crossing.hours.value and crossing.hours.per == 1):
            yield f"journey {party.id} hours"


def as_believed(party: Party) -> Party:
    """T13."""
    if not party.believed:
        return party
    *trail, hex = (*party.trail, party.hex)[: -len(party.believed)] + party.believed
    return replace(party, hex=hex, trail=tuple(trail), believed=())


class TravelSystem(GameSystem):
    name = "travel"
    rules = TravelRules
    kinds = (
        Kind(TravelRules, "all", required=True),
        Kind(Clock, "all"),
        Kind(DayLog, "all"),
        Kind(
            Party,
            most=MOST_PARTIES,
            place=lambda _, party: Place(party.hex, "party", party.name, rank=0),
        ),
        Kind(Journey, most=MOST_PARTIES),
        Kind(Exploration),
    )
    invariants = (_faults,)
    lines = {
        "party_formed party_disbanded hex_explored encounter": LineKind("map", "news", audience="all"),
        "party_edited party_placed pace set_right forced_hour turn_due": LineKind("map", audience="all"),
        "hex_entered hex_searched exploring_left camped": LineKind("map", audience="all"),
        "weather": LineKind("dice", "die", audience="all"),
        "no_encounter encounter_drawn": LineKind("dice", "die", audience="gm"),
        "astray": LineKind("map", audience="gm"),
    }

    def fit_rules(self, draft: Draft, old: State) -> None:
        for party in draft.all(Party):
            if not boat_of(draft, party):
                draft.put(replace(party, boat=""))

    def known(self, state: State, viewpoint: Viewpoint) -> Iterator[Party]:
        return map(as_believed, state.all(Party))

    def retold(self, state: State, viewpoint: Viewpoint, entries: Iterable[Entry]) -> Iterator[Entry]:
        """A sum of hours names the hex that was truly entered, and the sites that make one difficult."""
        return (replace(each, amount=None) if each.topic == TOPIC else each for each in entries)

    def held(self, state: State) -> Iterator[tuple[Hex, Phrase]]:
        return ((hex, party.name) for party in state.all(Party) for hex in (party.hex, party.supposed))

    def terrains_needed(self, state: State) -> Iterator[str]:
        return (terrain for country in figures(state).countries for terrain in country.terrains)
