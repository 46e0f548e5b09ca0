"""W13: carrying a battle on the board to the power of its realms' armies."""

from collections.abc import Iterator

from rules.core.draft import Draft
from rules.core.refusals import ImpossibleError, Objection, against
from rules.core.state import State
from rules.court.records import Crown, Shift
from rules.court.sheets import CourtAction
from rules.court.shifts import MakeChanges
from rules.morale.board import units_of
from rules.morale.records import Battle
from rules.war.records import figures


def losses_offer(state: State, battle: Battle) -> tuple[Shift, ...]:
    """For each side whose realm has a state's sheet: so much power for each of its broken units."""
    broken: list[int] = [unit.side for unit in units_of(state, battle.id) if not unit.cell]
    return tuple(
        Shift("state", side.realm, "army", -broken.count(camp) * figures(state).power_a_unit)
        for camp, side in enumerate(battle.sides)
        if state.find(Crown, side.realm)
    )


class CarryLosses(CourtAction, frozen=True):
    """The offered losses of power, as the GM has left them."""

    ruling = True
    shifts: tuple[Shift, ...]
    words: str = ""
    secret: bool = False
    battle: int = 0
    told: tuple[int, ...] = ()

    def objections(self, state: State) -> Iterator[Objection]:
        battle = state.get(Battle, self.battle)
        if not battle.over:
            raise ImpossibleError("refusal.battle_raging")
        if battle.carried:
            yield against("W13", "refusal.carried")

    def apply(self, draft: Draft) -> None:
        MakeChanges(self.shifts, self.words, self.secret, self.told).apply(draft)
        draft.update(Battle, self.battle, carried=True)
