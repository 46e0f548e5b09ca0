"""Growing and cropping the map. Every hex that stays keeps its label and its neighbours."""

from collections.abc import Iterator

from rules.campaign.kinds import LAYERS
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Phrase, msg
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between
from rules.core.state import State
from rules.hexmap.clips import written_in
from rules.hexmap.edits import terrain_code
from rules.hexmap.grid import LARGEST_SIDE, Grid
from rules.hexmap.layers import window, write_mask
from rules.hexmap.lines import mend_links
from rules.hexmap.numbering import require_numbering
from rules.hexmap.records import LINKED_LAYERS, OwnerLayer, TerrainLayer, owner_of
from rules.hexmap.regions import Region


def _held(state: State, lost: Region) -> Iterator[tuple[Hex | None, Phrase]]:
    """What the systems keep on the map, and where. Of the realms' land, one hex that would be lost."""
    yield from (each for system in GAME_SYSTEMS for each in system.held(state))
    rs, qs = (window(state, OwnerLayer, lost.low, lost.high) * lost.mask).nonzero()
    if rs.size:
        hex = Hex(lost.low.q + int(qs[0]), lost.low.r + int(rs[0]))
        yield hex, state.get(Realm, owner_of(state, hex)).name


def _crop(draft: Draft, lost: Region) -> None:
    for hex, name in _held(draft, lost):
        if hex and hex in lost:
            raise ImpossibleError("refusal.crop_cuts", name=name, hex=hex)
    for layer in LAYERS:
        write_mask(draft, layer, lost.low, lost.mask, 0)
    written = written_in(draft, lost)
    for each in written:
        draft.delete(each)
    if written:
        draft.log(0, msg("journal.writing_cropped", n=len(written)))


class ResizeMap(Action, frozen=True):
    """Add so many rows or columns on each side; a negative number crops. `ground` covers the new hexes."""

    north: int = 0
    east: int = 0
    south: int = 0
    west: int = 0
    ground: str = ""

    def apply(self, draft: Draft) -> None:
        old, code = draft.get(Grid), terrain_code(draft, self.ground)
        for lines in (self.north, self.east, self.south, self.west):
            require_between(lines, -LARGEST_SIDE, LARGEST_SIDE)
        width, height = old.width + self.west + self.east, old.height + self.north + self.south
        if min(width, height) < 1 or max(width, height) > LARGEST_SIDE:
            raise ImpossibleError("refusal.map_size", width=width, height=height, most=LARGEST_SIDE)
        grid = old.part(-self.west, -self.north, width, height)
        require_numbering(grid.numbering)
        draft.log(0, msg("journal.resized", width=width, height=height))
        before, after = Region.whole(old), Region.whole(grid)
        if lost := before - after:
            _crop(draft, lost)
        draft.put(grid)
        if gained := after - before:
            write_mask(draft, TerrainLayer, gained.low, gained.mask, code)
            for layer in LINKED_LAYERS:
                mend_links(draft, layer, gained.low, gained.high, keep_edges=True)


def cropped_to(grid: Grid, region: Region) -> ResizeMap:
    """The crop that leaves just the columns and rows that a region reaches into."""
    rs, qs = region.mask.nonzero()
    columns, rows = grid.offset(qs + region.low.q, rs + region.low.r)
    east, south = int(columns.max()) + 1 - grid.width, int(rows.max()) + 1 - grid.height
    return ResizeMap(-int(rows.min()), east, south, -int(columns.min()))
