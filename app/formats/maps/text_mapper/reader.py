"""A Text Mapper map. A hex's words are sorted into its terrain, its places and the rest."""

import html
import re
from functools import lru_cache
from itertools import filterfalse, pairwise
from typing import NamedTuple

import numpy as np

from app.errors import UserError
from app.formats.maps.limits import Budget
from app.formats.maps.plane import Plane
from app.formats.maps.source import Ground, SourceMap, brief, numbered_grid
from app.formats.maps.text_mapper.statements import Statements, maps_in, places
from app.formats.maps.vocabulary import icon_of, line_of, terrain_of
from app.formats.maps.ways import lay_path
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.hexmap.annotations import Icon
from rules.hexmap.grid import LARGEST_SIDE
from rules.hexmap.layers import Cells

_QUOTED = re.compile(
    r'(?:(?<!\S)([\w-]++)=)?(?:["“”„]([^"“”]*+)["“”]|«([^«»]*+)»)(?:\s*+\d++(?!\S))?((?:\s*+[a-zA-Z]++\([^()]*+\))*)'
)
_CLIFF = re.compile(r"cliff[0-5]")  # a line along one side of the hex
_FORMAT = re.compile(r"coordinates-format\s+\{X\}([^\w{}]{0,3})\{Y\}")
_SQUARE = ("gridmapper", "traveller-square")
_KNOWN = ("default", "gnomeyland", "bright", "apocalypse", "gazetteer", "traveller")
_PREFERRED = (3, 4, 5, 0, 1, 2)  # the order in which Text Mapper tries the sides: NW, N, NE, SE, S, SW


class _Content(NamedTuple):
    ground: Ground | None
    icons: tuple[Icon, ...]
    names: tuple[str, ...]
    notes: tuple[str, ...]
    unknown: tuple[str, ...]


@lru_cache(maxsize=4096)
def _sorted_words(words: tuple[str, ...]) -> tuple[Ground | None, tuple[Icon, ...], tuple[str, ...]]:
    """The first word is the hex's fill, and stands for the terrain unless another word names one."""
    if not words:
        return None, (), ()
    icons = {word: icon for word in words if (icon := icon_of(word))}
    land = [word for word in words if terrain_of(word)]
    land = [word for word in land if icons.get(word, "tree") in ("tree", "volcano")] or land
    if not (words[0].replace("_", "").isalpha() and terrain_of(words[0]) == "water"):
        land = [word for word in land if terrain_of(word) != "water"] or land  # a shore drawn on land
    terrain = terrain_of(" ".join(land))
    named = [word for word in land if terrain_of(word) == terrain]
    kept = dict.fromkeys(named if named and words[0] in icons else [words[0], *named])
    marked = dict.fromkeys(icon for word, icon in icons.items() if icon != "tree" or word not in land)
    unknown = (word for word in words if not (word in kept or word in icons or word in land))
    return Ground(" ".join(kept), (terrain,)), tuple(marked), tuple(unknown)


def _content(text: str) -> _Content:
    names, notes = [], []
    for key, straight, angled, transform in _QUOTED.findall(text):
        said = html.unescape(re.sub(r"&#\d{10,}", "", straight or angled))
        if key in ("", "name") and not transform:
            names.append(said.rpartition("|")[2])
        else:
            notes.append(f"{key}: {said}" if key else said)
    words = _QUOTED.sub(" ", text).split()
    ground, icons, unknown = _sorted_words(tuple(word for word in words if word.lower() != "empty")[:40])
    return _Content(ground, icons, tuple(names), tuple(notes), unknown)


