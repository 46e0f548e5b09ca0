"""The encoding that a file's byte-order mark names."""

import codecs

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def marked_encoding(data: bytes) -> str:
    """Empty unless the mark is that of UTF-16 or UTF-32."""
    return next((name for mark, name in _MARKS if data.startswith(mark)), "")
