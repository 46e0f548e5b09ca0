"""W8 to W11: what armies and navies cost, and how they recover."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, get_args

from rules.core.amounts import Amount, percent_up, total
from rules.core.draft import Draft
from rules.core.messages import Message, msg
from rules.core.refusals import Objection, against, require_between
from rules.core.state import State
from rules.court.money import covered
from rules.court.purses import Purse, book
from rules.court.records import Crown, Shift, StateField
from rules.court.sheets import StateAction
from rules.court.shifts import apply_shift
from rules.war.records import ARMS, Arm, War, figures

Means: TypeAlias = Literal["funds", "conscription", "grant"]
MEANS: tuple[Means, ...] = get_args(Means)
NORMAL: dict[Arm, StateField] = {"army": "army_normal", "navy": "navy_normal"}


def power(state: State, realm: int, arm: Arm) -> int:
    return int(getattr(state.get(Crown, realm), arm))


def wars_of(state: State, realm: int) -> list[War]:
    return [war for war in state.all(War) if war.open and any(realm in side for side in war.sides)]


def _war_factor(state: State, realm: int, arm: Arm) -> tuple[Message, int] | None:
    """W11."""
    rules, wars = figures(state), [war for war in wars_of(state, realm) if war.arm == arm]
    if not wars:
        return None
    if arm == "navy":
        enemies = {enemy for war in wars for side in war.sides if realm not in side for enemy in side}
        theirs = sum(power(state, enemy, arm) for enemy in enemies)
        matched = theirs * 100 >= power(state, realm, arm) * rules.sea_rival_percent
        return (msg("part.sea_war", power=theirs), rules.sea_war_percent) if matched else None
    if not all(war.theatre for war in wars):
        return msg("part.home_war"), rules.home_war_percent
    theatres = len({war.theatre.casefold() for war in wars})
    return msg("part.colonial_war", n=theatres), rules.colonial_percents[:theatres][-1]


def peacetime_upkeep(state: State, realm: int, arm: Arm) -> Amount:
    """W10, as a cost: the number is negative."""
    crown, strength = state.get(Crown, realm), power(state, realm, arm)
    lines = [
        Amount(msg("part.power", power=strength), -(strength // figures(state).power_an_upkeep), "W10"),
        Amount(msg("part.surcharge"), -getattr(crown, f"{arm}_surcharge"), "W10"),
    ]
    return total(msg(f"ledger.upkeep_{arm}"), lines, "W10")


def upkeep(state: State, realm: int, arm: Arm) -> Amount:
    """W10 and W11."""
    cost = peacetime_upkeep(state, realm, arm)
    if factor := _war_factor(state, realm, arm):
        label = msg("part.percent", label=factor[0], percent=factor[1])
        cost = cost.brought_to(-percent_up(-cost.value, factor[1]), label, "W11")
    return cost


def recover(draft: Draft, realm: int) -> None:
    """W8."""
    for arm in ARMS:
        missing = getattr(draft.get(Crown, realm), NORMAL[arm]) - power(draft, realm, arm)
        by = max(min(figures(draft).recovery, missing), 0)
        apply_shift(draft, Shift("state", realm, arm, by), msg("war.recovery"))


class Reinforce(StateAction, frozen=True):
    """W8 and W9. Going past the normal value raises it."""

    arm: Arm
    amount: int
    means: Means

    def objections(self, state: State) -> Iterator[Objection]:
        rules, crown = figures(state), state.get(Crown, self.realm)
        require_between(self.amount, 1)
        if self.means == "funds" and rules.funds_a_power:
            yield from covered(state, Purse(self.realm), self.amount * rules.funds_a_power, "W8")
        elif self.means == "conscription":
            if self.arm == "navy":
                yield against("W8", "refusal.navy_conscripts")
            if self.amount * rules.contentment_a_power > crown.contentment:
                yield against("W8", "refusal.no_contentment", contentment=crown.contentment)

    def apply(self, draft: Draft) -> None:
        rules, why = figures(draft), msg(f"means.{self.means}")
        draft.ruling |= self.means == "grant"
        if self.means == "funds" and not draft.setup:
            book(draft, Purse(self.realm), why, -self.amount * rules.funds_a_power)
        elif self.means == "conscription" and not draft.setup:
            apply_shift(
                draft,
                Shift("state", self.realm, "contentment", -self.amount * rules.contentment_a_power),
                why,
            )
        apply_shift(draft, Shift("state", self.realm, self.arm, self.amount), why)
        beyond = power(draft, self.realm, self.arm) - getattr(draft.get(Crown, self.realm), NORMAL[self.arm])
        apply_shift(draft, Shift("state", self.realm, NORMAL[self.arm], max(beyond, 0)), why)