def _merged(hexes: Cells, contents: list[str], source: SourceMap) -> Cells:
    """Each hex's index into `contents`, or -1. A hex that has several lines gets a new entry for them all."""
    grid = source.grid
    cells = (hexes[:, 1] - grid.numbering.first_row) * grid.width + hexes[:, 0] - grid.numbering.first_column
    indices = np.full(source.cells.size, -1, np.int32)
    indices[cells] = hexes[:, 3]
    differing = np.isin(cells, cells[indices[cells] != hexes[:, 3]])
    source.budget.spend("parts", 2 * int(differing.sum()))
    repeated: dict[int, dict[int, None]] = {}
    for cell, index in zip(cells[differing].tolist(), hexes[differing, 3].tolist(), strict=True):
        repeated.setdefault(cell, {})[index] = None
    joined: dict[tuple[int, ...], int] = {}
    for cell, parts in repeated.items():
        if (key := tuple(parts)) not in joined:
            joined[key] = len(contents)
            contents.append(" ".join(contents[index] for index in key))
            source.budget.spend("parts", len(contents[-1]) // 8)
        indices[cell] = joined[key]
    return indices.reshape(source.cells.shape)


def _read_hexes(hexes: Cells, contents: list[str], source: SourceMap) -> None:
    indices = _merged(hexes, contents, source)
    codes, furnished = np.zeros(len(contents) + 1, np.uint16), np.zeros(len(contents) + 1, np.bool_)
    read: dict[int, _Content] = {}
    for index in np.flatnonzero(np.bincount(indices.ravel() + 1)[1:]).tolist():
        if not index % 500:
            source.budget.progress(index, len(contents))
        content = read[index] = _content(contents[index])
        known = len(source.grounds)
        codes[index] = source.code(content.ground) if content.ground else 0
        source.budget.spend("terrains", len(source.grounds) - known)
        furnished[index] = any(content[1:])
    source.cells = codes[indices]
    for row, column in np.argwhere(furnished[indices]):
        hex, content = source.grid.hex_at(int(column), int(row)), read[indices[row, column]]
        for icon in content.icons:
            source.mark(hex, icon, "", public=True)
        for name in content.names:
            source.name(hex, name, public=True)
        for note in (*content.notes, " ".join(filterfalse(_CLIFF.fullmatch, content.unknown))):
            source.note(hex, note)
        for word in content.unknown:
            source.left_out.add("shapes" if _CLIFF.fullmatch(word) else "words", word)


def _walk(source: SourceMap, points: list[tuple[int, int]]) -> list[Hex]:
    """Gaps are filled as Text Mapper fills them: by the written numbers, and not by a true line."""
    grid = source.grid
    path = [grid.hex_numbered(*points[0])]
    for start, aim in pairwise(points):
        if abs(complex(*aim) - complex(*start)) > 10 * LARGEST_SIDE:
            source.left_out.add("off_map")
            path.append(grid.hex_numbered(*aim))
        while grid.number(path[-1]) != aim:
            source.budget.spend("steps")
            numbers = (grid.number(path[-1].neighbour(side)) for side in _PREFERRED)
            nearest = min(numbers, key=lambda at: (at[0] - aim[0]) ** 2 + (at[1] - aim[1]) ** 2)
            path.append(grid.hex_numbered(*nearest))
    return path


def _read_lines(statements: Statements, level: int, source: SourceMap) -> None:
    grid = source.grid
    plane = Plane.of(grid.pointy, grid.odd, 174 + 200j if grid.pointy else 200 + 174j, 100)
    for written, kind, rest in statements.lines:
        source.budget.spend("steps", len(written) // 5)
        points = [(column, row) for column, row, floor in places(written) if floor == level]
        if not points:
            continue
        path = _walk(source, points)
        if line := line_of(kind):
            lay_path(source, line, path)
        else:
            source.left_out.add("shapes", kind)
        shown = [hex for hex in path if hex in source.grid] or path
        middle = (plane.centre(shown[len(shown) // 2]) + plane.centre(shown[(len(shown) - 1) // 2])) / 2
        for name in _content(rest).names:
            source.letter(plane, middle, name, public=True, size=30)


def read_text_mapper(text: str, budget: Budget, choice: int) -> SourceMap:
    """`choice` counts the map's levels from the lowest, or the maps of a note that has several."""
    maps = maps_in(text, budget)
    taken, choice = (min(choice, len(maps) - 1), 0) if maps[1:] else (0, choice)
    statements = Statements(maps[taken][1], budget)
    includes = {
        written: written.rpartition("/")[2].removesuffix(".txt") for written in statements.settings["include"]
    }
    if square := next((name for name in includes.values() if name in _SQUARE), ""):
        raise UserError("error.map_not_hexagonal", shape=brief(square))
    levels = np.unique(statements.hexes[:, 2]).tolist()
    level = levels[min(choice, len(levels) - 1)]
    hexes = statements.hexes[statements.hexes[:, 2] == level]
    columns, rows = (range(int(hexes[:, axis].min()), int(hexes[:, axis].max()) + 1) for axis in (0, 1))
    pointy, odd = (option in statements.settings["option"] for option in ("horizontal", "swap-even-odd"))
    shown = next(filter(None, map(_FORMAT.fullmatch, statements.settings["option"])), None)
    separator = shown[1] if shown else "." * statements.dotted
    source = SourceMap("Text Mapper", numbered_grid(columns, rows, pointy, odd, separator), budget)
    source.left_out = statements.left_out
    source.credit = brief(re.sub(r"<[^<>]*+>", " ", " ".join(statements.settings["license"])))
    if len(levels) > 1:
        source.layers = [msg("import.level", name=f"{each:02}") for each in levels]
    if maps[1:]:
        source.layers = [brief(heading) or msg("import.map", n=n) for n, (heading, _) in enumerate(maps, 1)]
    for number, (heading, _) in enumerate(maps):
        source.left_out.add("other_maps", heading, number != taken)
    for other in levels:
        source.left_out.add("other_layers", f"{other:02}", other != level)
    for written, name in includes.items():
        source.left_out.add("includes", written, name not in _KNOWN)
    _read_hexes(hexes, statements.contents, source)
    _read_lines(statements, level, source)
    return source
