"""A file's text, however it was packed and encoded."""

import gzip
import re
import stat
import zlib
from pathlib import Path

from app.errors import UserError, explaining_files
from app.formats.maps.limits import LARGEST_FILE, MEGABYTE
from app.formats.text import Decoded, decoded
from rules.core.progress import Progress

_DECLARED = re.compile(
    rb"\s*<\?xml[^>]*encoding=.(windows-125[0-8]|iso-8859-[1-9]|koi8-[ru]|cp866)['\"]", re.I
)


def _unpacked(path: Path, most: int, progress: Progress) -> bytes:
    too_big = UserError("error.map_too_heavy", most=most // MEGABYTE)
    with explaining_files(path):
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):  # a pipe or a device may never end
            raise (
                UserError("error.is_folder", file=str(path))
                if path.is_dir()
                else UserError("error.map_unknown")
            )
        if facts.st_size > most:
            raise too_big
        with path.open("rb") as file:
            if file.peek(2)[:2] != b"\x1f\x8b":
                return file.read(most)
            try:
                with gzip.open(file) as packed:
                    while packed.read(MEGABYTE):  # measured before any of it is kept
                        progress(file.tell(), facts.st_size)
                        if packed.tell() > most:
                            raise too_big
                    size = packed.tell()
                    packed.seek(0)
                    return packed.read(size)
            except EOFError:
                raise UserError("error.map_truncated") from None
            except (gzip.BadGzipFile, zlib.error):
                raise UserError("error.map_damaged", what="gzip") from None


def read_text(path: Path, progress: Progress, most: int = LARGEST_FILE) -> Decoded:
    data = _unpacked(path, most, progress)
    declared = _DECLARED.match(data[:200])
    if not (found := decoded(data, (declared[1].decode(),)) if declared else decoded(data)):
        raise UserError("error.map_unknown")
    if found.doubt and found.text.endswith("\ufffd"):
        raise UserError("error.map_truncated")
    return Decoded(found.text) if declared else found
