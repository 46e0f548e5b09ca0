"""Writing, finding and clearing sites."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.actions import Action, attempt
from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Message, msg
from rules.core.records import find_row
from rules.core.refusals import ImpossibleError, require_between, require_row, tidy_name, tidy_note
from rules.core.state import State
from rules.hexmap.edits import set_mark
from rules.hexmap.fog import fog_at
from rules.hexmap.grid import require_on_map
from rules.hexmap.records import marked, owner_of
from rules.hexmap.sites import HIGHEST_DC, TOWN
from rules.key.links import bound, has_loose_links, with_bound_links
from rules.key.records import MOST_SITES, HexSite, ReadAloud, dangers_at
from rules.kingdom.cities import FoundCity, likely_water
from rules.kingdom.holdings import building
from rules.kingdom.records import Feature
from rules.kingdom.ruleset import figures

TOPIC = "key"


def carried_building(state: State, feature: str, wanted: str) -> str:
    """T15. The building that goes with a feature, which must be one of the campaign's."""
    if feature in ("", TOWN) or require_row(figures(state).features, feature).building_percent is None:
        return ""
    return building(state, wanted).id


def can_carry(state: State, feature: str, stands: str) -> bool:
    """House rules may have taken the feature or its building away."""
    rules = figures(state)
    row = find_row(rules.features, feature)
    return bool(row and (row.building_percent is None or find_row(rules.cities.buildings, stands)))


def _place(draft: Draft, site: HexSite) -> int:
    if site.feature == TOWN:
        ruling, founding = draft.ruling, FoundCity(0, site.hex, site.title, likely_water(draft, site.hex))
        founded = attempt(draft, founding)
        draft.ruling = ruling
        return site.id * founded
    if not can_carry(draft, site.feature, site.building):
        return 0
    stands = carried_building(draft, site.feature, site.building)
    return draft.put(Feature(draft.new_id(Feature), site.hex, site.feature, site.title, stands)).id


def feature_of(state: State, site: HexSite) -> Feature | None:
    """The one that it has put on the map."""
    feature = state.find(Feature, site.placed) if site.feature != TOWN else None
    return feature if feature and feature.hex == site.hex else None


def settle_feature(draft: Draft, site: HexSite, old: HexSite | None) -> HexSite:
    """T15. Store the site, with its feature on the map just while it is found. A town, once there, stays."""
    carries = (site.feature, site.building, site.hex)
    is_same = old and site.found and carries == (old.feature, old.building, old.hex)
    placed = old.placed if old and is_same else 0
    if feature := old and feature_of(draft, old):
        is_renamed = old and old.title != site.title
        draft.keep(replace(feature, name=site.title) if is_renamed else feature, is_same)
    if site.found and site.feature and not placed:
        placed = _place(draft, site)
    return draft.put(replace(site, placed=placed))


def settle_marks(draft: Draft, hexes: Iterable[Hex]) -> None:
    """T9: an explored hex is cleared when its last danger is. A realm's own land stays cleared."""
    for hex in sorted(hexes):
        if not dangers_at(draft, hex):
            if marked(draft, hex, "explored"):
                set_mark(draft, [hex], "cleared", present=True)
        elif not owner_of(draft, hex):
            set_mark(draft, [hex], "cleared", present=False)


def _log(draft: Draft, site: HexSite, key: str, is_news: bool = False) -> None:
    line = msg(key, what=site.title, hex=site.hex, kind=site.kind, key=site.id)
    draft.log(0, line, site.hex, secret=not (is_news and site.found and fog_at(draft, site.hex)))


def _store(draft: Draft, site: HexSite, unsettled: set[Hex]) -> HexSite:
    """`unsettled` gains the hexes that a danger has come to or left."""
    old = draft.find(HexSite, site.id)
    site = settle_feature(draft, replace(site, told=()) if site.found else site, old)
    if site.found != bool(old and old.found):
        _log(draft, site, "journal.site_found" if site.found else "journal.site_hidden", is_news=site.found)
    if site.cleared != bool(old and old.cleared):
        _log(draft, site, "journal.site_cleared" if site.cleared else "journal.site_uncleared", site.cleared)
    before, after = ({each.hex} if each and each.threatens else set() for each in (old, site))
    unsettled |= before ^ after
    return site


def store_site(draft: Draft, site: HexSite) -> HexSite:
    """With all that follows from what has changed in it."""
    site = _store(draft, site, unsettled := set[Hex]())
    settle_marks(draft, unsettled)
    return site


