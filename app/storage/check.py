"""The thorough check of a campaign file."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from app.storage.campaign_file import CampaignFile
from app.storage.codec import DamageError, decode
from app.storage.journal import check_lines
from app.storage.reading import last_step, net_changes, read_campaign, read_changes, read_head, require_sound
from app.storage.schema import changes, steps
from rules.core.messages import Message


class Report(NamedTuple):
    records: int
    steps: int
    entries: int


def check(path: Path) -> Report:
    """The database, the invariants, the journal, and the history back to its start and on to its end."""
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
                require_sound(
                    campaign.after(net_changes(campaign, read_changes(connection, first, final, back)))
                )
        entries = check_lines(connection)
        return Report(sum(len(table.records) for table in campaign.tables.values()), head, entries)
