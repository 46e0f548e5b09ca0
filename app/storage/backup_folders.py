"""Where a campaign's backups stand, and which of them are worth keeping."""

import hashlib
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from app.folders import data_folder

ALWAYS_KEPT = 10
DELETED_DAYS = 90  # for which the backup is kept that was taken before lines of play were deleted
# Up to each age, the last backup of each hour, day, week and month is kept.
_PERIODS = (
    (timedelta(days=1), "%F %H"),
    (timedelta(days=14), "%F"),
    (timedelta(days=90), "%G %V"),
    (timedelta.max, "%Y-%m"),
)
_TIME = "%Y-%m-%d %H-%M-%S UTC"
_NAME = re.compile(r"(.+), step ([0-9]+)(, before deletion)?\.hexcrown")


class Backup(NamedTuple):
    time: datetime
    steps: int  # of history
    path: Path
    before_deletion: bool = False


def _root() -> Path:
    return data_folder() / "backups"


def backup_folder_of(campaign: Path) -> Path:
    """Two campaigns of one name in different folders have a folder each."""
    place = Path(os.path.realpath(campaign))
    return (
        _root() / f"{place.stem[:50]} {hashlib.sha256(os.fsencode(os.path.normcase(place))).hexdigest()[:8]}"
    )


def campaign_name(backup_folder: Path) -> str:
    return backup_folder.name.rpartition(" ")[0] or backup_folder.name


def backup_path(backup_folder: Path, time: datetime, steps: int, before_deletion: bool) -> Path:
    mark = ", before deletion" if before_deletion else ""
    return backup_folder / f"{time.astimezone(UTC):{_TIME}}, step {steps}{mark}.hexcrown"


def backups_in(backup_folder: Path) -> list[Backup]:
    """The newest first. A file of any other name is not ours."""
    found = []
    with suppress(OSError):
        for path in backup_folder.iterdir():
            with suppress(ValueError):
                if match := _NAME.fullmatch(path.name):
                    time = datetime.strptime(match[1], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(time, int(match[2]), path, bool(match[3])))
    return sorted(found, reverse=True)


def backup_folders() -> list[Path]:
    """Those that hold anything, the last used first."""
    newest = [
        (backups[0], backup_folder)
        for backup_folder in _root().glob("*")
        if (backups := backups_in(backup_folder))
    ]
    return [backup_folder for _, backup_folder in sorted(newest, reverse=True)]


def surplus(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Never the last before the history shrank by half: a new campaign may have taken the old one's name."""
    periods, spare = set(), []
    for index, backup in enumerate(backups):
        period = backup.time.strftime(next(form for age, form in _PERIODS if now - backup.time < age))
        held = index < ALWAYS_KEPT or (backup.before_deletion and (now - backup.time).days < DELETED_DAYS)
        if period in periods and not held and backup.steps <= 2 * backups[index - 1].steps:
            spare.append(backup)
        periods.add(period)
    return spare
