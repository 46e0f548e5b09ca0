"""The hex key: a CSV table with a row for each painted hex."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np

from app.formats.maps.cells import rectangle
from app.output import writing
from rules.core.hexes import Hex
from rules.core.messages import Argument, Phrase
from rules.core.progress import Progress, unwatched
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.annotations import Marker
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Cells, Layer, cell
from rules.hexmap.records import (
    MARK_BITS,
    EdgeRiverLayer,
    HexNote,
    OwnerLayer,
    RiverLayer,
    RoadLayer,
    SurveyLayer,
    TerrainLayer,
    TrailLayer,
    terrains_by_code,
)
from rules.key.links import as_typed
from rules.key.records import sites_by_hex
from rules.kingdom.improvements import stored_as
from rules.kingdom.records import City, FarmLayer, Feature, ImprovementLayer

_FLAGS: dict[str, tuple[Layer, ...]] = {
    "river": (RiverLayer, EdgeRiverLayer),
    "road": (RoadLayer,),
    "trail": (TrailLayer,),
    "farm": (FarmLayer,),
}
# Programs read them by position, so a new one goes last.
COLUMNS = (
    *("column", "row", "terrain", "owner", *_FLAGS, "name", "city", "markers", "note", "improvements"),
    *("features", *MARK_BITS, "site", "read_aloud", "gm_text"),
)


def _field(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text. Some also split at semicolons and tabs."""
    if text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if set(text) & set('",;\t\r\n') else text


def _words(state: State, say: Callable[[Phrase], str]) -> dict[int, dict[int, dict[str, str]]]:
    """The columns of text, for the hexes that have any, by row and column."""
    found: dict[Hex, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for note in state.all(HexNote):
        found[note.hex].update(name=[note.name], note=[note.text])
    for city in state.all(City):
        found[city.hex]["city"].append(say(city.name))
    for marker in state.all(Marker):
        found[marker.hex]["markers"].append(marker.name or marker.icon)
    for hex in (hex for chunk in state.all(ImprovementLayer) for hex in chunk.hexes(chunk.array())):
        built = stored_as(state, ImprovementLayer, cell(state, ImprovementLayer, hex))
        found[hex]["improvements"] = [each.id for each in built]
    for feature in state.all(Feature):
        found[feature.hex]["features"].append(": ".join(filter(None, (feature.feature, feature.name))))
    grid = state.get(Grid)

    def labelled(what: Argument) -> str:
        return (
            grid.label(what) if isinstance(what, Hex) else str(what) if isinstance(what, int) else say(what)
        )

    for hex, (site, *_) in sites_by_hex(state).items():
        read_aloud, gm_text = (
            [as_typed(state, text, hex, labelled)] for text in (site.read_aloud, site.gm_text)
        )
        found[hex].update(site=[site.title], read_aloud=read_aloud, gm_text=gm_text)
    rows: dict[int, dict[int, dict[str, str]]] = defaultdict(dict)
    for hex, words in found.items():
        column, row = grid.offset(*hex)
        rows[row][column] = {name: ", ".join(texts) for name, texts in words.items()}
    return rows


def _contents(state: State) -> Cells:
    """One number a hex: its terrain, then its owner, then a bit for each flag and mark."""
    packed: Cells = rectangle(state, TerrainLayer) | rectangle(state, OwnerLayer).astype(np.uint32) << 8
    for bit, layers in enumerate(_FLAGS.values(), 24):
        for layer in layers:
            packed[rectangle(state, layer) > 0] |= 1 << bit
    marks = rectangle(state, SurveyLayer)
    for bit, mark in enumerate(MARK_BITS.values(), 24 + len(_FLAGS)):
        packed[marks & mark > 0] |= 1 << bit
    return packed


def export_hex_key(
    state: State, path: Path, say: Callable[[Phrase], str], progress: Progress = unwatched
) -> None:
    grid, contents, words = state.get(Grid), _contents(state), _words(state, say)
    numbers = [str(column + grid.numbering.first_column) for column in range(grid.width)]

    def fields(packed: int, said: dict[str, str]) -> str:
        owner = state.find(Realm, packed >> 8 & 0xFFFF)
        values = {name: "1" * (packed >> bit & 1) for bit, name in enumerate((*_FLAGS, *MARK_BITS), 24)}
        values |= {"terrain": terrains_by_code(state)[packed & 0xFF].id, "owner": owner.name if owner else ""}
        values |= said
        return ",".join(_field(values.get(name, "")) for name in COLUMNS[2:])

    wordless = cache(partial(fields, said={}))
    with writing(path) as out:
        out.write(",".join(COLUMNS) + "\n")
        for row, cells in enumerate(contents):
            progress(row, grid.height)
            number, said = row + grid.numbering.first_row, words[row]
            lines = [
                f"{numbers[column]},{number},"
                f"{fields(packed, said[column]) if column in said else wordless(packed)}\n"
                for column, packed in enumerate(cells.tolist())
                if packed & 0xFF
            ]
            out.write("".join(lines))
