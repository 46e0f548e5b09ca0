"""Every change of funds or debt goes through here, and so reaches the purse's ledger."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core.amounts import Amount
from rules.core.calendar import this_year
from rules.core.draft import Draft
from rules.core.messages import Message, Phrase, listing, msg
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.state import State
from rules.court.records import Courtier, Crown, LedgerLine
from rules.court.sheets import field_name, sheet_of


class Purse(NamedTuple):
    """A state's, or with `person`, a character's."""

    realm: int
    person: int = 0


def purse_of(state: State, person: int) -> Purse:
    return Purse(state.get(Person, person).realm, person)


def contents(state: State, purse: Purse) -> Crown | Courtier:
    return sheet_of(state, purse.person) if purse.person else state.get(Crown, purse.realm)


def purse_name(state: State, purse: Purse) -> Phrase:
    return state.get(Person, purse.person).name if purse.person else state.get(Realm, purse.realm).name


def ledger(state: State, purse: Purse) -> list[LedgerLine]:
    return [line for line in state.all(LedgerLine) if (line.realm, line.person) == purse]


def funds_name(purse: Purse) -> Message:
    return field_name("own_funds" if purse.person else "state_funds")


def purse_line(state: State, purse: Purse, label: Phrase, funds: int, debt: int) -> Message:
    moved = (
        msg("court.by", what=field_name(field), by=by)
        for field, by in (("funds", funds), ("debt", debt))
        if by
    )
    return msg("journal.purse", name=purse_name(state, purse), why=label, changes=listing(moved))


def book(
    draft: Draft, purse: Purse, label: Phrase, funds: int = 0, debt: int = 0, amount: Amount | None = None
) -> None:
    """The journal gets the change and never the balance, from which a reader could work out a secret."""
    if not (funds or debt):
        return
    sheet = contents(draft, purse)
    draft.put(replace(sheet, funds=sheet.funds + funds, debt=sheet.debt + debt))
    draft.put(
        LedgerLine(draft.new_id(LedgerLine), *purse, this_year(draft), label, funds, debt, draft.secrecy)
    )
    draft.log(purse.realm, purse_line(draft, purse, label, funds, debt), amount=amount)
