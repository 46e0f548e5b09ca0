"""All that is written of a hex, in one place, and the sorts of site that the key can be narrowed to."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from rules.core.hexes import Hex
from rules.core.state import State, derived
from rules.hexmap.annotations import Marker, Rumour
from rules.hexmap.records import HexNote
from rules.key.links import Target, links_to
from rules.key.records import HexSite, sites_at, sites_by_hex
from rules.kingdom.records import City, Feature

SIFTS: dict[str, Callable[[HexSite], bool]] = {
    "any": lambda site: True,
    "danger": lambda site: site.threatens,
    "found": lambda site: site.found,
    "unfound": lambda site: not site.found,
    "hidden": lambda site: site.finding == "hidden" and not site.found,
    "feature": lambda site: bool(site.feature),
    "difficult": lambda site: site.difficult,
    "own": lambda site: not site.stocked,
}
_OTHERS = (HexNote, City, Feature, Marker, Rumour)


class KeyEntry(NamedTuple):
    hex: Hex
    note: HexNote | None
    sites: list[HexSite]
    cities: list[City]
    features: list[Feature]  # but those that its sites stand for
    markers: list[Marker]
    rumour: Rumour | None


@derived(*_OTHERS)
def _others(state: State) -> dict[Hex, list[Any]]:
    by_hex = defaultdict(list)
    record: Any
    for record in (record for kind in _OTHERS for record in state.all(kind)):
        by_hex[record.hex].append(record)
    return dict(by_hex)


def entry_of_hex(state: State, hex: Hex) -> KeyEntry:
    sites, others = sites_at(state, hex), _others(state).get(hex, [])
    titles = {site.title for site in sites}
    return KeyEntry(
        hex,
        state.find(HexNote, hex),
        sites,
        [each for each in others if isinstance(each, City)],
        [each for each in others if isinstance(each, Feature) and each.name not in titles],
        [each for each in others if isinstance(each, Marker)],
        state.find(Rumour, hex),
    )


def keyed_hexes(state: State) -> set[Hex]:
    return sites_by_hex(state).keys() | _others(state).keys()


def mentions_of_hex(state: State, entry: KeyEntry) -> list[HexSite]:
    """The links back to the hex and its city, from sites elsewhere that link to none of its sites."""
    said = {each.id for site in entry.sites for each in (site, *links_to(state, Target(site.kind, site.id)))}
    targets = (Target("hex", entry.hex), *(Target(city.kind, city.id) for city in entry.cities))
    found = {site.id: site for target in targets for site in links_to(state, target) if site.id not in said}
    return list(found.values())


def next_to_read(state: State, hex: Hex, shown: int) -> HexSite | None:
    """The found site after the one that is shown. Where none is found, the first that needs no check."""
    sites = sites_at(state, hex)
    found = [site for site in sites if site.found] or [site for site in sites if site.finding != "hidden"][:1]
    ids = [site.id for site in found]
    return next(iter(found[ids.index(shown) + 1 :] if shown in ids else found), None)
