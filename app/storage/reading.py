"""Reading records and history, trusting nothing that the file says."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, func, select

from app.storage import schema
from app.storage.codec import DamageError, decode, decode_change, key_text, kind_named
from app.storage.schema import changes, history, records, steps
from rules.campaign.invariants import faults
from rules.core.state import Campaign, Change


def read_head(connection: Connection) -> int:
    head = connection.execute(select(history.c.head)).scalar_one()
    if not isinstance(head, int):
        raise DamageError("history")
    return head


def last_step(connection: Connection) -> int:
    return int(connection.execute(select(func.max(steps.c.id))).scalar() or 0)


def read_campaign(connection: Connection, pragma: str) -> Campaign:
    """The current records, after SQLite's own check of the file and ours of its contents."""
    verdict = connection.exec_driver_sql(f"PRAGMA {pragma}(1)").scalar_one()
    if verdict != "ok":
        raise DamageError(verdict.splitlines()[-1])
    objects = connection.exec_driver_sql("SELECT type, name FROM sqlite_master WHERE type != 'index'")
    found = {(kind, name) for kind, name in objects if not name.startswith("sqlite_stat")}
    if odd := found ^ {("table", name) for name in schema.metadata.tables}:
        raise DamageError(" ".join(min(odd)))
    for table in schema.metadata.tables.values():
        connection.execute(select(table).limit(0))  # fails if a column is gone
    if not 0 <= read_head(connection) <= last_step(connection):
        raise DamageError("history")
    loaded = []
    for name, key, body in connection.execute(select(records)):
        loaded.append(decode(kind_named(name), body))
        if key_text(loaded[-1].key) != key:
            raise DamageError(f"{name} {key}")
    return require_sound(Campaign.of(loaded))


def require_sound(campaign: Campaign) -> Campaign:
    if found := faults(campaign):
        raise DamageError("; ".join(found[:5]))
    return campaign


def read_changes(connection: Connection, first: int, last: int, back: bool) -> Iterator[Change]:
    query = select(changes.c.kind, changes.c.before, changes.c.after).where(
        changes.c.step.between(first, last)
    )
    for row in connection.execute(query.order_by(changes.c.id.desc() if back else changes.c.id)):
        change = decode_change(*row)
        yield change.reversed() if back else change


def net_changes(campaign: Campaign, sequence: Iterable[Change]) -> list[Change]:
    """One change a record. Each must start from what the one before it left."""
    net: dict[tuple[str, object], Change] = {}
    for change in sequence:
        earlier = net.get((change.kind.kind, change.key))
        if change.before != (earlier.after if earlier else campaign.find(change.kind, change.key)):
            raise DamageError(f"history of {change.kind.kind} {key_text(change.key)}")
        net[change.kind.kind, change.key] = earlier._replace(after=change.after) if earlier else change
    return list(net.values())
