import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QRegion, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from app.ui.map.view import MapView
from rules.hexmap.grid import USUAL_SIZE, Grid
from rules.hexmap.records import EdgeRiverLayer, HexNote, has_line, hexes_of, marked, terrain_id
from rules.kingdom.founding import FoundKingdom
from tests.ui.driver import LEFT, RIGHT, SHIFT
from tests.ui.test_territory import lit


@pytest.fixture(params=[False, True], ids=["flat", "pointy"])
def land(gm, request):
    gm.begin(pointy=request.param)
    return gm


def where(gm, holds):
    grid = gm.state.get(Grid)
    return {(x, y) for x in range(grid.width) for y in range(grid.height) if holds(grid.hex_at(x, y))}


def painted(gm, terrain):
    return where(gm, lambda hex: terrain_id(gm.state, hex) == terrain)


def pixels(image):
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(np.int16)


def drawn(view):
    """Once every tile is drawn, and without the controls that float over it."""
    image, view.settled = QImage(view.size(), QImage.Format.Format_RGB32), False
    while not view.settled:
        view.render(image, QPoint(), QRegion(), QWidget.RenderFlag.DrawWindowBackground)
    return pixels(image)


def bare_picture(gm):
    """The map with no pointer or selection on it."""
    gm.game.select(None)
    gm.map.hover = None
    return drawn(gm.map)


def fresh_picture(gm):
    """The same view from a widget that has cached nothing."""
    fresh = MapView(gm.game)
    fresh.resize(gm.map.size())
    fresh.deleteLater()
    return drawn(fresh)


def differing(one, other):
    """How many pixels differ by more than smoothing can."""
    return int((abs(one - other).max(axis=2) > 24).sum())


def test_a_stroke_paints_every_hex_on_its_way_and_is_one_undo(land):
    land.click("terrain_forest")
    land.drag((2, 2), (2, 3), (2, 4))
    assert painted(land, "forest") == {(2, 2), (2, 3), (2, 4)}
    land.press("Ctrl+Z")
    land.drag((1, 1), (9, 7))
    assert len(painted(land, "forest")) == land.hex(1, 1).distance(land.hex(9, 7)) + 1


def test_brush_sizes(land):
    for radius, count in ((0, 1), (1, 7), (2, 19), (4, 61)):
        land.click("terrain_swamp", f"brush_{radius}")
        land.click_hex((6, 5))
        assert len(painted(land, "swamp")) == count


def test_fill_eyedropper_and_eraser(land):
    land.click("terrain_water")
    land.drag(*((4, row) for row in range(10)))
    land.click("tool_fill", "terrain_desert")
    land.click_hex((0, 0))
    assert painted(land, "desert") == {(x, y) for x in range(4) for y in range(10)}
    land.press("I")
    land.click_hex((4, 4))
    land.click_hex((9, 9))
    assert (9, 9) in painted(land, "water")
    land.press("E")
    land.click_hex((9, 9))
    assert painted(land, "") == {(9, 9)}


@pytest.mark.parametrize(("tool", "line"), [("river", "river"), ("trail", "trail"), ("old_road", "road")])
def test_a_line_is_dragged_on_and_shift_dragged_off(land, tool, line):
    way = [(3, 2), (3, 3), (3, 4), (3, 5)]
    land.click(f"tool_{tool}")
    land.drag(*way)
    assert where(land, lambda hex: has_line(land.state, hex, line)) == set(way)
    land.drag(*way, keys=SHIFT)
    assert not where(land, lambda hex: has_line(land.state, hex, line))


def corners(gm, place, *numbers):
    camera = gm.map.camera
    return [camera.to_widget(camera.geometry.corner(gm.hex(*place), each)).toPoint() for each in numbers]


def test_a_river_along_edges_follows_the_corners(land):
    land.click("tool_edge_river")
    land.drag(*corners(land, (5, 5), 0, 1, 2, 3))
    assert "River" in land.report
    banks = {land.hex(5, 5), *map(land.hex(5, 5).neighbour, range(3))}
    assert {
        hex for chunk in land.state.all(EdgeRiverLayer) for hex in chunk.hexes(chunk.array() > 0)
    } == banks
    land.fill(removing=True)
    land.drag(*corners(land, (5, 5), 3, 2, 1, 0))
    assert not land.state.all(EdgeRiverLayer)


def test_every_tool_changes_the_picture_and_the_cache_keeps_up(land):
    strokes = [
        ("terrain_water", [(1, 1), (1, 4)]),
        ("terrain_mountains", [(2, 3), (6, 3)]),
        ("tool_river", [(6, 4), (2, 4), (1, 4)]),
        ("tool_old_road", [(4, 2), (4, 7)]),
        ("tool_trail", [(4, 7), (9, 8)]),
        ("tool_edge_river", corners(land, (8, 2), 0, 1, 2, 3)),
        ("tool_explored", [(5, 5), (7, 5)]),
        ("tool_cleared", [(5, 5), (7, 5)]),
        ("tool_eraser", [(4, 4), (1, 2)]),
    ]
    for tool, way in strokes:
        land.click(tool)
        before = bare_picture(land)
        land.drag(*way)
        after = bare_picture(land)
        assert differing(before, after) > 100, tool
        assert differing(after, fresh_picture(land)) < 10, tool
    land.press("Ctrl+Z")
    assert differing(before, bare_picture(land)) < 10


