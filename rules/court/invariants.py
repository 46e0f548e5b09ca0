"""What must hold of any court."""

from collections.abc import Iterator, Sequence

from rules.core.invariants import Invariant, OfEach
from rules.core.people import Person
from rules.core.state import State, derived
from rules.court.purses import Purse, contents, purse_of
from rules.court.records import BudgetLine, Courtier, Crown, LedgerLine, Movement, Order, Post
from rules.court.ruleset import figures, scale_of


@derived(LedgerLine)
def _totals(state: State) -> dict[tuple[int, int], tuple[int, int]]:
    """Funds and debt, by realm and person."""
    totals: dict[tuple[int, int], tuple[int, int]] = {}
    for line in state.all(LedgerLine):
        funds, debt = totals.get((line.realm, line.person), (0, 0))
        totals[line.realm, line.person] = funds + line.funds, debt + line.debt
    return totals


def _ledger_faults(state: State) -> Iterator[str]:
    totals = _totals(state)
    purses = {*map(Purse._make, totals), *(Purse(crown.realm) for crown in state.all(Crown))}
    purses |= {purse_of(state, sheet.person) for sheet in state.all(Courtier)}
    purses |= {Purse(line.realm, line.person) for line in state.all(BudgetLine)}
    for purse in sorted(purses):
        sheet = contents(state, purse)
        if (sheet.funds, sheet.debt) != totals.get(purse, (0, 0)):
            yield f"ledger {purse.realm} {purse.person}"


def _scale_faults(state: State, sheets: Sequence[Crown | Courtier | Movement]) -> Iterator[str]:
    for each in sheets:
        for field in ("strength", *figures(state).scales):
            value = getattr(each, field, None)
            if value is not None and scale_of(state, field).clamp(value) != value:
                yield f"{each.kind} {each.key} {field}"


def _seat_faults(state: State) -> Iterator[str]:
    seats = [(crown.realm, crown.king) for crown in state.all(Crown)]
    seats += [(post.realm, post.holder) for post in state.all(Post)]
    seats += [(order.realm, order.plan.person) for order in state.all(Order)]
    seats += [(movement.realm, 0) for movement in state.all(Movement)]
    for realm, person in seats:
        state.get(Crown, realm)
        if person and state.get(Person, person).realm != realm:
            yield f"state {realm} person {person}"


INVARIANTS: tuple[Invariant, ...] = (
    _ledger_faults,
    *(OfEach(kind, _scale_faults) for kind in (Crown, Courtier, Movement)),
    _seat_faults,
)


def faults(state: State) -> Iterator[str]:
    return (fault for invariant in INVARIANTS for fault in invariant(state))
