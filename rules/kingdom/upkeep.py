"""K11 to K14: the Upkeep phase."""

from rules.core.amounts import Amount, total
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.state import State
from rules.kingdom.checks import make_check
from rules.kingdom.holdings import size
from rules.kingdom.items import fill_slots
from rules.kingdom.ledger import change_treasury, change_unrest
from rules.kingdom.offices import leaders, vacancies
from rules.kingdom.records import Kingdom
from rules.kingdom.ruleset import figures
from rules.kingdom.sheet import consumption


def _check_stability(draft: Draft, realm: int) -> None:
    """K11."""
    rules = figures(draft).upkeep
    result = make_check(draft, realm, "stability")
    if result.passed and draft.get(Kingdom, realm).unrest:
        change_unrest(draft, realm, -rules.calm, msg("cause.order"))
    elif result.passed:
        change_treasury(draft, realm, rules.surplus, msg("cause.surplus"))
    elif result.dc - result.total >= rules.bad_margin:
        change_unrest(draft, realm, rules.bad_unrest, msg("cause.disorder", margin=rules.bad_margin))


def _pay_consumption(draft: Draft, realm: int) -> None:
    """K12."""
    due = consumption(draft, realm)
    if due.value:
        change_treasury(draft, realm, -due.value, due.label, amount=due)
    draft.update(Kingdom, realm, factors=())
    lines = (Amount(office.name, office.vacancy.unrest) for office in vacancies(draft, realm))
    grumbling = total(msg("cause.vacancies"), lines, "K12")
    change_unrest(draft, realm, grumbling.value, grumbling.label, grumbling)


def _resent_debt(draft: Draft, realm: int) -> None:
    if draft.get(Kingdom, realm).treasury < 0:
        change_unrest(draft, realm, figures(draft).upkeep.debt_unrest, msg("cause.debt"))


def open_upkeep(draft: Draft, realm: int) -> None:
    """Everything before the rulers may have to give up a hex."""
    _check_stability(draft, realm)
    _pay_consumption(draft, realm)
    if figures(draft).upkeep.debt_before_loss:
        _resent_debt(draft, realm)
    fill_slots(draft, realm)


def must_lose_hex(state: State, realm: int) -> bool:
    """K14."""
    return size(state, realm) > 0 and state.get(Kingdom, realm).unrest >= figures(state).upkeep.loss_unrest


def close_upkeep(draft: Draft, realm: int) -> None:
    if not figures(draft).upkeep.debt_before_loss:
        _resent_debt(draft, realm)
    for office, _ in leaders(draft, realm):
        change_unrest(draft, realm, office.upkeep_unrest, office.name)
