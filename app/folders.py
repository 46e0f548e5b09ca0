"""Where Hexcrown keeps its backups and its log."""

import os
import sys
from pathlib import Path


def data_folder() -> Path:
    """It need not exist yet."""
    if chosen := os.environ.get("HEXCROWN_HOME"):
        return Path(chosen).absolute()
    variable, usual = {
        "win32": ("LOCALAPPDATA", "AppData/Local"),
        "darwin": ("XDG_DATA_HOME", "Library/Application Support"),
    }.get(sys.platform, ("XDG_DATA_HOME", ".local/share"))
    return Path(os.environ.get(variable) or Path.home() / usual).absolute() / "Hexcrown"
