"""The log of unexpected errors: two files of bounded size."""

import logging
import platform
import traceback
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from app import __version__
from app.folders import data_folder

LARGEST_LOG = 500_000  # bytes in each file
_LONGEST_LINE = 2000
_LONGEST_DETAILS = 20_000


def log_path() -> Path:
    return data_folder() / "errors.log"


def details(error: BaseException) -> str:
    lines = "".join(traceback.format_exception(error)).splitlines()
    trace = "\n".join(line[:_LONGEST_LINE] for line in lines)[-_LONGEST_DETAILS:]
    return f"Hexcrown {__version__}, Python {platform.python_version()}, {platform.platform()}\n{trace}"


def log_error(error: BaseException) -> bool:
    """Whether it could be written."""
    path = log_path()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(
            RotatingFileHandler(path, "a", LARGEST_LOG, 1, "utf-8", errors="backslashreplace")
        ) as file:
            file.setFormatter(logging.Formatter("%(asctime)s %(message)s\n"))
            file.emit(logging.makeLogRecord({"msg": details(error)}))
        return True
    return False
