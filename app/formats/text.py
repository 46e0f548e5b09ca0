"""Bytes as text, for every file that people write themselves."""

import math
import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_BLOCK = 4096
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WORD = re.compile(rb"(?=[A-Za-z\x80-\xff]{2})(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*+")


class Decoded(NamedTuple):
    text: str
    doubt: str = ""  # the encoding, if it is a guess


def _trimmed(text: str) -> str:
    return text.lstrip("\ufeff").rstrip("\x1a")


def decoded(data: bytes, code_pages: tuple[str, ...] = ("cp1251", "cp1252")) -> Decoded | None:
    """None if it is not text.

    The library goes by the language of a few samples, and our files are mostly English keywords. So it is
    shown only what tells the encodings apart, and is not asked about sound UTF-8, which it may misread.
    """
    if b"\0" in data[:_BLOCK]:  # the head, in whole letters: no cut may part a surrogate pair
        sample, encodings = re.sub(rb"[\xd8-\xdf]", b"a", data[: min(len(data), _BLOCK) & ~3]), _WIDE
    else:
        with suppress(UnicodeDecodeError):
            return Decoded(_trimmed(data.decode()))
        blocks = (data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
        odd = b"".join(block for block in blocks if not block.isascii())
        words = b"".join(word[0] + b" " for word in islice(_WORD.finditer(odd), 500))
        sample, encodings = 8 * words or odd, ["utf_8", *code_pages]  # a short word counts if repeated
    from charset_normalizer import from_bytes  # 45 ms, which a start need not spend

    if not (best := from_bytes(sample, cp_isolation=encodings, threshold=math.inf).best()):
        return None
    text = _trimmed(data.decode(best.encoding, "replace"))
    name = best.encoding.upper().replace("CP12", "Windows-12").replace("_", "-")
    sure = encodings is _WIDE and "\ufffd" not in text
    return None if "\0" in text[:_BLOCK] else Decoded(text, "" if sure else name)
