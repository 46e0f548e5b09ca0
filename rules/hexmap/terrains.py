"""The GM's own terrains."""

import struct

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import Text, msg
from rules.core.records import find_row, free_id, id_stem
from rules.core.refusals import ImpossibleError, require_row, tidy_colour, tidy_name
from rules.core.state import State
from rules.hexmap.annotations import TerrainPicture
from rules.hexmap.records import (
    MOST_TERRAINS,
    STANDARD_TERRAINS,
    MapRules,
    Terrain,
    TerrainLayer,
    free_code,
    terrains_by_code,
)

PICTURE_SIDE = 256  # pixels
LARGEST_PICTURE = 1 << 19  # bytes
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def is_small_png(image: bytes) -> bool:
    header = image[len(_PNG) : len(_PNG) + 8]
    if not image.startswith(_PNG) or len(header) < 8 or len(image) > LARGEST_PICTURE:
        return False
    return all(1 <= side <= PICTURE_SIDE for side in struct.unpack(">II", header))


def hexes_painted(state: State, terrain: Terrain) -> int:
    return sum(chunk.cells.count(terrain.code) for chunk in state.all(TerrainLayer))


def _free_code(state: State) -> int:
    if len(taken := terrains_by_code(state)) >= MOST_TERRAINS:
        raise ImpossibleError("refusal.many_terrains", most=MOST_TERRAINS)
    return free_code(taken)


def _free_id(state: State, name: str) -> str:
    """Made from the name, because the exported hex key shows it."""
    taken = {*STANDARD_TERRAINS, *(terrain.id for terrain in state.get(MapRules).terrains)}
    return free_id(id_stem(name) or "terrain", taken)


def _store(draft: Draft, terrain: Terrain, image: bytes) -> None:
    rows = {row.id: row for row in (*draft.get(MapRules).terrains, terrain)}
    draft.update(MapRules, terrains=tuple(rows.values()))
    draft.keep(TerrainPicture(terrain.code, image), image)


def adopt_terrain(draft: Draft, terrain: Terrain, picture: TerrainPicture | None) -> int:
    """This campaign's code for a terrain from anywhere. One that it lacks is added."""
    terrains = draft.get(MapRules).terrains
    if known := find_row(terrains, terrain.id):
        return known.code
    counts_as = terrain.counts_as if find_row(terrains, terrain.counts_as) else ""
    adopted = replace(terrain, code=_free_code(draft), counts_as=counts_as)
    _store(draft, adopted, picture.image if picture else b"")
    return adopted.code


class WriteTerrain(Action, frozen=True):
    """Add a terrain, or change the one with an id. A standard terrain keeps its own rules."""

    terrain_name: Text
    colour: str
    counts_as: str = ""
    art: str = ""
    image: bytes = b""  # a PNG that takes the place of the shipped art
    terrain: str = ""

    def apply(self, draft: Draft) -> None:
        terrains = draft.get(MapRules).terrains
        name = Text(tidy_name(self.terrain_name.en), tidy_name(self.terrain_name.ru))
        if self.terrain:
            old = require_row(terrains, self.terrain)
        else:
            old = Terrain(_free_id(draft, name.en), _free_code(draft), Text("", ""), self.colour)
        if name != old.name and any(
            name.en == row.name.en or name.ru == row.name.ru for row in terrains if row != old
        ):
            raise ImpossibleError("refusal.terrain_exists", name=name)
        if self.image and not is_small_png(self.image):
            raise ImpossibleError("refusal.bad_picture")
        art = tidy_name(self.art, optional=True)
        terrain = replace(old, name=name, colour=tidy_colour(self.colour), art=art)
        if self.counts_as != old.counts_as:
            if old.id in STANDARD_TERRAINS or self.counts_as not in ("", *STANDARD_TERRAINS):
                raise ImpossibleError("refusal.not_standard")
            water = bool(self.counts_as) and require_row(terrains, self.counts_as).water
            terrain = replace(terrain, counts_as=self.counts_as, water=water)
        _store(draft, terrain, self.image)
        draft.log(0, msg("journal.terrain_edited" if self.terrain else "journal.terrain_added", name=name))
