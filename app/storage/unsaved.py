"""Text that was typed for a campaign and is not in its file.

It is kept in Hexcrown's own folder, since the campaign's may be the very one that cannot be written.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from app.errors import UserError
from app.folders import data_folder
from app.output import replacing
from app.storage.backup_folders import backup_folder_of


class Unsaved(msgspec.Struct, frozen=True):
    title: str  # of the form
    text: str  # what was typed, for reading and copying
    values: dict[str, Any]  # all that the form needs to take it up again


def unsaved_path(campaign: Path) -> Path:
    return data_folder() / "unsaved" / f"{backup_folder_of(campaign).name}.json"


def read_unsaved(path: Path) -> dict[str, Unsaved]:
    """By the form and its subject. A file that is missing or spoilt holds nothing."""
    with suppress(OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Unsaved])
    return {}


def write_unsaved(path: Path, texts: dict[str, Unsaved]) -> bool:
    with suppress(OSError, UnicodeError, UserError):
        if texts:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch:
                scratch.write_bytes(msgspec.json.encode(texts))
        else:
            path.unlink(missing_ok=True)
        return True
    return False
