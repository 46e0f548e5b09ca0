"""A kingdom's first hex, on a map where the GM has marked no safe land yet."""

from collections.abc import Iterator

from rules.core.actions import RealmAction
from rules.core.amounts import Amount
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.refusals import Objection, require_between
from rules.core.state import State
from rules.hexmap.edits import MarkHexes
from rules.hexmap.fog import Fog
from rules.hexmap.grid import Grid, require_on_map
from rules.hexmap.revealing import PaintFog
from rules.kingdom.holdings import size
from rules.kingdom.territory import ClaimHex, claim_candidates, marks_needed


def needs_a_home(state: State, realm: int) -> bool:
    return not size(state, realm) and not claim_candidates(state, realm)


class SettleHere(RealmAction, frozen=True):
    """The GM's word that the country round a hex is safe, and K16's claim of that hex, as one step."""

    hex: Hex
    reach: int = 2  # at 0 it marks the hex alone, which is all that K16 needs

    def price(self, state: State) -> Amount:
        return ClaimHex(self.realm, self.hex).price(state)

    def _make_safe(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        grid, reach = draft.get(Grid), require_between(self.reach, 0, 20)
        safe, seen = (
            tuple(hex for hex in self.hex.within(each) if hex in grid) for each in (reach, 2 * reach)
        )
        if not draft.get(Realm, self.realm).npc:
            PaintFog(seen, Fog.SEEN).apply(draft)
        for mark in marks_needed(draft, self.realm):
            MarkHexes(safe, mark).apply(draft)

    def objections(self, state: State) -> Iterator[Objection]:
        self._make_safe(draft := Draft(state))
        return ClaimHex(self.realm, self.hex).objections(draft)

    def apply(self, draft: Draft) -> None:
        self._make_safe(draft)
        ClaimHex(self.realm, self.hex).apply(draft)
