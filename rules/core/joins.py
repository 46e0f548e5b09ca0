"""The little that systems share where two are on together: the switches, and corruption's cut of any tax."""

from typing import Annotated

from rules.core.amounts import Amount, percent_down
from rules.core.figures import Filled, Rule, Share
from rules.core.messages import msg
from rules.core.realms import RealmRecord
from rules.core.records import Count, Record
from rules.core.state import State
from rules.core.systems import plays


class JoinRules(Record, frozen=True):
    kind = "join_rules"
    one_army: Annotated[bool, Rule("J4", "house")]
    home_by_hex: Annotated[bool, Rule("J5", "house")]
    records_from_wars: Annotated[bool, Rule("J6", "house")]
    provinces_on_map: Annotated[bool, Rule("J7", "house")]
    cut_other_taxes: Annotated[bool, Rule("J8", "house")]
    # By level, from 0.
    tax_cuts: Annotated[Filled[Share], Rule("M8", "house", chapter="corruption", after="tax_percent")]
    # At 0, BP and the court's funds do not convert.
    points_a_fund: Annotated[Count, Rule("J9", "house", noted=True)]


class Corruption(RealmRecord, frozen=True):
    kind = "corruption"
    level: Count = 0
    seasons: Count = 0  # of negative Moral Law, towards the next level


def corruption_of(state: State, realm: int) -> Corruption:
    found = state.find(Corruption, realm) if plays(state, "morale") else None
    return found or Corruption(realm)


def tax_cut(state: State, level: int) -> int:
    cuts = state.get(JoinRules).tax_cuts
    return cuts[min(level, len(cuts) - 1)]


def less_corruption(state: State, realm: int, taxes: Amount) -> Amount:
    """M8. The cut is rounded down."""
    percent = tax_cut(state, corruption_of(state, realm).level)
    cut = percent_down(max(taxes.value, 0), percent)
    return taxes.plus([Amount(msg("part.corruption_cut", percent=percent), -cut, "M8")])


def income_less_corruption(state: State, realm: int, income: Amount) -> Amount:
    """The same cut on another system's income."""
    return less_corruption(state, realm, income) if state.get(JoinRules).cut_other_taxes else income
