"""What is checked before a write: all that opening the file would check, of what the write changes."""

from collections.abc import Iterator

from app.errors import UserError
from app.storage.codec import read_back
from app.storage.limits import LARGEST_COLUMN, require_room
from app.storage.reading import faults_in
from rules.campaign.kinds import DECLARED
from rules.core.actions import Done
from rules.core.calendar import now
from rules.core.state import Campaign, Change

Written = tuple[Change, str | None]  # with the text of what it leaves


def _fault(detail: str) -> UserError:
    return UserError("error.unsound", detail=detail[:300])


def require_storable(campaign: Campaign) -> Campaign:
    """Each record by itself is checked as it is encoded."""
    for kind, table in campaign.tables.items():
        if table.records and kind not in DECLARED:
            raise _fault(f"kind {kind.__name__}")
    require_room(campaign)
    if found := faults_in(campaign):
        raise _fault("; ".join(found[:5]))
    if now(campaign) > LARGEST_COLUMN:
        raise UserError("error.too_much")
    return campaign


def _slips(campaign: Campaign, done: Done) -> Iterator[str]:
    for kind, key, before, after in done.changes:
        misfiled = after is not None and (type(after) is not kind or after.key != key)
        if misfiled or before != campaign.find(kind, key):
            yield f"{kind.__name__} {key}"
    for entry in done.entries:
        if not (0 <= entry.realm <= LARGEST_COLUMN and 0 <= entry.month <= LARGEST_COLUMN):
            yield entry.message.key


def _written(change: Change) -> Written:
    after, text = (None, None) if change.after is None else read_back(change.after)
    return change._replace(after=after), text


def storable_after(campaign: Campaign, done: Done) -> tuple[Campaign, list[Written]]:
    """The campaign that an action leaves and the rows to write, if the file would open again with them."""
    for slip in _slips(campaign, done):
        raise _fault(slip)
    written = list(map(_written, done.changes))
    return require_storable(campaign.after(change for change, _ in written)), written
