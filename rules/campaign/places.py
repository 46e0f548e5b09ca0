"""Finding a place on the map by its label, its name or the words written about it. Secrets are found too."""

from functools import cache, lru_cache
from heapq import nsmallest
from itertools import compress

from rules.campaign.kinds import DECLARED, RULE_KINDS
from rules.core.declaration import Place as Place
from rules.core.folding import fold, remoteness
from rules.core.hexes import Hex
from rules.core.messages import Phrase, Text
from rules.core.state import State, derived
from rules.hexmap.grid import Grid
from rules.hexmap.numbering import hexes_labelled
from rules.hexmap.records import terrain_at, terrain_name
from rules.key.entries import SIFTS
from rules.key.links import LINK
from rules.key.records import MOST_SITES, HexSite

EXCERPT = 70  # characters
FARTHEST = 4  # of `remoteness`
Indexed = tuple[str, str, Place]  # a place, after its folded name and all of its folded words
_SOUGHT = {record: kind.place for record, kind in DECLARED.items() if kind.place}


def _spellings(title: Phrase) -> str:
    return f"{title.en}\n{title.ru}" if isinstance(title, Text) else title if isinstance(title, str) else ""


def _indexed(place: Place) -> Indexed:
    name = fold(_spellings(place.title))
    return name, f"{name}\n{fold(place.detail)}", place


@derived(*_SOUGHT, *RULE_KINDS)
def _others(state: State) -> list[Indexed]:
    found = (place(state, record) for kind, place in _SOUGHT.items() for record in state.all(kind))
    return [_indexed(place) for place in found if place]


@lru_cache(maxsize=MOST_SITES)
def _site(hex: Hex, title: str, read_aloud: str, gm_text: str) -> Indexed:
    words = LINK.sub(lambda link: link[2] or "→", f"{read_aloud}\n{gm_text}")
    return _indexed(Place(hex, "site", title, words))


@derived(HexSite)
def _sites(state: State) -> list[Indexed]:
    """Apart from the rest, since they are many: a change to one must not undo the work on all."""
    return [_site(site.hex, site.title, site.read_aloud, site.gm_text) for site in state.all(HexSite)]


def _matching(state: State, query: str, sift: str) -> list[Indexed]:
    sites = _sites(state)
    found = list(compress(sites, map(SIFTS[sift], state.all(HexSite)))) if sift else _others(state) + sites
    for word in fold(query).split():
        found = [each for each in found if word in each[1]]
    return found


@derived(HexSite, *_SOUGHT, *RULE_KINDS)
def hexes_matching(state: State, query: str, sift: str = "") -> frozenset[Hex]:
    return frozenset(place.hex for *_, place in _matching(state, query, sift))


def _excerpt(text: str, word: str) -> str:
    text = " ".join(text.split())
    start = text.rfind(" ", 0, max(fold(text).find(word) - EXCERPT // 4, 0)) + 1
    return "…" * (start > 0) + text[start : start + EXCERPT] + "…" * (start + EXCERPT < len(text))


def find_places(state: State, query: str, most: int = 50, sift: str = "") -> list[Place]:
    """The hex with that label, then the places whose names have every word, then those whose notes do.

    With one of the `SIFTS`, only such sites are looked at.
    """
    words = fold(query).split()
    hexes = hexes_labelled(state.get(Grid), query)

    @cache
    def nearness(name: str) -> int:
        return remoteness(query, *name.split("\n")) if all(word in name for word in words) else FARTHEST

    found = nsmallest(most, _matching(state, query, sift), lambda each: (nearness(each[0]), each[2].rank))
    return [
        *(Place(hex, "hex", terrain_name(terrain_at(state, hex))) for hex in hexes),
        *(place._replace(detail=_excerpt(place.detail, "".join(words[:1]))) for *_, place in found),
    ][:most]