def find_site(draft: Draft, site: HexSite) -> HexSite:
    """T10. Lift the hex's fog first, or the line that tells of it is the GM's alone."""
    return store_site(draft, replace(draft.get(HexSite, site.id), found=True))


def delete_site(draft: Draft, site: HexSite) -> None:
    if feature := feature_of(draft, site):
        draft.delete(feature)
    draft.delete(site)
    settle_marks(draft, [site.hex] * site.threatens)


def require_room(state: State) -> None:
    if len(state.table(HexSite).records) > MOST_SITES:
        raise ImpossibleError("refusal.many_sites", most=MOST_SITES)


def tidy_site(state: State, site: HexSite) -> HexSite:
    require_on_map(state, site.hex)
    old = state.find(HexSite, site.id)
    is_kept = old and (old.feature, old.building) == (site.feature, site.building)
    return replace(
        site,
        title=tidy_name(site.title),
        read_aloud=tidy_note(site.read_aloud),
        gm_text=tidy_note(site.gm_text),
        skill=tidy_name(site.skill, optional=True),
        dc=require_between(site.dc, 1, HIGHEST_DC),
        building=site.building if is_kept else carried_building(state, site.feature, site.building),
        told=tidy_audience(not site.found, site.told).people,
        placed=old.placed if old else 0,
        stocked=bool(old and old.stocked),
        origin=old.origin if old else 0,
    )


def write_sites(draft: Draft, sites: Iterable[HexSite]) -> list[HexSite]:
    """Add those whose id is 0 and change the rest. Gives those that differ, which are now the GM's own."""
    tidied = [(tidy_site(draft, site), draft.get(HexSite, site.id) if site.id else None) for site in sites]
    relinked = [(with_bound_links(draft, site) if old else site, old) for site, old in tidied]
    unsettled: set[Hex] = set()
    written = [
        _store(draft, replace(site, id=site.id or draft.new_id(HexSite), stocked=False), unsettled)
        for site, old in relinked
        if site != old
    ]
    require_room(draft)
    settle_marks(draft, unsettled)
    loose = filter(has_loose_links, draft.all(HexSite) if written else ())
    for site in [with_bound_links(draft, each) for each in loose]:
        tidy_note(site.read_aloud), tidy_note(site.gm_text)  # an address may be longer than its name
        draft.put(site)
    return written


class WriteSite(Action, frozen=True):
    """Add a site whose id is 0, or else change or move the one with its id. Links may be names."""

    topic = TOPIC
    site: HexSite

    def apply(self, draft: Draft) -> None:
        for site in write_sites(draft, [self.site]):
            _log(draft, site, "journal.site_written")


class WriteSites(Action, frozen=True):
    """The same for many, whose links may name one another."""

    topic = TOPIC
    sites: tuple[HexSite, ...]

    def apply(self, draft: Draft) -> None:
        if written := write_sites(draft, self.sites):
            draft.log(0, msg("journal.sites_written", n=len(written)))


class RemoveSite(Action, frozen=True):
    topic = TOPIC
    site: int

    def apply(self, draft: Draft) -> None:
        site = draft.get(HexSite, self.site)
        delete_site(draft, site)
        _log(draft, site, "journal.site_removed")


class FindSite(Action, frozen=True):
    """T10, by the GM's word."""

    topic = TOPIC
    site: int
    found: bool = True

    def title(self, state: State) -> Message:
        return self.name() if self.found else msg("key.unfind")

    def apply(self, draft: Draft) -> None:
        store_site(draft, replace(draft.get(HexSite, self.site), found=self.found))


class ClearSite(Action, frozen=True):
    """T15. What is cleared has been found."""

    topic = TOPIC
    site: int
    cleared: bool = True

    def title(self, state: State) -> Message:
        return self.name() if self.cleared else msg("key.unclear")

    def apply(self, draft: Draft) -> None:
        site = draft.get(HexSite, self.site)
        store_site(draft, replace(site, cleared=self.cleared, found=site.found or self.cleared))


class ShowSite(Action, frozen=True):
    """Put its read-aloud part in the players' window, which finds it. Site 0 takes the text down."""

    topic = TOPIC
    site: int

    def apply(self, draft: Draft) -> None:
        if self.site:
            find_site(draft, draft.get(HexSite, self.site))
        draft.keep(ReadAloud(self.site), self.site)


class ShowWords(Action, frozen=True):
    """The same for words that belong to no site, such as an encounter's."""

    topic = TOPIC
    hex: Hex
    heading: str
    text: str

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        draft.put(ReadAloud(0, tidy_name(self.heading), bound(draft, tidy_note(self.text), self.hex)))
