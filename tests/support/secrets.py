"""A campaign with one of every kind of secret in it, and a public twin of each."""

from msgspec.structs import replace

from rules.core.messages import Text
from rules.core.people import WritePerson
from rules.hexmap.annotating import PutLabel, PutMarker, SpreadRumour
from rules.hexmap.annotations import Label, Marker
from rules.hexmap.edits import DrawLine, NoteHex, PaintTerrain
from rules.hexmap.fog import Fog
from rules.hexmap.grid import Grid
from rules.hexmap.records import MapRules
from rules.hexmap.revealing import PaintFog
from rules.hexmap.terrains import WriteTerrain
from rules.kingdom.cities import FoundCity
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes, PlaceFeature
from rules.kingdom.omens import AddEvent, ChooseEvent
from rules.kingdom.ruleset import figures

SECRET = "Hush"  # in every secret name
PUBLIC = ("Tarn", "Tarnford", "Open note", "Open marker", "Open label", "Open rumour")


def set_scene(table):
    """Columns 0 to 3 are explored, 4 to 7 are seen, and the rest is unknown. Realm 1 is the players'."""
    at = table.state.get(Grid).hex_at
    for columns, grade in ((range(4), Fog.EXPLORED), (range(4, 8), Fog.SEEN)):
        table.set_up(PaintFog(tuple(at(column, row) for column in columns for row in range(12)), grade))
    for action in (
        FoundKingdom("Tarn", ("economy", "stability"), 50, "#b3392f"),
        AssignHexes(1, (at(1, 1), at(1, 2))),
        FoundCity(1, at(1, 1), "Tarnford"),
        NoteHex(at(2, 4), "Open note", "", "all"),
        PutMarker(Marker(0, at(5, 6), "inn", "Open marker", public=True)),
        PutLabel(Label(0, at(3, 9), "Open label", public=True)),
        SpreadRumour(at(15, 3), "Open rumour"),
    ):
        table.set_up(action)


def plant_secrets(table):
    """Nothing here may change what the players get."""
    at = table.state.get(Grid).hex_at
    event = replace(figures(table.state).events.table[0], name=f"{SECRET} plague", story=f"{SECRET} story")
    table.set_up(WriteTerrain(Text(f"{SECRET} blight", f"{SECRET} blight"), "#123456", "swamp"))
    for action in (
        PaintTerrain((at(8, 8), at(14, 8)), table.state.get(MapRules).terrains[-1].id),
        PaintTerrain((at(8, 2), at(8, 3)), "water"),
        DrawLine((at(9, 5), at(9, 6)), "road"),
        FoundKingdom(f"{SECRET} empire", ("economy", "stability"), 50, "#5b4b9e", npc=True),
        AssignHexes(2, (at(8, 10), at(9, 10))),
        FoundCity(2, at(9, 10), f"{SECRET} city"),
        WritePerson(2, f"{SECRET} emperor"),
        NoteHex(at(2, 2), f"{SECRET} name", f"{SECRET} text"),
        NoteHex(at(2, 4), "Open note", f"{SECRET} text", "name"),
        NoteHex(at(12, 2), f"{SECRET} fogged name", f"{SECRET} fogged text", "all"),
        PutMarker(Marker(0, at(2, 6), "lair", f"{SECRET} lair")),
        PutMarker(Marker(0, at(12, 6), "lair", f"{SECRET} fogged lair", public=True)),
        PutLabel(Label(0, at(2, 7), f"{SECRET} label")),
        PutLabel(Label(0, at(12, 7), f"{SECRET} fogged label", public=True)),
        PlaceFeature(at(5, 2), "cave", f"{SECRET} cave"),
        ChooseEvent(1, event),
        AddEvent(1, event),
    ):
        table.set_up(action)
