"""T14, T15: filling the land with sites from the tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Message, msg
from rules.core.progress import Progress, unwatched
from rules.core.questions import Roll
from rules.core.refusals import ImpossibleError, require_between, tidy_name
from rules.core.state import State
from rules.hexmap.annotations import Marker
from rules.hexmap.grid import require_on_map
from rules.hexmap.layers import window
from rules.hexmap.records import HexNote, TerrainLayer, marked, owner_of, terrain_at, terrains_by_code
from rules.hexmap.regions import Region, require_some
from rules.hexmap.sites import TOWN
from rules.key.links import Target, links_to, with_bound_links
from rules.key.pointers import BACK_WORDS, Surroundings, is_land, rings, site_link
from rules.key.records import MOST_SITES, STOCKED, HexSite, RollTable, Stocked, TableEntry
from rules.key.rolling import Die, Filling, Rolls, app_die, as_title, one_of, pointed, seeded_die, tables_for
from rules.key.ruleset import KeyRules
from rules.key.sites import TOPIC, can_carry, require_room, settle_marks
from rules.key.tables import add_tables
from rules.kingdom.records import City, Feature

LAIR_REACH = 2  # hexes


def has_stocking_tables(state: State) -> bool:
    return any(table.use in STOCKED for table in state.all(RollTable))


def _is_untouched(site: HexSite) -> bool:
    return site.stocked and not (site.found or site.cleared or site.told)


def may_roll_again(state: State, site: HexSite) -> bool:
    """Neither the GM nor the players have made anything of it, nor of a site that links to it."""
    return _is_untouched(site) and all(map(_is_untouched, links_to(state, Target(site.kind, site.id))))


def _written_hexes(state: State) -> set[Hex]:
    """Those in which the GM has put something, or the players have found something."""
    things: list[HexNote | Marker | Feature | City | HexSite] = [
        *state.all(HexNote),
        *state.all(Marker),
        *state.all(Feature),
        *state.all(City),
        *(site for site in state.all(HexSite) if not _is_untouched(site)),
    ]
    return {each.hex for each in things}


def _is_safe(state: State, hex: Hex) -> bool:
    return bool(owner_of(state, hex)) or marked(state, hex, "cleared")


def _faces(state: State) -> list[Stocked]:
    """What each face of the die gives, up to those that give nothing."""
    rules = state.get(KeyRules)
    return [result for result in STOCKED for _ in range(getattr(rules, result))]


def _land(state: State, region: Region) -> list[Hex]:
    codes = [code for code, terrain in terrains_by_code(state).items() if is_land(terrain)]
    rs, qs = (np.isin(window(state, TerrainLayer, region.low, region.high), codes) & region.mask).nonzero()
    return list(map(Hex, (qs + region.low.q).tolist(), (rs + region.low.r).tolist()))


def take_away(draft: Draft, sites: Sequence[HexSite]) -> list[Hex]:
    """With the sites that they placed. A link to one is left as its hex. Gives the hexes of the dangers."""
    gone = {site.id: site for site in sites}
    for site in draft.all(HexSite) if gone else ():
        if site.origin in gone and may_roll_again(draft, site):
            gone[site.id] = site
    mentions = [
        (other.id, site) for site in gone.values() for other in links_to(draft, Target(site.kind, site.id))
    ]
    for number, site in mentions:
        other, old, new = draft.get(HexSite, number), site_link(site), Target("hex", site.hex).link
        draft.put(
            replace(
                other, read_aloud=other.read_aloud.replace(old, new), gm_text=other.gm_text.replace(old, new)
            )
        )
    for site in gone.values():
        draft.delete(site)
    return [site.hex for site in gone.values() if site.danger]


class _Stocker:
    """It deals each table's entries like cards, so that one comes again only when the rest have been used."""

    def __init__(self, draft: Draft, die: Die) -> None:
        self._draft, self._die = draft, die
        self._written = _written_hexes(draft)
        self._dealt: Counter[tuple[int, int]] = Counter()
        self.sites: dict[int, HexSite] = {}

    def _deal(
        self, cards: Iterable[tuple[RollTable, int, TableEntry]]
    ) -> tuple[RollTable, TableEntry] | None:
        dealt = self._dealt
        counted = [
            (*divmod(dealt[table.id, at], entry.weight), table, at, entry) for table, at, entry in cards
        ]
        if not counted:
            return None
        least = min(card[0] for card in counted)
        left = [
            (entry.weight - used, table, at, entry)
            for rounds, used, table, at, entry in counted
            if rounds == least
        ]
        face = self._die(sum(card[0] for card in left))
        for copies, table, at, entry in left:
            if (face := face - copies) <= 0:
                dealt[table.id, at] += 1
                return table, entry
        raise AssertionError("the die has as many faces as there are cards")

    def stock(self, hex: Hex, result: Stocked) -> bool:
        """No danger is put on land that is cleared or claimed."""
        is_safe, tables = _is_safe(self._draft, hex), tables_for(self._draft, result, hex)
        cards = ((table, at, entry) for table in tables for at, entry in enumerate(table.entries))
        if not (card := self._deal(each for each in cards if not (is_safe and each[2].danger))):
            return False
        self._chain = [self._blank(hex)]  # the site being rolled, after those whose entries place it
        self._filling = Filling(self._draft, self._die, partial(self._place, result == "hunting"))
        self._keep(self._filling.fill(*card), difficult=result == "difficult")
        return True

    def _blank(self, hex: Hex, origin: int = 0) -> HexSite:
        return HexSite(self._draft.new_id(HexSite), hex, "", stocked=True, origin=origin)

    def _place(self, is_lair: bool, table: RollTable, rolls: Rolls) -> str:
        draft, origin = self._draft, self._chain[-1]
        near = (hex for ring in rings(origin.hex, LAIR_REACH) for hex in ring if hex not in self._written)
        free = [hex for hex in near if is_land(terrain_at(draft, hex)) and not _is_safe(draft, hex)]
        alike = [hex for hex in free if terrain_at(draft, hex) == terrain_at(draft, origin.hex)]
        self._chain.append(self._blank(one_of(self._die, alike or free or [origin.hex]), origin.id))
        entry = self._filling.roll(table, rolls)
        return site_link(self._keep(replace(entry, danger=entry.danger or is_lair)))

    def _keep(self, entry: TableEntry, difficult: bool = False) -> HexSite:
        blank = self._chain.pop()
        carries = entry.feature == TOWN or can_carry(self._draft, entry.feature, entry.building)
        self.sites[blank.id] = replace(
            blank,
            title=as_title(entry.title),
            read_aloud=entry.read_aloud,
            gm_text=entry.gm_text,
            finding=entry.finding,
            skill=entry.skill,
            dc=entry.dc,
            danger=entry.danger and not _is_safe(self._draft, blank.hex),
            difficult=difficult,
            feature=entry.feature * carries,
            building=entry.building * carries,
        )
        return self.sites[blank.id]

    def finish(self, progress: Progress = unwatched) -> None:
        """Pointers are chosen once every site is on the map."""
        draft = self._draft
        for site in self.sites.values():
            draft.put(site)
        require_room(draft)
        around, finished = Surroundings(draft), []
        for done, site in enumerate(self.sites.values()):
            progress(done, len(self.sites))
            chosen = dict.fromkeys(BACK_WORDS, site_link(self.sites[site.origin])) if site.origin else {}
            read, own = (
                pointed(text, around, site.hex, self._die, chosen) for text in (site.read_aloud, site.gm_text)
            )
            finished.append(with_bound_links(draft, replace(site, read_aloud=read, gm_text=own)))
        for site in finished:
            draft.put(site)


