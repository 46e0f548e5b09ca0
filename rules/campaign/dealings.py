"""Actions that reach from one system into another."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.amounts import Amount
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.joins import JoinRules
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, Objection, against, require_between
from rules.core.state import State
from rules.core.systems import plays
from rules.court.money import covered
from rules.court.purses import Purse, book
from rules.court.records import Crown
from rules.court.sheets import CourtAction, StateAction
from rules.hexmap.grid import require_on_map
from rules.kingdom.ledger import change_treasury
from rules.kingdom.records import Army, Kingdom
from rules.kingdom.sheet import armies_of
from rules.war.forces import peacetime_upkeep, upkeep
from rules.war.marching import banner_name, banner_of
from rules.war.records import Arm, Banner


def kingdom_army(state: State, realm: int) -> Army | None:
    """The army of the kingdom's Consumption that the state's army is: the first on its payroll."""
    is_paid = state.get(JoinRules).one_army and plays(state, "kingdom")
    return next(iter(armies_of(state, realm)), None) if is_paid else None


def state_upkeep(state: State, realm: int, arm: Arm) -> Amount:
    """J4: an army that the kingdom pays for costs the state only what a war adds."""
    cost, paid = upkeep(state, realm, arm), kingdom_army(state, realm)
    if arm != "army" or not paid or not paid.upkeep:
        return cost
    covered_part = -peacetime_upkeep(state, realm, arm).value
    line = Amount(msg("part.paid_by_kingdom", name=paid.name), min(covered_part, -cost.value), "J4")
    return cost.plus([line])


class PlaceBanner(Action, frozen=True):
    """Put a state's army or navy on the map."""

    realm: int
    arm: Arm
    hex: Hex

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        old = banner_of(draft, draft.get(Crown, self.realm).realm, self.arm)
        banner = draft.put(
            replace(old, hex=self.hex)
            if old
            else Banner(draft.new_id(Banner), self.realm, self.arm, self.hex)
        )
        draft.log(
            self.realm, msg("journal.banner_placed", name=banner_name(draft, banner), hex=self.hex), self.hex
        )


class SetExchangeRate(CourtAction, frozen=True):
    """How many BP one unit of state funds is worth. At 0, nothing converts."""

    ruling = True
    points_a_fund: int

    def apply(self, draft: Draft) -> None:
        draft.update(JoinRules, points_a_fund=require_between(self.points_a_fund, 0))
        draft.log(0, msg("journal.rate", points=self.points_a_fund))


class Exchange(StateAction, frozen=True):
    """State funds into BP, or with a negative number, BP into funds."""

    funds: int

    def objections(self, state: State) -> Iterator[Objection]:
        points, treasury = (
            self.funds * state.get(JoinRules).points_a_fund,
            state.get(Kingdom, self.realm).treasury,
        )
        if not require_between(points):
            raise ImpossibleError("refusal.no_rate")
        if points > 0:
            yield from covered(state, Purse(self.realm), self.funds, "J9")
        elif -points > treasury:
            yield against("J9", "refusal.too_dear", price=-points, treasury=treasury)

    def apply(self, draft: Draft) -> None:
        book(draft, Purse(self.realm), msg("ledger.exchange"), -self.funds)
        change_treasury(
            draft, self.realm, self.funds * draft.get(JoinRules).points_a_fund, msg("ledger.exchange")
        )
