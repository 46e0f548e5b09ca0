"""Links in the key's texts.

The GM types a name: `[[The old mill]]`, `[[07.04]]`, `[[The old mill @07.04|the mill]]`. What is stored is an
address, `[[site:12]]`, so a link outlasts its target's name. A name that fits nothing is kept as typed.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.folding import fold
from rules.core.hexes import Hex
from rules.core.messages import Argument, Phrase, Text, msg
from rules.core.people import Person
from rules.core.state import State, derived
from rules.hexmap.grid import Grid
from rules.hexmap.numbering import hexes_labelled
from rules.hexmap.records import HexNote
from rules.key.records import HexSite
from rules.kingdom.records import City

LINK = re.compile(r"\[\[([^\[\]|\n]{1,120})(?:\|([^\[\]\n]{0,200}))?\]\]")
UNKNOWN = "…"  # what the players read in place of a target that they do not know
_ADDRESS = re.compile(r"(site|city|person):([0-9]{1,9})|hex:(-?[0-9]{1,9}),(-?[0-9]{1,9})")
_LINKED: dict[str, type[HexSite | City | Person]] = {each.kind: each for each in (HexSite, City, Person)}


class Target(NamedTuple):
    kind: str  # "hex", or a record's kind
    key: int | Hex

    @property
    def address(self) -> str:
        return f"hex:{self.key.q},{self.key.r}" if isinstance(self.key, Hex) else f"{self.kind}:{self.key}"

    @property
    def link(self) -> str:
        return f"[[{self.address}]]"


def addressed(address: str) -> Target | None:
    if not (match := _ADDRESS.fullmatch(address)):
        return None
    kind, number, q, r = match.groups()
    return Target(kind, int(number)) if kind else Target("hex", Hex(int(q), int(r)))


def _record(state: State, target: Target) -> HexSite | City | Person | None:
    record: HexSite | City | Person | None = state.find(_LINKED[target.kind], target.key)
    return record


def _name(record: HexSite | City | Person) -> Phrase:
    return record.title if isinstance(record, HexSite) else record.name


def name_of(state: State, target: Target) -> Argument | None:
    """None if it is no longer there."""
    if isinstance(target.key, Hex):
        return target.key if target.key in state.get(Grid) else None
    record = _record(state, target)
    return _name(record) if record else None


def hex_of(state: State, target: Target) -> Hex | None:
    if isinstance(target.key, Hex):
        return target.key if target.key in state.get(Grid) else None
    record = _record(state, target)
    return record.hex if isinstance(record, HexSite | City) else None


def _spelling(name: str) -> str:
    return " ".join(fold(name).split())


@derived(HexSite, City, Person, HexNote)
def _by_name(state: State) -> dict[str, list[tuple[Target, Hex | None]]]:
    named: defaultdict[str, list[tuple[Target, Hex | None]]] = defaultdict(list)
    for kind in _LINKED.values():
        record: HexSite | City | Person
        for record in state.all(kind):
            name = _name(record)
            for form in {name.en, name.ru} if isinstance(name, Text) else [name]:
                if isinstance(form, str):
                    place = None if isinstance(record, Person) else record.hex
                    named[_spelling(form)].append((Target(kind.kind, record.id), place))
    for note in state.all(HexNote):
        if note.name:
            named[_spelling(note.name)].append((Target("hex", note.hex), note.hex))
    return dict(named)


def target_of(state: State, words: str, near: Hex) -> Target | None:
    """What an address, a name or a hex's number stands for. Of namesakes, the nearest is meant."""
    if target := addressed(words.strip()):
        return target
    grid, (name, _, label) = state.get(Grid), words.rpartition("@")
    found = _by_name(state).get(_spelling(words), [])
    if not found and (places := hexes_labelled(grid, label)):
        if not name.strip():
            return Target("hex", places[0])
        found = [each for each in _by_name(state).get(_spelling(name), []) if each[1] == places[0]]
    if not found:
        return None
    return min(found, key=lambda each: (each[1] is None, near.distance(each[1] or near)))[0]


def _written(words: str, label: str | None) -> str:
    return f"[[{words}|{label}]]" if label else f"[[{words}]]"


def bound(state: State, text: str, near: Hex) -> str:
    """The text as it is stored."""

    def bind(match: re.Match[str]) -> str:
        target = target_of(state, match[1], near)
        return _written(target.address, match[2]) if target else match[0]

    return LINK.sub(bind, text)


def with_bound_links(state: State, site: HexSite) -> HexSite:
    read_aloud, gm_text = (bound(state, text, site.hex) for text in (site.read_aloud, site.gm_text))
    return replace(site, read_aloud=read_aloud, gm_text=gm_text)


def has_loose_links(site: HexSite) -> bool:
    texts = (text for text in (site.read_aloud, site.gm_text) if "[[" in text)
    return any(not _ADDRESS.fullmatch(match[1]) for text in texts for match in LINK.finditer(text))


def typed_link(state: State, target: Target, near: Hex, say: Callable[[Argument], str]) -> str:
    """The shortest words that stand for the target in a text about the hex `near`."""
    name, place = name_of(state, target), hex_of(state, target)
    forms = [] if name is None else [say(name), f"{say(name)} @{say(place)}" if place else ""]
    fit = (form for form in forms if LINK.fullmatch(f"[[{form}]]") and "|" not in form)
    return next((form for form in fit if target_of(state, form, near) == target), target.address)


def as_typed(state: State, text: str, near: Hex, say: Callable[[Argument], str]) -> str:
    """The text as the GM edits it, with today's names. `bound` gives the stored text back."""

    def unbind(match: re.Match[str]) -> str:
        target = addressed(match[1])
        return _written(typed_link(state, target, near, say), match[2]) if target else match[0]

    return LINK.sub(unbind, text)


def read_link(state: State, words: str, label: str | None, near: Hex) -> tuple[Target | None, Argument]:
    """Where a link leads, if anywhere, and what it says."""
    target = target_of(state, words, near)
    name = name_of(state, target) if target else None
    if name is None:
        return None, label or (msg("key.gone") if target else words)
    return target, label or name


def in_words(state: State, text: str, near: Hex, say: Callable[[Argument], str]) -> str:
    """The text with names in place of its links."""
    return LINK.sub(lambda match: say(read_link(state, match[1], match[2], near)[1]), text)


def veiled(state: State, text: str, near: Hex, is_known: Callable[[Target], bool]) -> str:
    """A link to anything unknown leaves only the GM's own words for it, if there are any."""

    def veil(match: re.Match[str]) -> str:
        target = target_of(state, match[1], near)
        return _written(target.address, match[2]) if target and is_known(target) else match[2] or UNKNOWN

    return LINK.sub(veil, text)


def targets_in(state: State, site: HexSite) -> Iterator[Target]:
    for text in (site.read_aloud, site.gm_text):
        for match in LINK.finditer(text) if "[[" in text else ():
            if target := target_of(state, match[1], site.hex):
                yield target


@derived(HexSite, City, Person, HexNote, Grid)
def _mentions(state: State) -> dict[Target, list[HexSite]]:
    mentions = defaultdict(list)
    for site in state.all(HexSite):
        for target in dict.fromkeys(targets_in(state, site)):
            mentions[target].append(site)
    return dict(mentions)


def links_to(state: State, target: Target) -> list[HexSite]:
    """The links back: the sites whose texts name it."""
    return _mentions(state).get(target, [])
