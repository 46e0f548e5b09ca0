"""What the key stores, and how to read it."""

from collections import defaultdict
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from rules.core.hexes import Hex
from rules.core.messages import Phrase
from rules.core.records import Count, Data, Numbered, Record
from rules.core.state import State, derived
from rules.hexmap.regions import Region
from rules.hexmap.sites import USUAL_DC, Difficulty, Discovery
from rules.hexmap.sites import HexSite as HexSite

MOST_SITES = 100_000
MOST_TABLES = 1000
MOST_REGIONS = 5000
MOST_ENTRIES = 2000  # of one table
HEAVIEST = 1000

Stocked: TypeAlias = Literal["difficult", "feature", "hunting", "resource", "secret"]  # T14's results
STOCKED: tuple[Stocked, ...] = get_args(Stocked)
Purpose: TypeAlias = Literal["", "encounter", Stocked]  # a table with none is only called by others
PURPOSES: tuple[Purpose, ...] = ("encounter", *STOCKED, "")


class TableEntry(Data, frozen=True, omit_defaults=True):
    """Its texts may hold calls in braces. The fields after the weight are those of the site that it gives."""

    title: str
    read_aloud: str = ""
    gm_text: str = ""
    weight: Annotated[int, Meta(ge=1, le=HEAVIEST)] = 1
    finding: Discovery = "standard"
    skill: str = ""
    dc: Difficulty = USUAL_DC
    danger: bool = False
    feature: str = ""
    building: str = ""

    @property
    def texts(self) -> tuple[str, str, str]:
        return self.title, self.read_aloud, self.gm_text


class RollTable(Numbered, frozen=True):
    kind = "roll_table"
    name: str
    entries: Annotated[tuple[TableEntry, ...], Meta(min_length=1, max_length=MOST_ENTRIES)]
    use: Purpose = ""
    terrains: tuple[str, ...] = ()  # none stands for any land
    region: Count = 0  # a named region's id; there it takes the place of the terrains' tables


class NamedRegion(Numbered, frozen=True):
    kind = "named_region"
    name: Phrase
    area: Region

    def __post_init__(self) -> None:
        if self.area.columns < 1 or not self.area.cells or len(self.area.cells) % self.area.columns:
            raise ValueError("a region has the wrong number of cells")


class ReadAloud(Record, frozen=True):
    """What the players' window shows now: a site's part, or else these words."""

    kind = "read_aloud"
    site: Count = 0
    title: str = ""
    text: str = ""


@derived(HexSite)
def sites_by_hex(state: State) -> dict[Hex, list[HexSite]]:
    by_hex = defaultdict(list)
    for site in state.all(HexSite):
        by_hex[site.hex].append(site)
    return dict(by_hex)


def sites_at(state: State, hex: Hex) -> list[HexSite]:
    """In the order in which they were written."""
    return sites_by_hex(state).get(hex, [])


def unfound_at(state: State, hex: Hex, finding: Discovery) -> list[HexSite]:
    """T10."""
    return [site for site in sites_at(state, hex) if site.finding == finding and not site.found]


def dangers_at(state: State, hex: Hex) -> list[HexSite]:
    """T9, T15: those that keep the hex from being cleared, found or not."""
    return [site for site in sites_at(state, hex) if site.threatens]


@derived(HexSite)
def difficult_hexes(state: State) -> frozenset[Hex]:
    return frozenset(site.hex for site in state.all(HexSite) if site.difficult)


def is_difficult(state: State, hex: Hex) -> bool:
    """T14: a speed column slower."""
    return hex in difficult_hexes(state)


@derived(NamedRegion)
def _smallest_first(state: State) -> list[NamedRegion]:
    return sorted(state.all(NamedRegion), key=lambda region: region.area.size)


def region_at(state: State, hex: Hex) -> NamedRegion | None:
    """The smallest, where several overlap."""
    return next((region for region in _smallest_first(state) if hex in region.area), None)
