"""A file's text, however it was packed and encoded."""

import codecs
import gzip
import re
import stat
import zlib
from pathlib import Path
from typing import NamedTuple

from app.errors import UserError, explaining_files
from app.formats.byte_order import marked_encoding
from app.formats.maps.cells import Progress
from app.formats.maps.limits import LARGEST_FILE, MEGABYTE

_DECLARED = re.compile(
    rb"\s*<\?xml[^>]*encoding=.(windows-125[0-8]|iso-8859-[1-9]|koi8-[ru]|cp866)['\"]", re.I
)


class Decoded(NamedTuple):
    text: str
    doubt: str = ""  # the encoding, if it is a guess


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


def _unicode_form(data: bytes) -> str:
    """Without a byte-order mark, the zero bytes of digits and line ends show UTF-16."""
    if marked := marked_encoding(data):
        return marked
    even, odd = (data[start:4096:2].count(0) for start in (0, 1))
    if max(even, odd) * 40 > len(data[:4096]) and min(even, odd) * 4 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _single_bytes(data: bytes, first_odd: int) -> Decoded:
    """Russian words are all high bytes, while an accented letter stands among plain ones."""
    if declared := _DECLARED.match(data[:200]):
        return Decoded(data.decode(declared[1].decode(), "replace"))
    sample = data[max(first_odd - MEGABYTE, 0) : first_odd + MEGABYTE]
    patched = sample.decode("utf-8", "replace")
    if 4 * patched.count("\ufffd") < len(re.findall(r"[^\x00-\x7f]", patched)):
        return Decoded(data.decode("utf-8", "replace"), "UTF-8")
    mixed = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", sample))
    name = "Windows-1252" if mixed > len(re.findall(rb"[\xc0-\xff]{2}", sample)) else "Windows-1251"
    return Decoded(data.decode(name, "replace"), name)


def read_text(path: Path, progress: Progress, most: int = LARGEST_FILE) -> Decoded:
    data = _unpacked(path, most, progress)
    form = _unicode_form(data)
    try:
        text, doubt = data.decode(form), ""
    except UnicodeDecodeError as error:
        if b"\0" in data[:4096] and not marked_encoding(data):
            raise UserError(
                "error.map_truncated" if error.end == len(data) else "error.map_unknown"
            ) from None
        if "end of data" in error.reason or "truncated" in error.reason:
            raise UserError("error.map_truncated") from None
        if form != "utf-8":
            raise UserError("error.map_damaged", what=form.upper()) from None
        text, doubt = _single_bytes(data.removeprefix(codecs.BOM_UTF8), error.start)
    return Decoded(text.lstrip("\ufeff").rstrip("\x1a"), doubt)
