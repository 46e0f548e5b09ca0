"""One spelling of a text, so that every search finds it however it was typed."""

import unicodedata


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace("’", "'")
