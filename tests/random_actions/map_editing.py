import struct

from rules.campaign.resizing import ResizeMap
from rules.campaign.terrains import RemoveTerrain
from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.hexmap import annotating, clips, revealing, terrains, tracing
from rules.hexmap.annotations import Label, Marker
from rules.hexmap.edits import FillRegion
from rules.hexmap.grid import Grid
from rules.hexmap.records import MapRules
from rules.hexmap.regions import Region
from tests.random_actions.picker import makes

PNG_HEADER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 8, 8)


def prepare(table):
    hex = table.state.get(Grid).hex_at(2, 2)
    table.do(annotating.PutMarker(Marker(0, hex, "cave")))
    table.do(annotating.PutLabel(Label(0, hex, "The Wolds")))
    table.do(terrains.WriteTerrain(Text("Moor", "Пустошь"), "#a090a0", "hills"))


def _terrain(pick):
    return pick.row(pick.state.get(MapRules).terrains)


@makes(Region)
def _region(pick):
    return Region.rectangle(pick.state.get(Grid), pick.hex(), pick.hex())


@makes(clips.Clip)
def _clip(pick):
    return clips.copy(pick.state, _region(pick))


@makes(bytes)
def _picture(pick):
    return pick.one((b"", PNG_HEADER, PNG_HEADER, b"\xff\xd8", b"GIF89a", b"x" * 300_000))


def _step(pick):
    return Hex(pick.number(-3, 3), pick.number(-3, 3))


@makes(tracing.Tracing)
def _tracing(pick):
    pins = tuple(tracing.Pin(pick.number(0, 99), pick.number(0, 99), pick.hex()) for _ in range(2))
    return tracing.Tracing(pins, pick.flag(), pick.number(5, 100))


GENERATORS = {
    clips.PasteClip: lambda pick: clips.PasteClip(clips.copy(pick.state, _region(pick)), _step(pick)),
    clips.MoveRegion: lambda pick: clips.MoveRegion(_region(pick), _step(pick)),
    RemoveTerrain: lambda pick: RemoveTerrain(pick.text("moor", _terrain(pick))),
}
WEIGHTS = dict.fromkeys(
    (
        ResizeMap,
        RemoveTerrain,
        clips.PasteClip,
        clips.MoveRegion,
        clips.ClearRegion,
        FillRegion,
        revealing.FogRegion,
    ),
    0.3,
)
