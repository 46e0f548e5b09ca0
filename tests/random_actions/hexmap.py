from rules.hexmap.edits import (
    DrawEdgeRiver,
    DrawLine,
    EraseHexes,
    FillTerrain,
    MarkHexes,
    NoteHex,
    PaintTerrain,
    ShowNumbers,
)
from rules.hexmap.records import LINE_LAYERS, MARK_BITS, MapRules


def _terrain(pick):
    return pick.row(pick.state.get(MapRules).terrains)


GENERATORS = {
    PaintTerrain: lambda pick: PaintTerrain(pick.stroke(), _terrain(pick)),
    FillTerrain: lambda pick: FillTerrain(pick.hex(), pick.one(("plains", _terrain(pick)))),
    EraseHexes: lambda pick: EraseHexes(pick.stroke()),
    MarkHexes: lambda pick: MarkHexes(pick.stroke(), pick.one(MARK_BITS), pick.flag(0.7)),
    DrawLine: lambda pick: DrawLine(pick.stroke(), pick.one(LINE_LAYERS), pick.flag(0.7)),
    DrawEdgeRiver: lambda pick: DrawEdgeRiver(
        tuple((hex, pick.number(0, 5)) for hex in pick.stroke()), pick.flag(0.7)
    ),
    NoteHex: lambda pick: NoteHex(pick.hex(), pick.text(), pick.text("", "Two\nlines")),
    ShowNumbers: lambda pick: ShowNumbers(pick.flag()),
}
WEIGHTS = {FillTerrain: 0.4, ShowNumbers: 0.3}
