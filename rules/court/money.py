"""C8, C17 and C19: payments, repayments, budget lines and interest."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from rules.core.amounts import Amount, total
from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.joins import income_less_corruption
from rules.core.journal import Secrecy
from rules.core.messages import Phrase, msg
from rules.core.refusals import ImpossibleError, Objection, against, require_between, tidy_name
from rules.core.state import State
from rules.court.purses import Purse, book, contents, purse_name, purse_of
from rules.court.records import BudgetLine
from rules.court.ruleset import figures
from rules.court.secrets import Reader
from rules.court.sheets import CourtAction
from rules.court.shifts import occurring


def _require_purse(state: State, purse: Purse) -> None:
    contents(state, purse)
    if purse.person and purse_of(state, purse.person) != purse:
        raise ImpossibleError("refusal.foreigner", name=purse_name(state, purse))


def covered(state: State, purse: Purse, amount: int, rule: str) -> Iterator[Objection]:
    _require_purse(state, purse)
    if require_between(amount, 1) > (funds := contents(state, purse).funds):
        yield against(rule, "refusal.no_funds", amount=amount, funds=funds)


def privately(purse: Purse) -> Secrecy:
    """A character's own accounts are their own business. A state's are public."""
    return Secrecy(True, (purse.person,)) if purse.person else Secrecy()


def known_debt(state: State, purse: Purse) -> int:
    """The debt as it looks to those who read the purse's accounts."""
    return contents(state, purse).debt if purse.person else max(Reader().books(state, purse.realm)[1], 0)


class Pay(CourtAction, frozen=True):
    """C8: a gift, a grant, a payment into the treasury, or with no payee, plain spending."""

    payer: Purse
    payee: Purse | None
    amount: int
    words: str = ""
    secret: bool = False
    told: tuple[int, ...] = ()  # besides the two

    def objections(self, state: State) -> Iterator[Objection]:
        if self.payee:
            _require_purse(state, self.payee)
        if self.payee == self.payer:
            raise ImpossibleError("refusal.same_purse")
        yield from covered(state, self.payer, self.amount, "C8")

    def apply(self, draft: Draft) -> None:
        words = tidy_name(self.words, optional=True)

        def label(key: str, other: Purse) -> Phrase:
            line = msg(key, name=purse_name(draft, other))
            return msg("order.with_text", deed=line, text=words) if words else line

        people = tuple(purse.person for purse in (self.payer, self.payee) if purse and purse.person)
        known: AbstractContextManager[None] = draft.known_to(Secrecy(False, people))
        if self.secret:
            known = occurring(draft, self.payer.realm, tidy_audience(True, (*people, *self.told)))
        with known:
            if self.payee is None:
                book(draft, self.payer, words or msg("ledger.spent"), -self.amount)
            else:
                book(draft, self.payer, label("ledger.paid_to", self.payee), -self.amount)
                book(draft, self.payee, label("ledger.paid_by", self.payer), self.amount)


class Repay(CourtAction, frozen=True):
    """C17. What goes past the debt that the public knows of is repaid in secret."""

    purse: Purse
    amount: int

    def objections(self, state: State) -> Iterator[Objection]:
        if self.amount > (debt := contents(state, self.purse).debt):
            raise ImpossibleError("refusal.over_debt", debt=debt)
        yield from covered(state, self.purse, self.amount, "C17")

    def apply(self, draft: Draft) -> None:
        openly = min(self.amount, known_debt(draft, self.purse))
        for secrecy, part in ((privately(self.purse), openly), (Secrecy(secret=True), self.amount - openly)):
            with draft.known_to(secrecy):
                book(draft, self.purse, msg("ledger.repaid"), -part, -part)


class WriteBudgetLine(CourtAction, frozen=True):
    """Add a yearly line, or change the one numbered `line`."""

    purse: Purse
    line_name: str
    amount: int
    line: int = 0

    def apply(self, draft: Draft) -> None:
        _require_purse(draft, self.purse)
        number = draft.get(BudgetLine, self.line).id if self.line else draft.new_id(BudgetLine)
        realm, person = self.purse
        line = draft.put(
            BudgetLine(number, realm, tidy_name(self.line_name), require_between(self.amount), person)
        )
        with draft.known_to(privately(self.purse)):
            owner = purse_name(draft, self.purse)
            draft.log(realm, msg("journal.budget_line", owner=owner, name=line.name, amount=line.amount))


class DropBudgetLine(CourtAction, frozen=True):
    line: int

    def apply(self, draft: Draft) -> None:
        line = draft.get(BudgetLine, self.line)
        with draft.known_to(privately(Purse(line.realm, line.person))):
            draft.remove(line, line.realm, line.name)


def budget_lines(state: State, purse: Purse) -> list[BudgetLine]:
    return [line for line in state.all(BudgetLine) if (line.realm, line.person) == purse]


def per_debt(debt: int, step: int) -> Amount:
    return Amount(msg("part.per_debt", debt=debt, step=step), -(debt // step))


def interest_on(state: State, debt: int) -> Amount:
    """C17."""
    return total(msg("ledger.interest"), [per_debt(debt, figures(state).money.debt_an_interest)], "C17")


def yearly_items(state: State, purse: Purse) -> list[Amount]:
    """Income, spending and interest, in the order of C19."""
    lines = [Amount(line.name, line.amount) for line in budget_lines(state, purse)]
    income = total(msg("ledger.income"), (line for line in lines if line.value > 0), "C19")
    debt = contents(state, purse).debt
    return [
        income if purse.person else income_less_corruption(state, purse.realm, income),
        total(msg("ledger.spending"), (line for line in lines if line.value < 0), "C19"),
        interest_on(state, debt),
    ]
