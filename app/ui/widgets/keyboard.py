"""The same keys on the Latin and the Russian layout."""

_LATIN_KEYS, _RUSSIAN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`", "йцукенгшщзхъфывапролджэячсмитьбюё"
LATIN = dict(zip(_RUSSIAN_KEYS.upper(), _LATIN_KEYS.upper(), strict=True))


def on_other_layout(text: str) -> str:
    """What the same keys would have typed."""
    return text.lower().translate(str.maketrans(_LATIN_KEYS + _RUSSIAN_KEYS, _RUSSIAN_KEYS + _LATIN_KEYS))
