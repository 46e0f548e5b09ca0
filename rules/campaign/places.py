"""Finding a place on the map by its label, its name or the words written about it. Secrets are found too."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.folding import fold
from rules.core.hexes import Hex
from rules.core.messages import Phrase, Text, msg
from rules.core.state import State, derived
from rules.hexmap.annotations import Label, Marker, Rumour
from rules.hexmap.grid import Grid
from rules.hexmap.numbering import hexes_labelled
from rules.hexmap.records import HexNote, terrain_at, terrain_name
from rules.kingdom.holdings import feature_kind
from rules.kingdom.records import City, Feature
from rules.kingdom.ruleset import KingdomRules
from rules.morale.records import Province

EXCERPT = 70  # characters


class Place(NamedTuple):
    hex: Hex
    kind: str  # named by the catalogue's `place.<kind>`
    title: Phrase
    detail: str = ""


def _spellings(title: Phrase) -> str:
    return f"{title.en}\n{title.ru}" if isinstance(title, Text) else title if isinstance(title, str) else ""


def _places(state: State) -> Iterator[Place]:
    yield from (Place(city.hex, "city", city.name) for city in state.all(City))
    for note in state.all(HexNote):
        yield Place(note.hex, "note", note.name or msg("place.note"), note.text)
    yield from (Place(marker.hex, "marker", marker.name) for marker in state.all(Marker) if marker.name)
    yield from (Place(label.hex, "label", label.text) for label in state.all(Label))
    for feature in state.all(Feature):
        yield Place(feature.hex, "feature", feature.name or feature_kind(state, feature).name)
    yield from (Place(each.hexes[0], "province", each.name) for each in state.all(Province) if each.hexes)
    yield from (Place(each.hex, "rumour", msg("place.rumour"), each.text) for each in state.all(Rumour))


@derived(HexNote, City, Marker, Label, Feature, Province, Rumour, KingdomRules)
def _index(state: State) -> list[tuple[str, str, Place]]:
    """Each place, after its folded name and all of its folded words."""
    named = ((fold(_spellings(place.title)), place) for place in _places(state))
    return [(name, f"{name}\n{fold(place.detail)}", place) for name, place in named]


def _excerpt(text: str, word: str) -> str:
    text = " ".join(text.split())
    start = text.rfind(" ", 0, max(fold(text).find(word) - EXCERPT // 4, 0)) + 1
    return "…" * (start > 0) + text[start : start + EXCERPT] + "…" * (start + EXCERPT < len(text))


def find_places(state: State, query: str, most: int = 50) -> list[Place]:
    """The hex with that label, then the places whose names have every word, then those whose notes do."""
    words = fold(query).split()
    whole = " ".join(words)

    def rank(name: str) -> tuple[bool, bool, bool]:
        return name != whole, not name.startswith(whole), not all(word in name for word in words)

    hexes = hexes_labelled(state.get(Grid), query)
    found = [(name, place) for name, text, place in _index(state) if all(word in text for word in words)]
    found.sort(key=lambda pair: rank(pair[0]))
    return [
        *(Place(hex, "hex", terrain_name(terrain_at(state, hex))) for hex in hexes),
        *(place._replace(detail=_excerpt(place.detail, "".join(words[:1]))) for _, place in found[:most]),
    ][:most]
