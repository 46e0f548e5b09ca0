"""C19: a year's accounts, which draw on the court, on war and on the kingdom's payroll."""

from rules.campaign.dealings import state_upkeep
from rules.core.amounts import Amount, total
from rules.core.calendar import CalendarRules, months_of_year, now, this_year
from rules.core.draft import Draft
from rules.core.journal import Secrecy
from rules.core.messages import msg
from rules.core.state import State
from rules.core.systems import plays
from rules.court.money import interest_on, known_debt, privately, yearly_items
from rules.court.purses import Purse, book, contents, purse_name
from rules.court.sheets import field_name
from rules.court.years import yearly_history as yearly_history
from rules.morale.law import corrupt
from rules.morale.records import Morals
from rules.war.records import ARMS


def _items(state: State, purse: Purse) -> list[Amount]:
    return [
        *yearly_items(state, purse),
        *(() if purse.person else (state_upkeep(state, purse.realm, arm) for arm in ARMS)),
    ]


def _when_paid(state: State, realm: int) -> State:
    """M7 needs no dice, so the corruption that the year's remaining seasons bring is known beforehand."""
    if not (plays(state, "morale") and (morals := state.find(Morals, realm))):
        return state
    draft, length = Draft(state), state.get(CalendarRules).months_a_season
    for month in range(now(state), months_of_year(state, this_year(state)).stop):
        if (month + 1) % length == 0:
            corrupt(draft, morals)
    return draft


def yearly_balance(state: State, purse: Purse) -> Amount:
    return total(msg("court.balance"), _items(_when_paid(state, purse.realm), purse), "C19")


def projected_funds(state: State, purse: Purse) -> Amount:
    held = Amount(field_name("funds"), contents(state, purse).funds)
    return total(msg("court.projected"), [held, *_items(_when_paid(state, purse.realm), purse)], "C19")


def settle(draft: Draft, purse: Purse) -> None:
    """Interest on a debt hidden from the public is paid in secret, or it would give the debt away."""
    due = interest_on(draft, contents(draft, purse).debt)
    known = interest_on(draft, known_debt(draft, purse))
    with draft.known_to(privately(purse)):
        for item in (known if item == due else item for item in _items(draft, purse)):
            book(draft, purse, item.label, item.value, amount=item)
    with draft.known_to(Secrecy(secret=True)):
        book(draft, purse, msg("ledger.hidden_interest"), due.value - known.value)
    if contents(draft, purse).funds < 0:
        draft.log(purse.realm, msg("journal.overdrawn", name=purse_name(draft, purse)), tone="bad")
