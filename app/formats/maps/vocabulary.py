"""What the words of a foreign map mean, in English or Russian."""

import re
import tomllib
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import chain
from typing import Any, cast

from app.formats.maps.source import Ground
from resources import ROOT
from rules.hexmap.annotations import Icon
from rules.hexmap.records import Line

_WORD = re.compile(r"[A-ZА-ЯЁ]+(?![a-zа-яё])|[^\W\d_][^\W\d_A-ZА-ЯЁ]*")  # also splits camelCase


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads((ROOT / "maps" / "words.toml").read_text("utf-8"))


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text[:200])).lower().replace("ё", "е")


@cache
def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    return {
        meaning: re.compile(r"\b(?:{})(?:e?s)?\b".format("|".join(words.split()).replace("*", r"\w*")))
        for meaning, words in _tables()[table].items()
    }


@lru_cache(maxsize=4096)
def meanings(table: str, text: str) -> tuple[str, ...]:
    words = _words(text)
    return tuple(meaning for meaning, pattern in _patterns(table).items() if pattern.search(words))


def _first(table: str, *texts: str) -> str:
    return next((meaning for text in texts for meaning in meanings(table, text)), "")


@lru_cache(maxsize=4096)
def _respelt(word: str) -> str:
    """A terrain's own name with a letter missing, as in "moutain"."""
    names = [name for id in _tables()["terrains"] for name in (id, id.removesuffix("s")) if id[0] == word[0]]
    return next(iter(get_close_matches(word, names, 1, 0.9)), "") if 5 < len(word) < 12 else ""


def _land_of(text: str) -> str:
    """By the words that name land, and not those that only describe it."""
    return _first("terrains", _patterns("flags")["describing"].sub(" ", _words(text)))


def terrain_of(text: str) -> str:
    respelt = map(_respelt, _words(text).split()[:6])
    return _land_of(text) or _first("terrains", text) or _first("terrains", " ".join(respelt))


def only_terrain(text: str) -> str:
    """For the name of a layer or a tileset, which may as well list several."""
    found = meanings("terrains", text)
    return found[0] if len(found) == 1 else ""


def guess(ground: Ground) -> str:
    """The id of the terrain that the ground seems to be, or nothing."""
    fills = (id for id, names in _tables()["fills"].items() if _words(ground.name) in names)
    found = chain(map(_land_of, ground.hints), map(terrain_of, ground.hints), fills)
    return next(filter(None, found), "")


def is_name(text: str) -> bool:
    """Whether it says more than "tile_042" does."""
    return any(len(word) > 1 for word in _patterns("flags")["empty"].sub(" ", _words(text)).split())


def colour_of(name: str) -> str:
    return _first("colours", name)


def line_of(*texts: str) -> Line | None:
    return cast("Line", _first("lines", *texts)) or None


def icon_of(*texts: str) -> Icon | None:
    return cast("Icon", _first("icons", *texts)) or None


def means(flag: str, text: str) -> bool:
    return flag in meanings("flags", text)


def is_only(flag: str, text: str) -> bool:
    """Whether the text is the flag's word and little else: "display name", but not "mayor's name"."""
    *others, last = _words(text).split() or [""]
    return means(flag, last) and all(word in ("display", "place", "location", "marker") for word in others)
