"""Selections, the map's size and numbers, terrains and tracing, through the window."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from app.render.geometry import Geometry, point
from app.ui.map.canvas.tracing_layer import alignment
from app.ui.map.selection import Selection
from app.ui.widgets.pictures import choose_picture
from rules.campaign.players import players_view
from rules.core.hexes import Hex
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import MapRules, rules_terrain, terrain_id
from rules.hexmap.tracing import Pin, Tracing, TracingPicture
from tests.ui import faults
from tests.ui.driver import LEFT, RIGHT, SHIFT
from tests.ui.test_map_tools import bare_picture, differing, fresh_picture, painted

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def wood(gm, monkeypatch):
    """A hex of forest with all its neighbours, round column 2, row 2."""
    monkeypatch.setattr(Selection, "clipboard", None)
    gm.begin()
    gm.arrange(PaintTerrain(tuple(gm.hex(2, 2).within(1)), "forest"))
    return gm


def flower(gm, *centres):
    grid = gm.state.get(Grid)
    return {grid.offset(*hex) for centre in centres for hex in gm.hex(*centre).within(1)}


def colour_at(gm, place):
    at = gm.at(place)
    blue, green, red, _ = bare_picture(gm)[at.y(), at.x()].tolist()
    return QColor(red, green, blue)


def test_a_copy_hangs_on_the_pointer_and_keeps_its_shape_on_another_offset(wood):
    wood.press("S")
    wood.drag((1, 1), (3, 3))
    wood.press("Ctrl+C", "Ctrl+V")
    state = wood.state
    wood.point((7, 5))
    assert terrain_id(wood.map.tool.shown(), wood.hex(7, 4)) == "forest" and wood.state is state
    wood.click_hex((7, 5), keys=SHIFT)
    wood.click_hex((10, 2))
    assert painted(wood, "forest") == flower(wood, (2, 2), (7, 5), (10, 2))
    wood.press("Del")
    assert len(painted(wood, "")) == 9 and "Erased 9 hexes" in wood.report


def test_a_selection_is_shaped_moved_filled_and_cut(wood):
    wood.press("S")
    wood.drag((1, 1), (3, 2))
    wood.click_hex((2, 3), keys=SHIFT)
    wood.drag((0, 0), (5, 0), keys=CONTROL)
    assert wood.map.tool.advice().startswith("7 hexes")
    wood.mouse(QTest.mousePress, wood.map, wood.at((2, 2)), LEFT)
    wood.point((8, 3))
    wood.press("Escape")
    wood.mouse(QTest.mouseRelease, wood.map, wood.at((8, 3)), LEFT)
    assert painted(wood, "forest") == flower(wood, (2, 2))
    wood.drag((2, 2), (5, 5))
    assert (painted(wood, "forest"), painted(wood, "")) == (flower(wood, (5, 5)), flower(wood, (2, 2)))
    wood.click("terrain_desert")
    assert painted(wood, "desert") == flower(wood, (5, 5))
    wood.click_hex((5, 5), RIGHT)
    wood.choose("cut_hexes")
    wood.begin()
    wood.click_hex((8, 3))
    wood.press("Ctrl+V", "Left", "Space")
    assert painted(wood, "desert") == flower(wood, (7, 3))


def test_the_line_tool_paints_only_the_last_line(wood):
    wood.click("tool_line", "terrain_hills")
    wood.drag((5, 1), (10, 2), (8, 8), (5, 6))
    assert painted(wood, "hills") == {(5, row) for row in range(1, 7)}


def test_the_view_and_the_tools_follow_a_new_size_and_its_undo(wood):
    wood.click("zoom_out")
    before, hex, at = bare_picture(wood), wood.hex(2, 2), wood.at((2, 2))
    wood.command("resize_map")
    wood.fill(west=1, north=2, east=-4, ground="water")
    assert (wood.text("size"), wood.text("span")) == ("9 × 12", "Hexes run from 00.-01 to 08.10")
    assert not list(faults.clipped(wood)) and not list(faults.nameless(wood))
    wood.click("ok")
    assert wood.at(hex) == at and differing(bare_picture(wood), fresh_picture(wood)) < 10
    wood.click("terrain_desert")
    wood.click_hex((0, 3))
    assert painted(wood, "desert") == {(0, 3)}
    wood.wait(lambda: wood.text("hex_card").startswith("00.02 · Desert"))
    wood.press("Ctrl+Z", "Ctrl+Z", "Escape")
    assert wood.game.hex is None and differing(before, bare_picture(wood)) < 10
    wood.press("S")
    wood.drag((1, 1), (3, 4))
    wood.click("crop_to_selection")
    assert "3 × 4" in wood.report and wood.map.selection.region.size == 12


def test_a_crop_that_would_cut_a_realm_says_so(realm):
    realm.command("resize_map")
    realm.fill(west=-4)
    assert realm.text("status") == "That would cut off hex 04.05, which is in play: Tarn"
    assert not realm.find("ok").isEnabled()


def test_numbers_are_matched_to_a_book_and_gone_to(wood):
    wood.command("numbering")
    wood.fill(first_row=0, letters=True, separator="", digits=1)
    assert wood.text("span") == "Hexes run from A0 to L9"
    wood.click("ok")
    wood.press("Ctrl+G")
    wood.type("c2\n")
    assert wood.text("hex_card").startswith("C2 · Forest")
    assert (wood.at((2, 2)) - wood.map.rect().center()).manhattanLength() < 4


def picture_file(gm, name, colour, size=(600, 400)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    image.save(str(gm.folder / name), "png")
    return gm.folder / name


def test_an_own_terrain_from_its_making_to_its_removal(wood):
    wood.click("terrains", "add_terrain")
    wood.fill(name="Lava <b>", counts_as="mountains")
    wood.click("colour_8f8b88", "browse")
    wood.pick_file(picture_file(wood, "lava.jpg", "#ff4000"))
    wood.click("ok", "ok")
    wood.click_hex((6, 6))
    assert rules_terrain(wood.state, wood.hex(6, 6)) == "mountains"
    assert colour_at(wood, (6, 6)).name() == "#ff4000"
    state = wood.state
    wood.click("terrains", "edit_lava_b", "ok", "edit_forest", "ok", "remove_lava_b")
    assert wood.state is state and "covers 1 hex" in wood.text("status") and not list(faults.markup(wood))
    wood.click("edit_lava_b")
    wood.submit(art="none")
    wood.click("ok")
    assert colour_at(wood, (6, 6)).name() == "#8f8b88"
    wood.press("Ctrl+Z", "Ctrl+Z")
    wood.click("terrains", "remove_lava_b", "ok")
    assert len(wood.state.get(MapRules).terrains) == 8 and wood.find("terrain_plains").isChecked()


def test_a_picture_is_aligned_by_two_clicks_and_kept(wood):
    """The picture has a red dot on every third hex, and is squashed as printed maps often are."""
    geometry, image = Geometry(wood.state.get(Grid)), QImage(700, 400, QImage.Format.Format_RGB32)

    def pixel(column, row):
        centre = geometry.centre(wood.hex(column, row))
        return QPoint(round(90 + centre.real * 24), round(30 + centre.imag * 20))

    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setBrush(QColor("red"))
        for column in range(0, 12, 3):
            painter.drawEllipse(pixel(column, 6), 5, 5)
    image.save(str(wood.folder / "scan.png"))
    wood.command("trace")
    wood.pick_file(wood.folder / "scan.png")
    wood.fill(hex_2="40.1")
    assert wood.text("status") == 'The map has no hex "40.1"' and not wood.find("ok").isEnabled()
    wood.fill(hex_2="10.9")
    for place in ((0, 0), (9, 8)):
        wood.mouse(QTest.mouseClick, wood.find("board"), pixel(*place))
    assert not list(faults.clipped(wood)) and not list(faults.nameless(wood))
    wood.click("ok")
    (wood.folder / "scan.png").unlink()
    wood.restart()
    assert wood.state.find(TracingPicture) and not players_view(wood.state).find(TracingPicture)
    half = colour_at(wood, (6, 6)).green()
    wood.find("opacity").setFocus()
    wood.press("End")
    assert colour_at(wood, (6, 6)).green() < 40 < half and colour_at(wood, (7, 6)).lightness() > 245
    state = wood.state
    wood.command("align_tracing")
    wood.click("ok", "choose_layers", "layer_tracing")
    wood.press("Escape")
    assert wood.state is state and colour_at(wood, (6, 6)).green() > half
    wood.command("remove_tracing")
    assert wood.state.find(TracingPicture) is None


@pytest.mark.parametrize(("turned", "far"), [(False, Hex(8, 4)), (True, Hex(8, 4)), (False, Hex(8, -4))])
def test_both_pins_lie_on_their_hexes(turned, far):
    geometry, pins = Geometry(Grid(9, 9)), (Pin(40, 60, Hex(0, 0)), Pin(300, 340, far))
    shape = alignment(Tracing(pins, turned), geometry)
    assert shape.isInvertible() and shape.isRotating() == (turned or far.r < 0)
    for pin in pins:
        assert (shape.map(QPointF(pin.x, pin.y)) - point(geometry.centre(pin.hex))).manhattanLength() < 1e-9


def test_a_file_that_is_no_picture_or_too_large_changes_nothing(wood):
    state, drawing, huge = wood.state, wood.folder / "map.png", wood.folder / "huge.gif"
    drawing.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    QImage(8000, 8000, QImage.Format.Format_Mono).save(str(huge), "bmp")
    for path, cause in ((drawing, "is not a picture"), (huge, "is too large")):
        wood.command("trace")
        wood.pick_file(path)
        assert cause in wood.dialog.text()
        wood.press("Escape")
    assert wood.state is state


def test_the_minimap_follows_a_stroke_and_moves_the_view(gm):
    def middle():
        gm.wait(lambda: gm.find("minimap").settled)
        return gm.find("minimap").grab().toImage().pixelColor(gm.find("minimap").rect().center())

    gm.begin(size=(120, 90))
    gm.wait(lambda: gm.all("minimap"))
    assert middle().green() > middle().blue()
    gm.click("terrain_water", "brush_4")
    gm.click_hex((60, 45))
    assert middle().blue() > middle().green()
    state = gm.state
    gm.mouse(QTest.mouseClick, gm.find("minimap"), QPoint(6, 6))
    assert gm.at((2, 2)) and gm.state is state
    gm.click("fit")
    assert not gm.all("minimap")


def test_a_picture_is_read_only_after_its_file_dialog_has_closed(gm):
    """Showing progress any sooner would delete the dialog in the middle of its own closing."""
    read = []
    choose_picture(gm.window, "Picture", gm.folder, read.append)
    gm.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(picture_file(gm, "red.png", "red")))
    gm.dialog.accept()
    assert not read
    gm.wait(lambda: read)
    assert read[0].pixelColor(0, 0) == QColor("red")
