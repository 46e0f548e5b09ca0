"""The report's sheet of the land: what is explored and cleared, and what stands or is written in each hex."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from app.formats.maps.cells import rectangle
from app.formats.report.document import Card, Sheet, TableRow
from app.report.lettering import ACCENT
from app.report.parts import blocks, cards, secret_note
from app.text.phrases import feature_text, joined
from app.text.words import say, tr
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Cells
from rules.hexmap.records import MARK_BITS, HexNote, SurveyLayer, marked, owner_of, terrain_at, terrain_name
from rules.kingdom.records import Feature

MOST_RUNS = 300  # of hex numbers in one list


def _numbers(grid: Grid, chosen: Cells) -> str:
    """Column by column, with each run of hexes as its first and last."""
    columns, rows = np.nonzero(np.diff(np.pad(chosen.T, ((0, 0), (1, 1)))))
    if len(rows) > 2 * MOST_RUNS:
        return tr("hexes.scattered")
    runs = zip(columns[::2].tolist(), rows[::2].tolist(), (rows[1::2] - 1).tolist(), strict=True)
    return ", ".join(
        "–".join(say(grid.hex_at(column, row)) for row in sorted({first, last}))
        for column, first, last in runs
    )


def _survey(state: State) -> Iterator[Card]:
    marks = rectangle(state, SurveyLayer)
    for mark, bit in MARK_BITS.items():
        if count := int(np.count_nonzero(chosen := marks & bit > 0)):
            yield Card(tr(f"hexes.{mark}"), [TableRow(_numbers(state.get(Grid), chosen))], say(count))


def _hex_card(state: State, hex: Hex, features: list[Feature]) -> Card:
    note, owner = state.find(HexNote, hex) or HexNote(hex), state.find(Realm, owner_of(state, hex))
    marks = (tr(f"mark.{mark}") for mark in MARK_BITS if marked(state, hex, mark))
    rows = [
        TableRow(
            say(terrain_name(terrain_at(state, hex))), note=joined([owner.name if owner else "", *marks])
        ),
        *(TableRow(feature_text(state, each), note=secret_note(each.secret)) for each in features),
    ]
    if note.text:
        rows.append(TableRow(note.text, note=secret_note(note.shown != "all")))
    return Card(joined([say(hex), note.name]), rows)


def hex_sheets(state: State) -> Iterator[Sheet]:
    """One, if any hex is marked or has anything to tell."""
    told: dict[Hex, list[Feature]] = defaultdict(list, {note.hex: [] for note in state.all(HexNote)})
    for feature in state.all(Feature):
        told[feature.hex].append(feature)
    grid = state.get(Grid)
    in_order = sorted(told, key=lambda hex: grid.offset(*hex))
    parts = blocks(
        cards(2, *_survey(state)), cards(3, *(_hex_card(state, hex, told[hex]) for hex in in_order))
    )
    if parts:
        yield Sheet(tr("page.map"), tr("hexes.title"), ACCENT, blocks=parts)
