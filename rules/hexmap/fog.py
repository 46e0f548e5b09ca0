"""How much the players know of each hex, and the layers with the rest blanked out."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import State, Table, derived
from rules.hexmap.grid import Grid
from rules.hexmap.layers import CHUNK, Cells, Chunk, Layer, cell, window
from rules.hexmap.records import MARK_BITS, SEEN, OwnerLayer, SurveyLayer

_EXPLORED = MARK_BITS["explored"]
_CHUNKS_REMEMBERED = 8192  # more than a layer of the largest map has


class Fog(IntEnum):
    UNKNOWN = 0
    SEEN = 1  # the land, its ways, its owner, and whatever the GM has made public
    EXPLORED = 2  # also its features and its city's buildings


@derived(Realm)
def players_realms(state: State) -> frozenset[int]:
    return frozenset(realm.id for realm in state.all(Realm) if not realm.npc)


def _grades(marks: Cells, owners: Cells, ours: frozenset[int]) -> Cells:
    """The players' own land is always explored."""
    grades: Cells = (marks & SEEN > 0).astype(np.uint8)
    grades[marks & _EXPLORED > 0] = Fog.EXPLORED
    for realm in ours if owners.any() else ():
        grades[owners == np.uint16(realm)] = Fog.EXPLORED
    return grades


def fog_window(state: State, low: Hex, high: Hex) -> Cells:
    """The grades, laid out like a layer's `window`."""
    marks, owners = (window(state, layer, low, high) for layer in (SurveyLayer, OwnerLayer))
    return _grades(marks, owners, players_realms(state))


def fog_at(state: State, hex: Hex) -> Fog:
    marks = cell(state, SurveyLayer, hex)
    if marks & _EXPLORED or cell(state, OwnerLayer, hex) in players_realms(state):
        return Fog.EXPLORED
    return Fog.SEEN if marks & SEEN else Fog.UNKNOWN


@derived(SurveyLayer, Grid)
def is_kept_by_hand(state: State) -> bool:
    """Whether the GM has told one hex from another. No fog at all, or fog everywhere, says nothing."""
    marks = np.frombuffer(b"".join(chunk.cells for chunk in state.all(SurveyLayer)), np.uint8)
    grid = state.get(Grid)
    return bool((marks & _EXPLORED).any() or 0 < np.count_nonzero(marks & SEEN) < grid.width * grid.height)


@lru_cache(maxsize=_CHUNKS_REMEMBERED)
def _known(
    key: tuple[int, int], marks: Chunk | None, owners: Chunk | None, ours: frozenset[int]
) -> Chunk | None:
    bits, land = (each.array() if each else np.zeros((CHUNK, CHUNK), np.uint8) for each in (marks, owners))
    grades = _grades(bits, land, ours)
    cells = np.where(grades == Fog.EXPLORED, bits | _EXPLORED, grades * SEEN).astype(np.uint8)
    return SurveyLayer(*key, cells.tobytes()) if cells.any() else None


@derived(SurveyLayer, OwnerLayer, Realm)
def known_survey(state: State) -> Table:
    """The survey of the hexes that are out of the fog. It alone is enough to give their grades."""
    ours = players_realms(state)
    keys = {chunk.key for layer in (SurveyLayer, OwnerLayer) for chunk in state.all(layer)}
    chunks = (_known(key, state.find(SurveyLayer, key), state.find(OwnerLayer, key), ours) for key in keys)
    return Table({chunk.key: chunk for chunk in chunks if chunk})


@lru_cache(maxsize=_CHUNKS_REMEMBERED)
def _blanked(chunk: Chunk, survey: Chunk) -> Chunk | None:
    cells = chunk.array() * (survey.array() > 0)
    return type(chunk)(chunk.q, chunk.r, cells.tobytes()) if cells.any() else None


def in_sight(state: State, layer: Layer) -> Table:
    """A layer with nothing in its unknown hexes. It stays the same object until it or the fog changes."""
    survey, memo = known_survey(state), state.table(layer).memo
    if layer is SurveyLayer:
        return survey
    if memo.get(in_sight, (None,))[0] is not survey:
        pairs = ((chunk, survey.records.get(chunk.key)) for chunk in state.all(layer))
        chunks = (
            _blanked(chunk, known) if 0 in known.cells else chunk
            for chunk, known in pairs
            if isinstance(known, Chunk)
        )
        memo[in_sight] = survey, Table({chunk.key: chunk for chunk in chunks if chunk})
    table: Table = memo[in_sight][1]
    return table


def codes_in(state: State, layer: Layer) -> frozenset[int]:
    """The values other than 0 that a layer holds anywhere."""
    memo = state.table(layer).memo
    if codes_in not in memo:
        cells = np.frombuffer(b"".join(chunk.cells for chunk in state.all(layer)), layer.dtype())
        memo[codes_in] = frozenset(np.flatnonzero(np.bincount(cells)).tolist()) - {0}
    codes: frozenset[int] = memo[codes_in]
    return codes


def codes_in_sight(state: State, layer: Layer) -> frozenset[int]:
    return codes_in(State({layer: in_sight(state, layer)}), layer)
