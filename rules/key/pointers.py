"""What `{@…}` in an entry points at: a hex, a site or a town near the place that is being rolled for."""

from collections.abc import Callable, Iterator
from functools import cache

from rules.core.hexes import Hex
from rules.core.state import State
from rules.hexmap.annotations import Marker
from rules.hexmap.grid import Grid
from rules.hexmap.records import STANDARD_TERRAINS, MapRules, Terrain, terrain_at
from rules.hexmap.sites import TOWN
from rules.key.calls import table_key
from rules.key.links import Target
from rules.key.records import HexSite, sites_by_hex
from rules.kingdom.records import City

REACH = 6  # hexes
BACK_WORDS = ("back", "назад")
_SITES: dict[str, Callable[[HexSite], bool]] = {
    "site": lambda site: not site.difficult,
    "danger": lambda site: site.threatens,
    "secret": lambda site: site.finding == "hidden",
    "resource": lambda site: site.feature == "resource",
    TOWN: lambda site: site.feature == TOWN,
}
_IN_RUSSIAN = {
    "гекс": "hex", "место": "site", "опасность": "danger", "тайна": "secret", "ресурс": "resource",
    "поселение": TOWN, "назад": "back",
}  # fmt: skip
_SETTLED = ("village", "town", "castle", "port")  # the markers that stand for one


def meaning(state: State, word: str) -> str | None:
    """The word's English form, or a terrain's id for its name."""
    word = _IN_RUSSIAN.get(word, word)
    if word in (*_IN_RUSSIAN.values(), *STANDARD_TERRAINS):
        return word
    terrains = state.get(MapRules).terrains
    return next(
        (row.id for row in terrains if word in map(table_key, (row.id, row.name.en, row.name.ru))), None
    )


@cache
def _ring(radius: int) -> list[Hex]:
    return [step for step in Hex(0, 0).within(radius) if step.distance(Hex(0, 0)) == radius]


def rings(centre: Hex, reach: int) -> Iterator[list[Hex]]:
    for radius in range(1, reach + 1):
        yield [Hex(centre.q + q, centre.r + r) for q, r in _ring(radius)]


def is_land(terrain: Terrain | None) -> bool:
    return bool(terrain and not terrain.water)


def site_link(site: HexSite) -> str:
    return f"{Target(site.kind, site.id).link} ({Target('hex', site.hex).link})"


class Surroundings:
    """The map as it stood when this was made."""

    def __init__(self, state: State) -> None:
        self._state, self._sites = state, sites_by_hex(state)
        markers = (each for each in state.all(Marker) if each.icon in _SETTLED and each.name)
        self._towns = {
            each.hex: f"[[{Target('hex', each.hex).address}|{each.name}]]"
            for each in markers
            if not set(each.name) & set("[]")
        }
        self._towns |= {city.hex: Target(city.kind, city.id).link for city in state.all(City)}

    def _links(self, sought: str, hex: Hex) -> list[str]:
        if sought == TOWN and hex in self._towns:
            return [f"{self._towns[hex]} ({Target('hex', hex).link})"]
        if sought in _SITES:
            return [site_link(site) for site in self._sites.get(hex, ()) if _SITES[sought](site)]
        terrain = terrain_at(self._state, hex)
        fits = is_land(terrain) if sought == "hex" else terrain and sought in (terrain.id, terrain.counts_as)
        return [Target("hex", hex).link] if fits else []

    def choices(self, word: str, centre: Hex) -> list[str]:
        """Links to the nearest that fit and to those a hex farther; failing those, to some hex nearby."""
        for sought in (meaning(self._state, word) or "hex", "hex"):
            found: list[str] = []
            for ring in rings(centre, REACH):
                is_last = bool(found)
                found += (link for hex in ring for link in self._links(sought, hex))
                if is_last:
                    break
            if found:
                return found
        grid = self._state.get(Grid)
        return [Target("hex", hex).link for hex in centre.neighbours() if hex in grid] or [
            Target("hex", centre).link
        ]
