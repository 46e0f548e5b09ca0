"""Connecting to a campaign file safely, and saying what went wrong when SQLite fails."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError, MultipleResultsFound, NoResultFound

from app.errors import UserError, explaining_files
from app.storage.codec import DamageError
from app.storage.schema import APPLICATION_ID, FORMAT

BUSY_SECONDS = 2

_CAUSES = {
    "SQLITE_READONLY_DBMOVED": "error.moved",
    "SQLITE_READONLY": "error.no_access",
    "SQLITE_CANTOPEN": "error.no_access",
    "SQLITE_PERM": "error.no_access",
    "SQLITE_FULL": "error.disk_full",
    "SQLITE_BUSY": "error.busy",
    "SQLITE_LOCKED": "error.busy",
    "SQLITE_IOERR": "error.io",
}


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        with explaining_files(path):
            yield
    except (DamageError, NoResultFound, MultipleResultsFound, UnicodeDecodeError) as error:
        raise UserError("error.damaged", file=str(path), detail=str(error)) from error
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        name = getattr(cause, "sqlite_errorname", "")
        key = next((key for prefix, key in _CAUSES.items() if name.startswith(prefix)), "error.damaged")
        raise UserError(key, file=str(path), detail=str(cause)[:200]) from error


def _header(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(100)


def _is_ours(header: bytes) -> bool:
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:72], "big") == APPLICATION_ID


def is_campaign(path: Path) -> bool:
    with explaining_files(path):
        return _is_ours(_header(path))


def require_campaign(path: Path) -> None:
    """Judge the file by its header, before SQLite has a chance to touch it."""
    with explaining_files(path):
        length = path.stat().st_size
        header = _header(path)
    if not _is_ours(header):
        raise UserError("error.is_folder" if path.is_dir() else "error.not_campaign", file=str(path))
    version = int.from_bytes(header[60:64], "big")
    if version > FORMAT:
        raise UserError("error.too_new", file=str(path), version=version, known=FORMAT)
    if version < 1:
        raise UserError("error.damaged", file=str(path), detail="user_version")
    # SQLite reads a last page that is cut short as if it ended in zeros. Only a crash may leave one.
    page, pages = int.from_bytes(header[16:18], "big"), int.from_bytes(header[28:32], "big")
    if length < page * pages and not Path(f"{path.resolve()}-journal").exists():
        raise UserError("error.damaged", file=str(path), detail="length")


def connect(path: Path, writable: bool) -> Connection:
    """A connection to a file that exists. Even a reader may roll back what a crash left half written."""

    def open_file() -> sqlite3.Connection:
        # Without isolation_level=None the driver would commit table definitions by itself.
        driver = sqlite3.connect(_address(path), uri=True, isolation_level=None, timeout=BUSY_SECONDS)
        driver.execute("PRAGMA trusted_schema = OFF")
        driver.execute("PRAGMA synchronous = FULL" if writable else "PRAGMA query_only = ON")
        return driver

    engine = create_engine("sqlite://", creator=open_file, poolclass=StaticPool)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine.connect()


def _address(path: Path) -> str:
    """`mode=rw` never creates a file. SQLite takes a Windows share as a path, not as a host."""
    return re.sub(r"^file://(?!/)", "file:////", path.resolve().as_uri()) + "?mode=rw"


def disconnect(connection: Connection) -> None:
    connection.close()
    connection.engine.dispose()