def _require_tables(draft: Draft, tables: Iterable[RollTable]) -> None:
    add_tables(draft, tables)
    if not has_stocking_tables(draft):
        raise ImpossibleError("refusal.no_stocking_tables")


def _die(draft: Draft, seed: str) -> Die:
    return seeded_die(tidy_name(seed, optional=True)) if seed else app_die(draft)


class StockHexes(Action, frozen=True):
    """T14. A hex in which the GM has put anything is left alone. With no seed, the dice are the table's."""

    topic = TOPIC
    region: Region
    seed: str = ""
    density: int = 100  # the percentage of the hexes that are rolled for
    again: bool = False  # sites that are still as they were rolled give way
    tables: tuple[RollTable, ...] = ()  # added first, if the campaign lacks them
    progress: Progress = unwatched

    def apply(self, draft: Draft) -> None:
        region, die = require_some(draft, self.region), _die(draft, self.seed)
        require_between(self.density, 1, 100)
        _require_tables(draft, self.tables)
        written, faces = _written_hexes(draft), _faces(draft)
        sides = max(len(faces) + draft.get(KeyRules).nothing, 1)
        old = [
            site
            for site in draft.all(HexSite)
            if self.again and site.hex in region and site.hex not in written
        ]
        eased = take_away(draft, [site for site in old if may_roll_again(draft, site)])
        taken = written | {site.hex for site in draft.all(HexSite)}
        hexes = [hex for hex in _land(draft, region) if hex not in taken]
        if len(draft.all(HexSite)) + len(hexes) * len(faces) * self.density // (100 * sides) > MOST_SITES:
            raise ImpossibleError("refusal.too_dense", most=MOST_SITES)
        stocker, is_alone = _Stocker(draft, die), len(hexes) == 1 and not self.seed and sides > 1
        for done, hex in enumerate(hexes):
            self.progress(done, len(hexes))
            if self.density == 100 or die(100) <= self.density:
                face = draft.roll(Roll(msg("key.stocking_die", hex=hex), sides)) if is_alone else die(sides)
                if face <= len(faces):
                    stocker.stock(hex, faces[face - 1])
        stocker.finish(self.progress)
        settle_marks(draft, eased)
        draft.log(0, msg("journal.stocked", n=len(stocker.sites)))


class RollSite(Action, frozen=True):
    """One more site for a hex, or one in the place of `site`. The die's faces of nothing are left out."""

    topic = TOPIC
    hex: Hex
    site: int = 0
    tables: tuple[RollTable, ...] = ()

    def title(self, state: State) -> Message:
        return msg("key.roll_again") if self.site else self.name()

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        _require_tables(draft, self.tables)
        old = [draft.get(HexSite, self.site)] if self.site else []
        if old and not may_roll_again(draft, old[0]):
            raise ImpossibleError("refusal.own_site", name=old[0].title)
        eased, die = take_away(draft, old), app_die(draft)
        stocker, results = _Stocker(draft, die), _faces(draft)
        while results and not stocker.stock(self.hex, result := one_of(die, results)):
            results = [each for each in results if each != result]
        if not results:
            raise ImpossibleError("refusal.no_table_here", hex=self.hex)
        stocker.finish()
        settle_marks(draft, eased)
        site = stocker.sites[min(stocker.sites)]
        draft.log(0, msg("journal.site_written", what=site.title, hex=site.hex), site.hex)
