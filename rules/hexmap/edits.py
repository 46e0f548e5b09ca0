"""The GM's edits of the map. A whole stroke is one action."""

from collections.abc import Sequence

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Argument, msg
from rules.core.refusals import require_between, require_row, tidy_name, tidy_note
from rules.core.state import State
from rules.hexmap import lines
from rules.hexmap.fill import same_terrain_area
from rules.hexmap.grid import Grid, require_on_map
from rules.hexmap.layers import cell, write, write_mask
from rules.hexmap.records import (
    LINE_LAYERS,
    LINKED_LAYERS,
    MARK_BITS,
    HexNote,
    Line,
    MapRules,
    Mark,
    Shown,
    SurveyLayer,
    TerrainLayer,
    terrain_name,
    terrains_by_code,
)
from rules.hexmap.regions import Region, require_some


def log_stroke(draft: Draft, hexes: Sequence[Hex], key: str, realm: int = 0, **args: Argument) -> None:
    if hexes:
        draft.log(realm, msg(key, n=len(set(hexes)), **args), hexes[0])


def terrain_code(state: State, terrain: str) -> int:
    return require_row(state.get(MapRules).terrains, terrain).code if terrain else 0


def set_mark(draft: Draft, hexes: Sequence[Hex], mark: Mark, present: bool) -> None:
    bit = MARK_BITS[mark]
    write(draft, SurveyLayer, {hex: cell(draft, SurveyLayer, hex) & ~bit | bit * present for hex in hexes})


class PaintTerrain(Action, frozen=True):
    """An empty terrain id unpaints."""

    hexes: tuple[Hex, ...]
    terrain: str

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        code = terrain_code(draft, self.terrain)
        write(draft, TerrainLayer, dict.fromkeys(self.hexes, code))
        name = terrain_name(terrains_by_code(draft).get(code))
        log_stroke(draft, self.hexes, "journal.painted", terrain=name)


def _cover(draft: Draft, region: Region, code: int, start: Hex | None = None) -> None:
    write_mask(draft, TerrainLayer, region.low, region.mask, code)
    name = terrain_name(terrains_by_code(draft).get(code))
    draft.log(0, msg("journal.painted", n=region.size, terrain=name), start)


class FillTerrain(Action, frozen=True):
    hex: Hex
    terrain: str

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        code = terrain_code(draft, self.terrain)
        _cover(draft, Region.masked(*same_terrain_area(draft, self.hex)), code, self.hex)


class FillRegion(Action, frozen=True):
    region: Region
    terrain: str

    def apply(self, draft: Draft) -> None:
        _cover(draft, require_some(draft, self.region), terrain_code(draft, self.terrain))


class EraseHexes(Action, frozen=True):
    """Take away terrain, rivers, trails and roads. Names, notes and owners stay."""

    hexes: tuple[Hex, ...]

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        write(draft, TerrainLayer, dict.fromkeys(self.hexes, 0))
        for layer in LINKED_LAYERS:
            lines.lift(draft, layer, self.hexes)
        log_stroke(draft, self.hexes, "journal.erased")


class MarkHexes(Action, frozen=True):
    hexes: tuple[Hex, ...]
    mark: Mark
    present: bool = True

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        set_mark(draft, self.hexes, self.mark, self.present)
        key = "journal.marked" if self.present else "journal.unmarked"
        log_stroke(draft, self.hexes, key, mark=msg(f"mark.{self.mark}"))


class DrawLine(Action, frozen=True):
    """A river, a trail or an existing road through the centres of a path, or its removal."""

    path: tuple[Hex, ...]
    line: Line
    present: bool = True

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.path)
        (lines.lay if self.present else lines.lift)(draft, LINE_LAYERS[self.line], self.path)
        key = "journal.line_drawn" if self.present else "journal.line_removed"
        log_stroke(draft, self.path, key, line=msg(f"line.{self.line}"))


class DrawEdgeRiver(Action, frozen=True):
    edges: tuple[tuple[Hex, int], ...]  # a hex and one of its sides
    present: bool = True

    def apply(self, draft: Draft) -> None:
        hexes = [hex for hex, _ in self.edges]
        require_on_map(draft, *hexes)
        lines.set_edges(draft, [(hex, require_between(side, 0, 5)) for hex, side in self.edges], self.present)
        key = "journal.line_drawn" if self.present else "journal.line_removed"
        log_stroke(draft, hexes, key, line=msg("line.river"))


class NoteHex(Action, frozen=True):
    hex: Hex
    hex_name: str
    text: str = ""
    shown: Shown = "nothing"

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        old, name = draft.find(HexNote, self.hex), tidy_name(self.hex_name, optional=True)
        told = old.told if old and self.shown != "all" else ()
        note = HexNote(self.hex, name, tidy_note(self.text), self.shown, told)
        draft.keep(note, note.name or note.text)
        draft.log(0, msg("journal.noted", hex=self.hex), self.hex)


class ShowNumbers(Action, frozen=True):
    shown: bool

    def apply(self, draft: Draft) -> None:
        draft.update(Grid, numbered=self.shown)
