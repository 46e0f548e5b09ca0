"""The kinds of record that a map may hold, besides its grid and its rules."""

from rules.core.records import Record
from rules.hexmap import annotations, records, tracing

MAP_KINDS: tuple[type[Record], ...] = (
    records.TerrainLayer,
    records.SurveyLayer,
    records.RiverLayer,
    records.EdgeRiverLayer,
    records.TrailLayer,
    records.RoadLayer,
    records.OwnerLayer,
    records.HexNote,
    annotations.Marker,
    annotations.Label,
    annotations.Rumour,
    annotations.TerrainPicture,
    tracing.Tracing,
    tracing.TracingPicture,
)
