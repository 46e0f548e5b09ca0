"""The thorough check of a campaign file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, func, select

from app.storage.campaign_file import CampaignFile
from app.storage.codec import DamageError, decode
from app.storage.forks import PRESENT, Stretch, last_step, number, read_forks
from app.storage.journal import check_lines
from app.storage.moves import unpack_move
from app.storage.reading import net_changes, read_campaign, read_changes, read_head, require_sound
from app.storage.schema import LINE_STRIDE, STEP_COLUMNS, moves, records, steps
from rules.core.messages import Message
from rules.core.state import Campaign

T = TypeVar("T")


class Report(NamedTuple):
    """Of the present line."""

    records: int
    steps: int
    entries: int


def _pulsing(items: Iterable[T], pulse: Callable[[], None]) -> Iterator[T]:
    for index, item in enumerate(items):
        if index % 200 == 0:
            pulse()
        yield item


def _walk(
    connection: Connection, state: Campaign, line: int, start: int, end: int, pulse: Callable[[], None]
) -> Campaign:
    first, last = sorted((number(line, start), number(line, end)))
    if first == last:
        return state
    pulse()
    crossed = _pulsing(read_changes(connection, first + 1, last, back=end < start), pulse)
    return require_sound(state.after(net_changes(state, crossed)))


def _check_history(connection: Connection, present: Campaign, pulse: Callable[[], None]) -> None:
    """Every change is crossed once, with a halt wherever another line forks off."""
    forking: dict[tuple[int, int], list[Stretch]] = defaultdict(list)
    halts: dict[int, set[int]] = defaultdict(set)
    for parent, own in read_forks(connection).values():
        forking[parent, own.after].append(own)
        halts[parent].add(own.after)
    head = read_head(connection)
    walks = [(present, PRESENT, head, 0), (present, PRESENT, head, last_step(connection))]
    while walks:
        state, line, at, end = walks.pop()
        between = {halt for halt in halts[line] if min(at, end) <= halt <= max(at, end)}
        for halt in sorted({*between, end}, reverse=end < at):
            state, at = _walk(connection, state, line, at, halt, pulse), halt
            walks += [(state, *own) for own in forking.pop((line, halt), ())]


def _check_steps(connection: Connection, pulse: Callable[[], None]) -> None:
    for title in connection.scalars(select(steps.c.title)):
        decode(Message, title)
    for body in _pulsing(connection.scalars(select(moves.c.body)), pulse):
        unpack_move(body)
    numbers, changed, *others = (set(connection.scalars(select(each).distinct())) for each in STEP_COLUMNS)
    unreachable = connection.scalar(
        select(steps.c.joined).where(steps.c.id % LINE_STRIDE == 1, steps.c.joined)
    )
    if unreachable or changed != numbers or any(each - numbers for each in others):
        raise DamageError("steps")


def check(path: Path, pulse: Callable[[], None] = lambda: None) -> Report:
    """The database, the invariants, the journal, and every line of the history from its start to its end."""
    pulse()
    with closing(CampaignFile(path, writable=False)) as file, file.transaction() as connection:
        campaign = read_campaign(connection, "integrity_check")
        _check_steps(connection, pulse)
        _check_history(connection, campaign, pulse)
        stored = connection.execute(select(func.count()).select_from(records)).scalar_one()
        return Report(stored, read_head(connection), check_lines(connection))
