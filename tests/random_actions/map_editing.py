import struct

from rules.campaign.resizing import ResizeMap
from rules.campaign.terrains import RemoveTerrain
from rules.core.hexes import Hex
from rules.core.messages import Text
from rules.hexmap import annotating, clips, revealing, terrains, tracing
from rules.hexmap.annotations import Label, Marker
from rules.hexmap.edits import FillRegion
from rules.hexmap.fog import Fog
from rules.hexmap.grid import Grid, Numbering
from rules.hexmap.numbering import SetNumbering
from rules.hexmap.records import STANDARD_TERRAINS, MapRules
from rules.hexmap.regions import Region
from rules.war.marching import ShowBanner
from rules.war.records import Banner

PNG_HEADER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 8, 8)


def prepare(table):
    hex = table.state.get(Grid).hex_at(2, 2)
    table.do(annotating.PutMarker(Marker(0, hex, "cave")))
    table.do(annotating.PutLabel(Label(0, hex, "The Wolds")))
    table.do(terrains.WriteTerrain(Text("Moor", "Пустошь"), "#a090a0", "hills"))


def _terrain(pick):
    return pick.row(pick.state.get(MapRules).terrains)


def _region(pick):
    return Region.rectangle(pick.state.get(Grid), pick.hex(), pick.hex())


def _step(pick):
    return Hex(pick.number(-3, 3), pick.number(-3, 3))


def _colour(pick):
    return pick.text("#3b322a", "#B3392F")


def _old_or_new(pick, kind):
    return pick.id(pick.state.all(kind)) if pick.flag() else 0


def _marker(pick):
    icon = pick.one(("cave", "inn"))
    return Marker(_old_or_new(pick, Marker), pick.hex(), icon, pick.text(), _colour(pick), pick.flag())


def _label(pick):
    shape = pick.number(-100, 100), pick.number(-100, 100), pick.number(20, 300), pick.number(-180, 180)
    return Label(_old_or_new(pick, Label), pick.hex(), pick.text(), *shape, _colour(pick), pick.flag())


def _write_terrain(pick):
    name, image = Text(pick.text(), pick.text()), pick.one((b"", PNG_HEADER, b"GIF89a"))
    rules, art = pick.text("", *STANDARD_TERRAINS), pick.text("", "forest")
    return terrains.WriteTerrain(name, _colour(pick), rules, art, image, pick.one(("", _terrain(pick))))


def _tracing(pick):
    pins = tuple(tracing.Pin(pick.number(0, 99), pick.number(0, 99), pick.hex()) for _ in range(2))
    return tracing.Tracing(pins, pick.flag(), pick.number(5, 100))


def _numbering(pick):
    firsts = pick.number(-5, 30), pick.number(-5, 30)
    return Numbering(*firsts, pick.flag(), pick.number(0, 4), pick.flag(), pick.text("", ".", "-"))


GENERATORS = {
    FillRegion: lambda pick: FillRegion(_region(pick), _terrain(pick)),
    clips.PasteClip: lambda pick: clips.PasteClip(clips.copy(pick.state, _region(pick)), _step(pick)),
    clips.MoveRegion: lambda pick: clips.MoveRegion(_region(pick), _step(pick)),
    clips.ClearRegion: lambda pick: clips.ClearRegion(_region(pick)),
    ResizeMap: lambda pick: ResizeMap(*(pick.number(-1, 1) for _ in range(4)), _terrain(pick)),
    SetNumbering: lambda pick: SetNumbering(_numbering(pick)),
    terrains.WriteTerrain: _write_terrain,
    RemoveTerrain: lambda pick: RemoveTerrain(pick.text("moor", _terrain(pick))),
    annotating.PutMarker: lambda pick: annotating.PutMarker(_marker(pick)),
    annotating.PutLabel: lambda pick: annotating.PutLabel(_label(pick)),
    annotating.RemoveMarker: lambda pick: annotating.RemoveMarker(pick.id(pick.state.all(Marker))),
    annotating.RemoveLabel: lambda pick: annotating.RemoveLabel(pick.id(pick.state.all(Label))),
    annotating.SpreadRumour: lambda pick: annotating.SpreadRumour(pick.hex(), pick.text("", "Gold!")),
    revealing.PaintFog: lambda pick: revealing.PaintFog(pick.stroke(), pick.one(Fog), pick.flag()),
    revealing.FogRegion: lambda pick: revealing.FogRegion(_region(pick), pick.one(Fog)),
    tracing.TracePicture: lambda pick: tracing.TracePicture(_tracing(pick), pick.one((b"", PNG_HEADER))),
    tracing.RemoveTracing: lambda pick: tracing.RemoveTracing(),
    ShowBanner: lambda pick: ShowBanner(pick.id(pick.state.all(Banner)), pick.flag()),
}
WEIGHTS = dict.fromkeys(GENERATORS, 0.3)
