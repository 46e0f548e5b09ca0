"""Finding a place on the map by its label, its name or the words written about it. Secrets are found too."""

from rules.campaign.kinds import DECLARED, RULE_KINDS
from rules.core.declaration import Place as Place
from rules.core.folding import fold, remoteness
from rules.core.messages import Phrase, Text
from rules.core.state import State, derived
from rules.hexmap.grid import Grid
from rules.hexmap.numbering import hexes_labelled
from rules.hexmap.records import terrain_at, terrain_name

EXCERPT = 70  # characters
_SOUGHT = {record: kind.place for record, kind in DECLARED.items() if kind.place}


def _spellings(title: Phrase) -> str:
    return f"{title.en}\n{title.ru}" if isinstance(title, Text) else title if isinstance(title, str) else ""


@derived(*_SOUGHT, *RULE_KINDS)
def _index(state: State) -> list[tuple[str, str, Place]]:
    """Each place, after its folded name and all of its folded words."""
    found = (place(state, record) for kind, place in _SOUGHT.items() for record in state.all(kind))
    places = sorted(filter(None, found), key=lambda place: place.rank)
    named = ((fold(_spellings(place.title)), place) for place in places)
    return [(name, f"{name}\n{fold(place.detail)}", place) for name, place in named]


def _excerpt(text: str, word: str) -> str:
    text = " ".join(text.split())
    start = text.rfind(" ", 0, max(fold(text).find(word) - EXCERPT // 4, 0)) + 1
    return "…" * (start > 0) + text[start : start + EXCERPT] + "…" * (start + EXCERPT < len(text))


def find_places(state: State, query: str, most: int = 50) -> list[Place]:
    """The hex with that label, then the places whose names have every word, then those whose notes do."""
    words = fold(query).split()
    hexes = hexes_labelled(state.get(Grid), query)
    found = [(name, place) for name, text, place in _index(state) if all(word in text for word in words)]
    found.sort(key=lambda pair: remoteness(query, *pair[0].split("\n")))
    return [
        *(Place(hex, "hex", terrain_name(terrain_at(state, hex))) for hex in hexes),
        *(place._replace(detail=_excerpt(place.detail, "".join(words[:1]))) for _, place in found[:most]),
    ][:most]
