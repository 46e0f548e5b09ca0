"""One spelling of a text, so that every search finds it however it was typed."""

import unicodedata


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace("’", "'")


def remoteness(query: str, *names: str) -> int:
    """What every search sorts its finds by. Of several names, such as one in each language, the best counts.

    0 is the very name, 1 its beginning, 2 the beginnings of its words, 3 parts of it, and 4 anything else.
    """
    words = fold(query).split()
    whole = " ".join(words)

    def of(name: str) -> int:
        begun = all(f" {word}" in f" {name}" for word in words)
        inside = all(word in name for word in words)
        return (name.rstrip("…") == whole, name.startswith(whole), begun, inside, True).index(True)

    return min((of(" ".join(fold(name).split())) for name in names), default=4)
