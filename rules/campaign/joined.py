"""What no one system can declare: a state's accounts, which pay for war and may meet a kingdom's."""

from collections.abc import Iterator
from fractions import Fraction

from rules.campaign.dealings import state_upkeep
from rules.campaign.year import settle, yearly_balance
from rules.core.declaration import GameSystem, Kind, Sheet, SheetLine, amount_line, line_of, odds_text
from rules.core.draft import Draft
from rules.core.joins import JoinRules
from rules.core.lines import LineKind
from rules.core.messages import msg
from rules.core.people import people_of
from rules.core.realms import Realm
from rules.core.state import State
from rules.core.systems import keeps_years
from rules.court.money import interest_on
from rules.court.purses import Purse
from rules.court.records import Crown
from rules.court.rolls import is_rolled, roll_of
from rules.court.ruleset import STANDINGS, band_of, scale_of
from rules.court.sheets import field_name, mood, movements_of, open_orders, sheet_of
from rules.war.records import ARMS


def _gauge(state: State, field: str, value: int) -> SheetLine:
    band = band_of(scale_of(state, field).bands, value)
    return field_name(field), msg("house.said.within", what=value, value=band.name) if band else value


def _sheet_lines(state: State, crown: Crown) -> Iterator[SheetLine]:
    realm = crown.realm
    yield from (
        _gauge(state, each, getattr(crown, each)) for each in ("contentment", "change", "living", "prestige")
    )
    yield msg("house.sheet.mood"), mood(state, crown)
    yield amount_line(interest_on(state, crown.debt))
    yield from (amount_line(state_upkeep(state, realm, arm)) for arm in ARMS)
    yield amount_line(yearly_balance(state, Purse(realm)))
    for person in people_of(state, realm):
        own = sheet_of(state, person.id)
        yield from (line_of(person.name, _gauge(state, field, getattr(own, field))) for field in STANDINGS)
        yield line_of(person.name, amount_line(yearly_balance(state, Purse(realm, person.id))))
    for order in open_orders(state, realm):
        odds = roll_of(state, order.plan).odds if is_rolled(state, order.plan) else Fraction(1)
        yield msg("house.sheet.passes", what=order.title), odds_text(odds)
    yield from (
        line_of(each.name, _gauge(state, "strength", each.strength)) for each in movements_of(state, realm)
    )


class JoinedSystems(GameSystem):
    topic = "court"
    rules = JoinRules
    kinds = (Kind(JoinRules, "all", required=True),)
    lines = {"rate": LineKind("money")}

    def is_on(self, state: State) -> bool:
        return keeps_years(state)

    def pay_year(self, draft: Draft) -> None:
        """All pay before any recovers, so that a navy is measured against its enemies as they fought."""
        for crown in draft.all(Crown):
            for person in (0, *(person.id for person in people_of(draft, crown.realm))):
                settle(draft, Purse(crown.realm, person))

    def sheets(self, state: State) -> Iterator[Sheet]:
        for crown in state.all(Crown):
            yield "court", state.get(Realm, crown.realm).name, list(_sheet_lines(state, crown))