def test_the_cache_keeps_up_with_a_realm_at_every_zoom(realm):
    for scale in (30, 13, 5):
        realm.map.camera.zoom(scale / realm.map.camera.scale)
        for tool in ("tool_ownership", "tool_farms"):
            realm.click(tool)
            before = bare_picture(realm)
            realm.drag((5, 5), (5, 6))
            assert differing(bare_picture(realm), fresh_picture(realm)) < 10
            assert (before != bare_picture(realm)).any()
        realm.press("Ctrl+Z", "Ctrl+Z")


def test_explored_and_cleared_brushes(land):
    for mark in ("explored", "cleared"):
        land.click(f"tool_{mark}")
        land.drag((2, 2), (2, 4))
        land.click_hex((2, 3), keys=SHIFT)
        assert where(land, lambda hex, mark=mark: marked(land.state, hex, mark)) == {(2, 2), (2, 4)}


def test_right_click_writes_a_name_and_notes(land):
    before = bare_picture(land)
    land.click_hex((5, 5), RIGHT)
    land.choose("note")
    land.type("Old ford")
    land.submit(text="A troll\nand its toll")
    assert land.state.get(HexNote, land.hex(5, 5)).name == "Old ford"
    assert land.text("hex_notes") == "A troll\nand its toll"
    assert differing(before, bare_picture(land)) > 100


def test_pan_zoom_at_the_pointer_and_fit(land):
    start, state = land.at((3, 3)), land.state
    land.drag(start, start + QPoint(40, 25))
    assert land.at((3, 3)) == start + QPoint(40, 25)
    land.click("terrain_forest")
    land.drag(start, start - QPoint(10, 10), button=RIGHT)
    assert land.at((3, 3)) == start + QPoint(30, 15)
    at, scale = land.map.position(land.hex(3, 3)), land.map.camera.scale
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(land.map, QWheelEvent(at, QPointF(), QPoint(), QPoint(0, 240), *plain, False))
    assert land.map.camera.scale > 1.4 * scale
    assert (land.map.position(land.hex(3, 3)) - at).manhattanLength() < 0.01
    land.click("fit")
    assert land.at((3, 3)) == start
    assert land.state is state


def test_the_keyboard_alone_paints(land):
    land.click_hex((2, 2))
    land.press("B")
    land.game.view.terrain = "tundra"
    land.press("Right", "Down", "Space")
    QTest.keyPress(land.map, Qt.Key.Key_Space)
    land.press("Down", "Down")
    QTest.keyRelease(land.map, Qt.Key.Key_Space)
    assert painted(land, "tundra") == {(3, 3), (3, 4), (3, 5)}


def test_escape_drops_a_stroke_and_a_stroke_off_the_map_does_nothing(land):
    state = land.state
    land.click("terrain_forest")
    land.mouse(QTest.mousePress, land.map, land.at((2, 2)), LEFT)
    land.point((4, 4))
    land.press("Escape")
    land.mouse(QTest.mouseRelease, land.map, land.at((4, 4)), LEFT)
    land.click("zoom_out")
    for tool in ("brush", "fill", "eyedropper", "eraser", "river", "edge_river", "explored"):
        land.click(f"tool_{tool}")
        land.drag(QPoint(3, 100), QPoint(5, 300))
    assert land.state is state


def test_a_new_map_of_the_usual_size_shows_its_hexes(gm):
    gm.begin(size=USUAL_SIZE, ground="")
    middle = bare_picture(gm)[200:300, 350:450]
    assert middle.std(axis=(0, 1)).max() > 3


def test_the_camera_stays_put_as_the_realm_grows_and_across_a_restart(realm):
    camera = realm.game.view.camera
    realm.click("tool_claim")
    realm.click_hex((8, 4))
    assert realm.game.view.camera == camera
    realm.click("zoom_in")
    place = realm.at((5, 4))
    realm.restart()
    assert realm.at((5, 4)) == place


def test_a_million_hexes_open_near_enough_to_paint_and_can_be_seen_whole(gm):
    gm.begin(size=(1000, 1000), ground="")
    gm.click("terrain_forest")
    gm.click_hex((500, 500))
    assert terrain_id(gm.state, gm.hex(500, 500)) == "forest"
    gm.click("fit", "tool_fill", "terrain_water")
    gm.click_hex((5, 990))
    assert (
        gm.picture().pixelColor(gm.at((900, 500))).name() == gm.picture().pixelColor(gm.at((99, 500))).name()
    )
    assert "999,999 hexes" in gm.report


def test_a_kingdom_on_unmarked_land_begins_where_the_gm_clicks(gm):
    gm.begin()
    gm.arrange(FoundKingdom("Tarn", ("economy", "stability"), 200, "#b3392f"))
    gm.click("tool_claim")
    assert "where the kingdom begins" in gm.map.tool.advice() and not gm.map.map_style().survey
    gm.click_hex((5, 4))
    assert hexes_of(gm.state, 1) == (gm.hex(5, 4),) and gm.game.view.tool == "select"
    gm.click("tool_claim")
    assert gm.map.map_style().survey
    gm.dice.faces = [1, 100, 20]
    gm.press("Shift+Return", *["Return"] * 3)
    gm.click("tool_claim")
    assert set(lit(gm, "legal")) == set(gm.hex(5, 4).neighbours())


def test_a_hex_just_built_on_is_not_refused_until_the_pointer_has_left_it(realm):
    realm.click("tool_road")
    realm.click_hex((4, 4))
    assert realm.map.tool.remark(realm.map.hover) is None
    realm.point((5, 4))
    realm.point((4, 4))
    assert realm.map.tool.remark(realm.map.hover)[1]
