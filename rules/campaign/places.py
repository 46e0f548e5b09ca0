"""Finding a place on the map by its label, its name or the words written about it. Secrets are found too."""

from functools import cache
from heapq import nsmallest

from rules.campaign.kinds import DECLARED, RULE_KINDS
from rules.core.declaration import Place as Place
from rules.core.folding import fold, remoteness
from rules.core.hexes import Hex
from rules.core.messages import Phrase, Text
from rules.core.records import Record
from rules.core.state import State, derived
from rules.hexmap.grid import Grid
from rules.hexmap.numbering import hexes_labelled
from rules.hexmap.records import terrain_at, terrain_name
from rules.key.entries import SIFTS
from rules.key.records import HexSite

EXCERPT = 70  # characters
FARTHEST = 4  # of `remoteness`
Indexed = tuple[str, str, Place]  # a place, after its folded name and all of its folded words
_SOUGHT = {record: kind.place for record, kind in DECLARED.items() if kind.place}


def _spellings(title: Phrase) -> str:
    return f"{title.en}\n{title.ru}" if isinstance(title, Text) else title if isinstance(title, str) else ""


def _indexed(state: State, record: Record) -> Indexed | None:
    if not (place := _SOUGHT[type(record)](state, record)):
        return None
    name = fold(_spellings(place.title))
    return name, f"{name}\n{fold(place.detail)}", place


@derived(*(kind for kind in _SOUGHT if kind is not HexSite), *RULE_KINDS)
def _others(state: State) -> list[Indexed]:
    found = (_indexed(state, each) for kind in _SOUGHT if kind is not HexSite for each in state.all(kind))
    return list(filter(None, found))


@derived(HexSite)
def _sites(state: State) -> list[tuple[HexSite, Indexed]]:
    """Apart from the rest, since they are many and a party's step must not undo the work."""
    return [(site, each) for site in state.all(HexSite) if (each := _indexed(state, site))]


def _matching(state: State, query: str, sift: str) -> list[Indexed]:
    found = [each for site, each in _sites(state) if not sift or SIFTS[sift](site)]
    found = found if sift else _others(state) + found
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
