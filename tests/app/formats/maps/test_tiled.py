import json

import pytest

from rules.hexmap.annotations import Label
from rules.hexmap.records import MapRules, RiverLayer, RoadLayer, SurveyLayer
from tests.support.maps import CELLS, OBJECTS, TERRAIN, TILES, chunked, layer, packed, tmj, tmx

ENCODINGS = ("csv", "xml", "", "zlib", "gzip", "zstd")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_hexes_whatever_their_flags(imported, encoding):
    turned = [
        [gid and gid | 1 << 28 + (column + row) % 4 for column, gid in enumerate(CELLS[row])]
        for row in (0, 1)
    ]
    assert imported(tmx(layer(turned, encoding))).terrain == TERRAIN


@pytest.mark.parametrize("compression", [None, "", "zlib", "gzip", "zstd"])
def test_json_gives_the_same_hexes(imported, compression):
    fields = {"encoding": "base64", "compression": compression, "data": packed(CELLS, compression or "")}
    layers = [] if compression is None else [{"type": "tilelayer", "width": 3, "height": 2, **fields}]
    assert imported(tmj(*layers)).terrain == TERRAIN


@pytest.mark.parametrize(
    ("axis", "index", "way", "of_odd", "of_even"),
    [
        ("x", "odd", "SE", (-2, -4), (-1, -4)),
        ("x", "even", "SE", (-2, -5), (-1, -3)),
        ("y", "odd", "SE", (-2, -4), (-2, -3)),
        ("y", "even", "SE", (-3, -4), (-1, -3)),
        ("", "", "SE", (-2, -4), (-2, -3)),
    ],
)
@pytest.mark.parametrize("encoding", ["csv", "xml", "zstd"])
def test_an_infinite_map_keeps_its_numbers_and_neighbours(
    imported, encoding, axis, index, way, of_odd, of_even
):
    chunks = {(-4, -6): [[0, 0], [0, 2]], (0, 0): [[1, 0], [0, 0]], (64, 64): [[0, 0], [0, 0]]}
    arrival = imported(tmx(chunked(chunks, encoding), infinite=1, staggeraxis=axis, staggerindex=index))
    assert arrival.terrain == {(-3, -5): "water", (0, 0): "forest"}
    assert (arrival.grid.width, arrival.grid.height) == (4, 6)
    assert (arrival.neighbours(-3, -5)[way], arrival.neighbours(-2, -4)[way]) == (of_odd, of_even)


def test_whole_numbers_may_be_written_with_a_point(imported):
    assert imported(tmj({"data": [1.0, 2.0, 0.0, 3.0, 1, 1]}, width=3.0)).terrain == TERRAIN


def test_an_infinite_json_map_places_its_objects_by_the_source_s_numbers(imported):
    ground = {"type": "tilelayer", "chunks": [{"x": -3, "y": -1, "width": 2, "height": 1, "data": [1, 2]}]}
    things = {"type": "objectgroup", "objects": [{"name": "Inn", "x": -40, "y": -15, "point": True}]}
    arrival = imported(tmj(ground, things, infinite=True))
    assert arrival.terrain == {(-3, -1): "forest", (-2, -1): "water"}
    assert arrival.markers == [((-2, -1), "inn", "Inn", True)]


def test_the_topmost_visible_layer_wins_and_any_one_can_be_chosen(imported):
    hidden = f'<group visible="0"><group>{layer([[2] * 3] * 2, name="Draft")}</group></group>'
    text = tmx(layer(), layer([[3, 0, 0], [0, 0, 0]], name="Top"), hidden)
    arrival = imported(text)
    assert (
        arrival.terrain == TERRAIN | {(0, 0): "hills"} and "Hidden tile layers (1): Draft" in arrival.report
    )
    assert imported(text, choice=1).terrain == TERRAIN
    assert set(imported(text, choice=3).terrain.values()) == {"water"}


@pytest.mark.parametrize(
    "tile",
    [
        '<tile id="0"><image source="..\\art\\deepSwamp_02.png"/></tile>',
        '<tile id="0" type="Tile"><properties><property name="loot" value="wood"/>'
        '<property name="Biome"><properties><property name="v" value="Marsh"/></properties></property>'
        "</properties></tile>",
        '<wangsets><wangset><wangcolor name="Sand"/><wangcolor name="Болото"/>'
        '<wangtile tileid="0" wangid="0,2,0,2,0,1,0,2"/></wangset></wangsets>',
        '<terraintypes><terrain name="Sand"/><terrain name="Bog"/></terraintypes>'
        '<tile id="0" terrain="1,1,,0"/>',
    ],
)
def test_a_terrain_is_guessed_from_wherever_its_name_hides(imported, tile):
    assert imported(tmx(tileset=f'<tileset firstgid="1">{tile}</tileset>')).terrain[0, 0] == "swamp"


