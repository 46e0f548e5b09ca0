"""The thorough check of a campaign file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from sqlalchemy import select

from app.storage.campaign_file import CampaignFile
from app.storage.codec import DamageError, decode
from app.storage.journal import check_lines
from app.storage.reading import last_step, net_changes, read_campaign, read_changes, read_head, require_sound
from app.storage.schema import changes, steps
from rules.core.messages import Message

T = TypeVar("T")


class Report(NamedTuple):
    records: int
    steps: int
    entries: int


def _pulsing(items: Iterable[T], pulse: Callable[[], None]) -> Iterator[T]:
    for index, item in enumerate(items):
        if index % 200 == 0:
            pulse()
        yield item


def check(path: Path, pulse: Callable[[], None] = lambda: None) -> Report:
    """The database, the invariants, the journal, and the history back to its start and on to its end."""
    pulse()
    with closing(CampaignFile(path, writable=False)) as file, file.transaction() as connection:
        campaign = read_campaign(connection, "integrity_check")
        head, last = read_head(connection), last_step(connection)
        titles = [decode(Message, title) for title in connection.scalars(select(steps.c.title))]
        changed = set(connection.scalars(select(changes.c.step).distinct()))
        unreachable = connection.scalar(select(steps.c.joined).where(steps.c.id == 1))
        if unreachable or len(titles) != last or changed != set(range(1, last + 1)):
            raise DamageError("steps")
        for first, final, back in ((1, head, True), (head + 1, last, False)):
            if first <= final:
                crossed = _pulsing(read_changes(connection, first, final, back), pulse)
                require_sound(campaign.after(net_changes(campaign, crossed)))
        entries = check_lines(connection)
        return Report(sum(len(table.records) for table in campaign.tables.values()), head, entries)
