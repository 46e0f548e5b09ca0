"""The tool that leads the party."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

from app.text.words import reason, tr
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.tools.tool import Spot, Tool
from app.ui.map.travel.forms import form_party
from app.ui.map.travel.march import Marcher, party_in_hand
from rules.campaign.journeys import route_to
from rules.core.hexes import Hex
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.travel.crossings import itinerary
from rules.travel.parties import PlaceParty
from rules.travel.records import Party, parties


class _Way(NamedTuple):
    ends: tuple[int, Hex]  # the party and its goal
    lit: list[Highlight]
    words: str


def _way_to(state: State, party: Party, goal: Hex) -> _Way:
    try:
        route = route_to(state, party, goal)
    except ImpossibleError as error:
        return _Way((party.id, goal), [], reason(error.objection))
    hours, nights = itinerary(state, party, route)
    passed = accumulate(leg.value for leg in hours.parts)
    lit = [Highlight(hex, "legal", tr("party.hours", n=n)) for hex, n in zip(route, passed, strict=True)]
    key = "party.way_nights" if nights else "party.way_today"
    return _Way((party.id, goal), lit, tr(key, n=len(route), hours=hours.value, nights=nights))


class PartyTool(Tool):
    """A click sends the party in hand, or takes another in hand. With Shift it puts the party there."""

    id, icon, key = "party", "hiking", "Z"
    system, layer, once = "travel", "fog", True
    _way: _Way | None = None

    def _other_at(self, hex: Hex, held: Party) -> Party | None:
        return next((each for each in parties(self.game.state) if each.hex == hex != held.hex), None)

    def press(self, spot: Spot) -> None:
        game, party = self.game, party_in_hand(self.game)
        if not self.on_map(spot.hex):
            return
        if party is None:
            form_party(game, self.parent, spot.hex)
        elif spot.shift:
            game.do(PlaceParty(party.id, spot.hex))
        elif other := self._other_at(spot.hex, party):
            game.go("map", party=other.id)
        elif spot.hex == party.supposed:
            self.cancel()
        else:
            Marcher.of(game).go(party.id, spot.hex)

    def cancel(self) -> bool:
        return Marcher.of(self.game).stop()

    def forget(self) -> None:
        self._way = None

    def _aim(self, hover: Spot | None) -> _Way | None:
        """None while the party marches: its own route is drawn then, and nothing delays the step."""
        party = party_in_hand(self.game)
        if not (hover and party and self.on_map(hover.hex)) or Marcher.of(self.game).under_way:
            return None
        if hover.hex == party.supposed or self._other_at(hover.hex, party):
            return None
        is_known = self._way and self._way.ends == (party.id, hover.hex)
        return self._way if is_known else _way_to(self.game.state, party, hover.hex)

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        way = self._way = self._aim(hover)
        return way.lit if way and way.lit else super().highlights(hover, visible)

    def advice(self) -> str:
        """The route's sum is told here, where it covers none of the route."""
        if self._way and self._way.lit:
            return self._way.words
        return tr("tool_hint.party" if parties(self.game.state) else "tool_hint.party_new")

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        party = party_in_hand(self.game)
        if other := party and self._other_at(hover.hex, party):
            return tr("party.take", name=other.name), False
        way = self._aim(hover)
        return (way.words, True) if way and not way.lit else None
