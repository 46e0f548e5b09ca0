"""The steward and the rulers' queue."""

from collections.abc import Callable

from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.refusals import require_row
from rules.kingdom.government import IssueEdict
from rules.kingdom.plans.projects import commit, sketch, trial
from rules.kingdom.plans.records import listed
from rules.kingdom.records import Orders
from rules.kingdom.ruleset import figures


def follow_queue(draft: Draft, realm: int) -> None:
    """An edict of the queue becomes a standing order, or the steward would choose another at once."""
    queue = listed(draft, realm, "queue")
    for index in commit(draft, realm, "queue").paid if queue else ():
        if isinstance(action := queue[index].action, IssueEdict):
            edict, orders = require_row(figures(draft).edicts, action.edict), draft.get(Orders, realm)
            draft.update(Orders, realm, edicts={**orders.edicts, edict.id: action.level})
            level = require_row(edict.levels, action.level)
            draft.log(realm, msg("journal.edict_ordered", edict=edict.name, level=level.name))


def do_beside_queue(draft: Draft, realm: int, duty: Callable[[Draft, int], None]) -> None:
    """With what the queue will cost added to the reserve, and only if no project loses its place by it."""
    if not listed(draft, realm, "queue"):
        duty(draft, realm)
        return
    whole, reserve = sketch(draft, realm, "queue"), draft.get(Orders, realm).reserve
    draft.update(Orders, realm, reserve=reserve + max(sum(whole.prices.values()), 0))
    duty(tried := trial(draft), realm)
    if tried.changes() and len(sketch(tried, realm, "queue").barred) <= len(whole.barred):
        duty(draft, realm)
    draft.update(Orders, realm, reserve=reserve)
