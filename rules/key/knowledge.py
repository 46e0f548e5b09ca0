"""What a reader knows of the key: the read-aloud part of what is found, and no link to anything else."""

from collections.abc import Iterator

from rules.core.declaration import Viewpoint
from rules.core.hexes import Hex
from rules.core.people import Person, hidden_people
from rules.core.records import Record
from rules.core.state import State, derived
from rules.hexmap.fog import fog_at
from rules.hexmap.grid import Grid
from rules.key.links import Target, hex_of, veiled
from rules.key.records import HexSite, ReadAloud


def _knows(state: State, viewpoint: Viewpoint, target: Target) -> bool:
    if target.kind == Person.kind:
        person = state.find(Person, target.key)
        is_ours = person and person.realm in viewpoint.realms
        return bool(is_ours) and target.key not in hidden_people(state, viewpoint.characters)
    hex = hex_of(state, target)
    if hex is None or isinstance(target.key, Hex):  # a hex reads as its number, which is no secret
        return hex is not None
    site = state.find(HexSite, target.key) if target.kind == HexSite.kind else None
    return bool(fog_at(state, hex)) and (site is None or viewpoint.knows(site))


def told_text(state: State, viewpoint: Viewpoint, text: str, near: Hex) -> str:
    """For any system that shows the players a text with links."""
    return veiled(state, text, near, lambda target: _knows(state, viewpoint, target))


@derived(HexSite)
def _not_secret(state: State) -> list[HexSite]:
    return [each for each in state.all(HexSite) if each.found or each.told]


def known(state: State, viewpoint: Viewpoint) -> Iterator[Record]:
    for site in viewpoint.among(_not_secret(state)):
        if fog_at(state, site.hex):
            text = told_text(state, viewpoint, site.read_aloud, site.hex)
            yield HexSite(
                site.id, site.hex, site.title, text, found=site.found, cleared=site.cleared, told=site.told
            )
    shown = state.find(ReadAloud)
    if shown and not shown.site:
        yield ReadAloud(0, shown.title, told_text(state, viewpoint, shown.text, state.get(Grid).corner))
    elif shown and (read := state.find(HexSite, shown.site)) and viewpoint.knows(read):
        yield ReadAloud(0, read.title, told_text(state, viewpoint, read.read_aloud, read.hex))