@pytest.mark.parametrize("written", ["art/my land.tsx", "art\\my land.tsx", "json.tsx", "C:\\maps\\json.tsx"])
def test_a_tileset_is_read_from_beside_the_map(imported, tmp_path, written):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "my land.tsx").write_text(f"<tileset>{TILES}</tileset>", "utf-16")
    (tmp_path / "json.tsx").write_text(json.dumps(json.loads(tmj())["tilesets"][0]))
    assert imported(tmx(tileset=f'<tileset firstgid="1" source="{written}"/>')).terrain == TERRAIN


@pytest.mark.parametrize("written", ["land.tsx", "https://example.invalid/land.tsx", "bad/land.tsx", "FULL"])
def test_without_its_tileset_each_tile_is_a_terrain_of_its_own(imported, tmp_path, written):
    for folder, text in (("bad", "<tileset"), ("elsewhere", f"<tileset>{TILES}</tileset>")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "land.tsx").write_text(text, "utf-8")
    written = written.replace("FULL", str(tmp_path / "elsewhere" / "land.tsx"))
    arrival = imported(tmx(tileset=f'<tileset firstgid="1" source="{written}"/>'))
    names = {"forest": "land_0", "water": "land_1", "hills": "land_2"}
    assert arrival.terrain == {at: names[id] for at, id in TERRAIN.items()} and "land.tsx" in arrival.report


def test_tiles_of_two_tilesets_with_one_name_stay_apart(imported):
    tilesets = '<tileset firstgid="3" name="a"/><tileset firstgid="1" name="a"/>'
    assert len(set(imported(tmx(tileset=tilesets)).terrain.values())) == 3


def test_past_255_terrains_the_rarest_share_one_and_none_is_blank(imported):
    cells = [list(range(1, 301)), [300] * 300]
    arrival = imported(tmx(layer(cells), tileset='<tileset firstgid="1" name="t"/>', width=300))
    terrains = arrival.state.get(MapRules).terrains
    assert len(arrival.terrain) == 600 and (arrival.terrain[0, 1], arrival.terrain[298, 0]) == (
        "t_299",
        "other",
    )
    assert len({each.colour for each in terrains}) == len(terrains) == 255
    assert all(each.counts_as == "plains" for each in terrains[8:]) and "at most 255 (54)" in arrival.report


def test_objects_become_markers_notes_labels_and_roads(imported):
    arrival = imported(tmx(layer(), OBJECTS))
    assert arrival.markers == [((1, 0), "castle", "Старый замок", True), ((0, 1), "lair", "Den", False)]
    assert arrival.notes == {(1, 0): ("", "Two\nlines\n\nlevel: 3", "nothing")}
    assert arrival.labels == [((2, 1), "The Vale", True)] and arrival.state.get(Label, 1).colour == "#102030"
    assert arrival.links(RoadLayer) == {((0, 0), (1, 0)), ((1, 0), (2, 1))}


def test_json_objects_are_read_alike(imported):
    objects = [
        {"name": "Den", "x": 10, "y": 30, "gid": 1, "width": 20, "height": 30},
        {"x": 0, "y": 0, "width": 40, "height": 20, "text": {"text": "Vale"}, "visible": False},
        {"name": "Ford", "x": 50, "y": 30, "properties": [{"name": "GM only", "value": True}]},
        {"class": "Река", "x": 20, "y": 15, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 30}]},
    ]
    arrival = imported(tmj({"type": "group", "layers": [{"type": "objectgroup", "objects": objects}]}))
    assert arrival.markers == [((0, 0), "tree", "Den", True), ((1, 0), "bridge", "Ford", False)]
    assert arrival.labels == [((0, 0), "Vale", False)] and arrival.links(RiverLayer) == {((0, 0), (0, 1))}


def test_offsets_move_objects_and_a_gm_s_layer_is_secret(imported):
    things = (
        '<objectgroup offsety="30"><object name="A" x="20" y="15"/><object name="B" x="900"/></objectgroup>'
    )
    arrival = imported(
        tmx(layer(), f'<group name="GM" offsetx="60">{things}{layer([[0, 3, 0], [0] * 3])}</group>')
    )
    assert (
        arrival.markers == [((2, 1), "dot", "A", False)] and "beyond the map's edge (1): B" in arrival.report
    )
    assert {(1, 0)} == {(x, y) for x in range(3) for y in range(2)} - arrival.having(SurveyLayer)


def test_road_tiles_over_land_become_roads_and_keep_the_land(imported):
    arrival = imported(tmx(layer(), layer([[9, 9, 9], [9, 0, 0]], name="Roads")))
    assert arrival.terrain == TERRAIN | {(2, 0): "land_8"}
    assert (
        arrival.having(RoadLayer) == {(0, 0), (1, 0), (2, 0), (0, 1)} and len(arrival.links(RoadLayer)) == 3
    )
