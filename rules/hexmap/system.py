"""The map, as the rest of a campaign knows it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.declaration import GameSystem, Kind, Place, Viewpoint
from rules.core.draft import Draft
from rules.core.lines import LineKind
from rules.core.messages import Phrase, listing, msg
from rules.core.realms import Realm
from rules.core.records import Record, find_row
from rules.core.state import State
from rules.hexmap import records
from rules.hexmap.annotating import title_of
from rules.hexmap.annotations import Label, Marker, Rumour, TerrainPicture
from rules.hexmap.fog import codes_in, codes_in_sight, fog_at
from rules.hexmap.grid import Grid
from rules.hexmap.invariants import INVARIANTS
from rules.hexmap.records import (
    MARK_BITS,
    SEEN,
    HexNote,
    MapRules,
    OwnerLayer,
    TerrainLayer,
    terrains_by_code,
)
from rules.hexmap.tracing import Tracing, TracingPicture

MOST_NOTES = 100_000  # and as many markers, labels and rumours


def _marks(state: State, value: int) -> dict[str, Any]:
    return {mark: True for mark, bit in (*MARK_BITS.items(), ("seen", SEEN)) if value & bit}


def _note(state: State, note: HexNote) -> Place:
    return Place(note.hex, "note", note.name or msg("place.note"), note.text)


def _marker(state: State, marker: Marker) -> Place | None:
    return Place(marker.hex, "marker", marker.name) if marker.name else None


def _rumour(state: State, rumour: Rumour) -> Place:
    return Place(rumour.hex, "rumour", msg("place.rumour"), rumour.text, rank=2)


def _note_told(state: State, note: HexNote) -> Phrase:
    return msg("secret.at", what=listing(filter(None, (note.name, note.text))), hex=note.hex)


def _sign_told(state: State, sign: Marker | Label) -> Phrase:
    return msg("secret.at", what=title_of(sign), hex=sign.hex)


class MapSystem(GameSystem):
    name = "map"
    rules = MapRules
    kinds = (
        Kind(MapRules, required=True),
        Kind(Grid, "all", required=True),
        Kind(
            TerrainLayer, "unfogged", cell=lambda state, code: {"terrain": terrains_by_code(state)[code].id}
        ),
        Kind(records.SurveyLayer, "unfogged", cell=_marks),
        Kind(records.RiverLayer, "unfogged"),
        Kind(records.RiverWidthLayer, "unfogged", cell=lambda _, width: {"river_width": width}),
        Kind(records.EdgeRiverLayer, "unfogged"),
        Kind(records.TrailLayer, "unfogged"),
        Kind(records.RoadLayer, "unfogged"),
        Kind(OwnerLayer, "unfogged", cell=lambda _, realm: {"owner": realm}),
        Kind(HexNote, most=MOST_NOTES, place=_note, told=_note_told),
        Kind(Marker, most=MOST_NOTES, place=_marker, told=_sign_told),
        Kind(
            Label,
            most=MOST_NOTES,
            place=lambda _, label: Place(label.hex, "label", label.text),
            told=_sign_told,
        ),
        Kind(Rumour, "all", most=MOST_NOTES, place=_rumour),
        Kind(TerrainPicture),
        Kind(Tracing),
        Kind(TracingPicture),
    )
    invariants = INVARIANTS
    lines = {
        "painted erased marked unmarked line_drawn line_removed noted pasted region_moved": LineKind("map"),
        "resized renumbered terrain_added terrain_edited": LineKind("map"),
        "placed changed_on_map shown hidden rumour rumour_ended fog": LineKind("map"),
        "generated writing_cropped tracing_removed": LineKind("map", audience="gm"),
    }

    def fit_rules(self, draft: Draft, old: State) -> None:
        for terrain in old.get(MapRules).terrains:
            if not find_row(draft.get(MapRules).terrains, terrain.id):
                draft.delete(TerrainPicture(terrain.code, b""))

    def known(self, state: State, viewpoint: Viewpoint) -> Iterator[Record]:
        """A terrain that only the fog holds would give a plot away."""
        rules, codes = state.get(MapRules), codes_in_sight(state, TerrainLayer)
        met = tuple(terrain for terrain in rules.terrains if terrain.code in codes)
        yield replace(rules, terrains=met or rules.terrains[:1])
        yield from (picture for picture in state.all(TerrainPicture) if picture.code in codes)
        for note in state.all(HexNote):
            whole = note.shown == "all" or (note.told and viewpoint.knows(note))
            if (whole or (note.shown == "name" and note.name)) and fog_at(state, note.hex):
                yield HexNote(note.hex, note.name, note.text if whole else "", "all")  # no hint of more
        signs: tuple[Marker | Label, ...] = (*state.all(Marker), *state.all(Label))
        shown = viewpoint.among(sign for sign in signs if sign.public or sign.told)
        yield from (sign for sign in shown if fog_at(state, sign.hex))

    def met(self, known: State) -> Iterator[tuple[type[Realm], int]]:
        return ((Realm, realm) for realm in codes_in(known, OwnerLayer))
