"""The whole current state as readable JSON, in a stable order."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from app.output import replacing
from rules.campaign.kinds import DECLARED, KINDS, LAYERS
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Chunk, Layer, window
from rules.kingdom.holdings import size
from rules.kingdom.records import Kingdom
from rules.kingdom.sheet import headline, population

EXPORT_VERSION = 1


def _fields(state: State, layer: Layer, value: int) -> dict[str, Any]:
    """A layer that declares no fields holds the sides that a line crosses."""
    if cell := DECLARED[layer].cell:
        return cell(state, value)
    return {layer.kind: [side for side in range(6) if value >> side & 1]}


def _hex_lines(state: State, progress: Callable[[int, int], None]) -> Iterator[str]:
    """A line for each hex that has anything, row by row."""
    grid = state.get(Grid)
    numbering = grid.numbering
    low, high = grid.bounds()
    cells = np.stack([window(state, layer, low, high) for layer in LAYERS], axis=-1)

    @cache
    def contents(values: tuple[int, ...]) -> str:
        fields: dict[str, Any] = {}
        for layer, value in zip(LAYERS, values, strict=True):
            fields |= _fields(state, layer, value) if value else {}
        return json.dumps(fields, ensure_ascii=False)[1:]

    for row in range(grid.height):
        progress(row, grid.height)
        qs, rs = grid.axial(np.arange(grid.width), np.full(grid.width, row))
        found = zip(qs.tolist(), rs.tolist(), cells[rs - low.r, qs - low.q].tolist(), strict=True)
        for column, (q, r, values) in enumerate(found, numbering.first_column):
            if any(values):
                place = f'"column": {column}, "row": {row + numbering.first_row}, "hex": [{q}, {r}]'
                yield f"{{{place}, {contents(tuple(values))}"


def _sheet(state: State, realm: Realm) -> dict[str, Any]:
    numbers = {
        amount.target: amount.value for amount in (*headline(state, realm.id), population(state, realm.id))
    }
    return {"realm": realm.id, "name": realm.name, "size": size(state, realm.id), **numbers}


def export_json(state: State, path: Path, progress: Callable[[int, int], None] = lambda *_: None) -> None:
    records = {name: state.all(kind) for name, kind in sorted(KINDS.items()) if not issubclass(kind, Chunk)}
    head = {
        "hexcrown_export": EXPORT_VERSION,
        "sheets": [_sheet(state, realm) for realm in state.all(Realm) if state.find(Kingdom, realm.id)],
        "records": msgspec.to_builtins(records, order="deterministic"),
    }
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as out:
        out.write(json.dumps(head, ensure_ascii=False, indent=2).removesuffix("\n}") + ',\n  "hexes": [')
        out.writelines(
            f"{',' if index else ''}\n    {line}" for index, line in enumerate(_hex_lines(state, progress))
        )
        out.write("\n  ]\n}\n")
