"""Writing a file so that a failure leaves the old one as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.errors import explaining_files


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file to write, which takes the place of `path` if all goes well."""
    scratch = path.with_name(f".hexcrown-{os.getpid()}.part")
    with explaining_files(path):
        try:
            scratch.write_bytes(b"")
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
