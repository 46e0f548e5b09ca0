"""Where Hexcrown keeps its backups and its log."""

import os
from pathlib import Path


def data_folder() -> Path:
    """It need not exist yet."""
    if chosen := os.environ.get("HEXCROWN_HOME"):
        return Path(chosen).absolute()
    from platformdirs import user_data_path  # 10 ms, which the first frame need not wait for

    return user_data_path("Hexcrown", appauthor=False)
