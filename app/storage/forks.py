"""How the lines of play hang together: the present one, and those that were abandoned.

Every line counts its steps from the campaign's start, and holds only those after its fork. A step's rows are
filed under `number(line, step)`, so the present line, 0, is all that lies below `LINE_STRIDE`.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from app.storage.codec import DamageError
from app.storage.schema import LINE_STRIDE, STEP_COLUMNS, abandoned, steps

PRESENT = 0
_LAST_STEP = select(func.max(steps.c.id)).where(steps.c.id < LINE_STRIDE)
_SHIFTS = [
    update(column.table)
    .where(column.between(bindparam("low"), bindparam("high")))
    .values({column: column + bindparam("by")})
    for column in STEP_COLUMNS
]


class Stretch(NamedTuple):
    """The steps of a line that follow step `after`, up to `last`."""

    line: int
    after: int
    last: int

    @property
    def numbers(self) -> range:
        return range(number(self.line, self.after + 1), number(self.line, self.last + 1))


class Fork(NamedTuple):
    parent: int
    own: Stretch


Forks: TypeAlias = Mapping[int, Fork]  # by the abandoned line's id, the oldest first


def number(line: int, step: int) -> int:
    return line * LINE_STRIDE + step


def last_step(connection: Connection) -> int:
    """Of the present line, done or undone."""
    return int(connection.scalar(_LAST_STEP) or 0)


def read_forks(connection: Connection) -> Forks:
    """Each line forks later than its parent did, so none can lead back to itself."""
    rows = connection.execute(select(abandoned).order_by(abandoned.c.id))
    forks = {row.id: Fork(row.parent, Stretch(row.id, row.fork, row.last)) for row in rows}
    reach = {line: fork.own for line, fork in forks.items()}
    reach[PRESENT] = Stretch(PRESENT, -1, last_step(connection))
    for line, (parent, own) in forks.items():
        joins = parent in reach and reach[parent].after < own.after <= reach[parent].last
        if not (joins and 0 < line < LINE_STRIDE and own.after < own.last < LINE_STRIDE):
            raise DamageError(f"abandoned {line}")
    return forks


def require_whole_lines(connection: Connection) -> None:
    """Every line has all its steps, and every step its line."""
    wanted = [Stretch(PRESENT, 0, last_step(connection)), *(f.own for f in read_forks(connection).values())]
    ends = select(func.min(steps.c.id), func.max(steps.c.id), func.count())
    found = connection.execute(ends.group_by(steps.c.id // LINE_STRIDE).order_by(func.min(steps.c.id)))
    if list(map(tuple, found)) != [(n[0], n[-1], len(n)) for each in wanted if (n := each.numbers)]:
        raise DamageError("history")


def course(forks: Forks, line: int) -> list[Stretch]:
    """The way from the present line to an abandoned one's end, through any that it forked from."""
    way, last = [], forks[line].own.last
    while line != PRESENT:
        parent, own = forks[line]
        way.append(own._replace(last=last))
        line, last = parent, own.after
    return way[::-1]


def _hand_over(connection: Connection, stretch: Stretch, line: int) -> None:
    """Its steps pass to another line, with the lines that fork from them."""
    numbers, by = stretch.numbers, number(line, 0) - number(stretch.line, 0)
    for statement in _SHIFTS:
        connection.execute(statement, {"low": numbers.start, "high": numbers.stop - 1, "by": by})
    forking = abandoned.c.parent == stretch.line, abandoned.c.fork.between(stretch.after + 1, stretch.last)
    connection.execute(update(abandoned).where(*forking).values(parent=line))


def _refork(connection: Connection, line: int, parent: int, after: int) -> None:
    connection.execute(update(abandoned).where(abandoned.c.id == line).values(parent=parent, fork=after))


def _erase(connection: Connection, numbers: range) -> None:
    for column in STEP_COLUMNS:
        connection.execute(delete(column.table).where(column.between(numbers.start, numbers.stop - 1)))


def abandon_after(connection: Connection, step: int) -> Stretch | None:
    """The present line's later steps, if it has any, become the newest abandoned line."""
    last = last_step(connection)
    if last <= step:
        return None
    line = (connection.scalar(select(func.max(abandoned.c.id))) or 0) + 1
    connection.execute(insert(abandoned), {"id": line, "parent": PRESENT, "fork": step, "last": last})
    _hand_over(connection, Stretch(PRESENT, step, last), line)
    return Stretch(line, step, last)


def make_present(connection: Connection, line: int) -> Stretch | None:
    """Only the history is rearranged, not the records. Returns what the present line has left behind."""
    forks = read_forks(connection)
    way = course(forks, line)
    left = abandon_after(connection, way[0].after)
    for stretch in way:
        _hand_over(connection, stretch, PRESENT)
        _refork(connection, stretch.line, PRESENT, stretch.last)
    connection.execute(delete(abandoned).where(abandoned.c.fork == abandoned.c.last))
    return left


def erase_line(connection: Connection, line: int) -> None:
    """The steps that other lines stand on pass to the one that forks last."""
    forks = read_forks(connection)
    parent, own = forks[line]
    if children := [fork.own for fork in forks.values() if fork.parent == line]:
        heir = max(children, key=lambda child: child.after)
        _hand_over(connection, own._replace(last=heir.after), heir.line)
        _refork(connection, heir.line, parent, own.after)
    _erase(connection, own.numbers)
    connection.execute(delete(abandoned).where(abandoned.c.id == line))


def erase_after(connection: Connection, step: int) -> None:
    """For a copy that is to end here: the present line's later steps go, and all other lines."""
    _erase(connection, range(step + 1, number(LINE_STRIDE, 0)))
    connection.execute(delete(abandoned))
