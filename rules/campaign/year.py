"""C19: the year's end, which draws on the court, on war and on corruption."""

from msgspec.structs import replace

from rules.campaign.dealings import state_upkeep
from rules.core.amounts import Amount, total
from rules.core.calendar import this_year
from rules.core.draft import Draft
from rules.core.journal import Secrecy
from rules.core.messages import msg
from rules.core.people import people_of
from rules.core.state import State
from rules.court.money import interest_on, known_debt, privately, yearly_items
from rules.court.movements import drift_movements
from rules.court.purses import Purse, book, contents, purse_name
from rules.court.records import PERSON_FIELDS, STATE_FIELDS, Courtier, Crown, YearEnd
from rules.court.ruleset import figures
from rules.court.sheets import field_name, open_orders, sheet_of
from rules.war.forces import recover
from rules.war.records import ARMS, Clash, War


def _items(state: State, purse: Purse) -> list[Amount]:
    return [
        *yearly_items(state, purse),
        *(() if purse.person else (state_upkeep(state, purse.realm, arm) for arm in ARMS)),
    ]


def yearly_balance(state: State, purse: Purse) -> Amount:
    return total(msg("court.balance"), _items(state, purse), "C19")


def projected_funds(state: State, purse: Purse) -> Amount:
    now = Amount(field_name("funds"), contents(state, purse).funds)
    return total(msg("court.projected"), [now, *_items(state, purse)], "C19")


def _figures_now(state: State, realm: int) -> YearEnd:
    crown = state.get(Crown, realm)
    sheets = (sheet_of(state, person.id) for person in people_of(state, realm))
    people = tuple((each.person, {field: getattr(each, field) for field in PERSON_FIELDS}) for each in sheets)
    return YearEnd(realm, this_year(state), {field: getattr(crown, field) for field in STATE_FIELDS}, people)


def yearly_history(state: State, realm: int) -> list[YearEnd]:
    past = [end for end in state.all(YearEnd) if end.realm == realm and end.year < this_year(state)]
    return [*past, _figures_now(state, realm)]


def _settle(draft: Draft, purse: Purse) -> None:
    """Interest on a debt hidden from the public is paid in secret, or it would give the debt away."""
    due = interest_on(draft, contents(draft, purse).debt)
    known = interest_on(draft, known_debt(draft, purse))
    with draft.known_to(privately(purse)):
        for item in (known if item == due else item for item in _items(draft, purse)):
            book(draft, purse, item.label, item.value, amount=item)
    with draft.known_to(Secrecy(secret=True)):
        book(draft, purse, msg("ledger.hidden_interest"), due.value - known.value)
    if contents(draft, purse).funds < 0:
        draft.log(
            purse.realm, msg("journal.overdrawn", name=purse_name(draft, purse)), tone="bad", secret=True
        )


def close_year(draft: Draft) -> None:
    """All pay before any recovers, so that a navy is measured against its enemies as they fought."""
    topic, draft.topic = draft.topic, "court"
    realms = [crown.realm for crown in draft.all(Crown)]
    for realm in realms:
        for person in (0, *(person.id for person in people_of(draft, realm))):
            _settle(draft, Purse(realm, person))
    for realm in realms:
        recover(draft, realm)
        drift_movements(draft, realm)
        draft.put(_figures_now(draft, realm))
        draft.update(Crown, realm, dismissals=0, financier_asked=False)
        if waiting := open_orders(draft, realm):
            draft.log(realm, msg("journal.orders_carried", n=len(waiting)), secret=True)
    for clash in draft.all(Clash):
        if clash.stage != "done":
            line = msg("journal.clash_carried", name=draft.get(War, clash.war).name, year=clash.year)
            draft.log(clash.sides[0].leader, line, secret=True)
    time = figures(draft).actions.time
    for sheet in draft.all(Courtier):
        draft.put(replace(sheet, time=time, borrowed=False))
    draft.log(0, msg("journal.year_closed", year=this_year(draft), time=time))
    draft.topic = topic
