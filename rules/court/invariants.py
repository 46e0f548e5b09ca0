"""What must hold of any court."""

from collections import Counter
from collections.abc import Iterator

from rules.core.people import Person
from rules.core.state import State
from rules.court.purses import Purse, contents, purse_of
from rules.court.records import BudgetLine, Courtier, Crown, LedgerLine, Movement, Order, Post
from rules.court.ruleset import figures, scale_of


def faults(state: State) -> Iterator[str]:
    funds: Counter[Purse] = Counter()
    debts: Counter[Purse] = Counter()
    for line in state.all(LedgerLine):
        funds[Purse(line.realm, line.person)] += line.funds
        debts[Purse(line.realm, line.person)] += line.debt
    purses = {*funds, *(Purse(crown.realm) for crown in state.all(Crown))}
    purses |= {purse_of(state, sheet.person) for sheet in state.all(Courtier)}
    purses |= {Purse(line.realm, line.person) for line in state.all(BudgetLine)}
    for purse in sorted(purses):
        sheet = contents(state, purse)
        if (sheet.funds, sheet.debt) != (funds[purse], debts[purse]):
            yield f"ledger {purse.realm} {purse.person}"
    sheets: list[Crown | Courtier | Movement] = [
        *state.all(Crown),
        *state.all(Courtier),
        *state.all(Movement),
    ]
    for each in sheets:
        for field in ("strength", *figures(state).scales):
            value = getattr(each, field, None)
            if value is not None and scale_of(state, field).clamp(value) != value:
                yield f"{each.kind} {each.key} {field}"
    seats = [(crown.realm, crown.king) for crown in state.all(Crown)]
    seats += [(post.realm, post.holder) for post in state.all(Post)]
    seats += [(order.realm, order.plan.person) for order in state.all(Order)]
    seats += [(movement.realm, 0) for movement in state.all(Movement)]
    for realm, person in seats:
        state.get(Crown, realm)
        if person and state.get(Person, person).realm != realm:
            yield f"state {realm} person {person}"
