"""Markers, labels, the ruler, the search and the controls of the players' view, through the window."""

from PySide6.QtCore import QPoint

from rules.hexmap.annotating import PutLabel, PutMarker, SpreadRumour
from rules.hexmap.annotations import Label, Marker, Rumour
from rules.hexmap.edits import NoteHex, PaintTerrain
from rules.hexmap.fog import Fog, fog_at
from rules.hexmap.records import HexNote
from rules.war.records import Banner
from tests.ui import faults
from tests.ui.driver import RIGHT, SHIFT
from tests.ui.test_map_tools import bare_picture, differing, where


def test_a_marker_is_placed_moved_shown_and_removed(gm):
    gm.begin()
    gm.press("N")
    gm.click_hex((3, 3))
    gm.type("Den")
    gm.click("icon_lair", "colour_b3392f", "ok")
    gm.drag((3, 3), (6, 4))
    assert gm.state.all(Marker) == (Marker(1, gm.hex(6, 4), "lair", "Den", "#b3392f"),)
    state = gm.state
    gm.click_hex((6, 4))
    gm.click("ok")
    assert gm.state is state and "Den" in gm.text("hex_card")
    gm.click("toggle_marker_1")
    assert gm.state.get(Marker, 1).public and gm.report == "Shown to the players: Den"
    gm.click_hex((6, 4), keys=SHIFT)
    assert not gm.state.all(Marker)


def test_a_label_shows_as_it_is_typed_and_is_dragged_by_its_letters(gm):
    gm.begin()
    gm.press("J")
    blank, start = bare_picture(gm), gm.at((4, 4)) + QPoint(10, 0)
    gm.click_hex(start)
    gm.fill(text="The Long Wolds", angle=90, size=100)
    assert differing(blank, bare_picture(gm)) > 500
    gm.click("ok")
    typed, end = gm.state.get(Label, 1), start + QPoint(0, 80)
    assert typed.hex == gm.hex(4, 4) and abs(typed.east - 1000 / gm.map.camera.scale) < 3
    gm.drag(end, end + gm.at((8, 4)) - gm.at((4, 4)))
    assert gm.state.get(Label, 1).hex == gm.hex(8, 4)
    gm.click("choose_layers", "layer_labels")
    gm.press("Escape")
    assert differing(blank, bare_picture(gm)) > 500, "the tool in hand shows its layer"
    gm.click_hex((8, 3))
    gm.click("remove")
    assert not gm.state.all(Label) and differing(blank, bare_picture(gm)) < 10


def test_the_fog_brush_the_selection_and_the_whole_map(gm):
    def graded(grade):
        return where(gm, lambda hex: fog_at(gm.state, hex) == grade)

    gm.begin()
    assert not gm.map.map_style().shows("fog")
    gm.click("tool_fog", "grade_explored")
    assert gm.map.map_style().shows("fog")
    gm.drag((5, 2), (5, 3))
    gm.click("grade_seen")
    gm.drag((5, 1), (5, 4))
    gm.click_hex((5, 3), keys=SHIFT)
    assert (graded(Fog.EXPLORED), graded(Fog.SEEN)) == ({(5, 2)}, {(5, 1), (5, 3), (5, 4)})
    gm.command("map_seen")
    assert (graded(Fog.EXPLORED), graded(Fog.UNKNOWN)) == ({(5, 2)}, set())
    gm.click("tool_region")
    gm.drag((5, 2), (6, 2))
    gm.click("selection_unknown")
    assert graded(Fog.UNKNOWN) == {(5, 2), (6, 2)}
    gm.click("tool_select")
    gm.click_hex((6, 2))
    gm.fill(seen=True)
    assert gm.text("known") == "The players have only seen it"
    gm.click_hex((6, 2), RIGHT)
    gm.choose("fog_explored")
    assert gm.find("explored").isChecked()


def test_notes_and_rumours_reach_the_players_from_the_card_and_the_menu(gm):
    gm.begin()
    hex = gm.hex(4, 4)
    gm.arrange(NoteHex(hex, "Ford", "A troll"))
    gm.click_hex(hex)
    for button, shown in (("toggle_name", "name"), ("toggle_notes", "all"), ("toggle_name", "nothing")):
        gm.click(button)
        assert gm.state.get(HexNote, hex).shown == shown
    gm.click("note")
    gm.submit(shown="all")
    gm.click_hex(hex, RIGHT)
    menu = gm.top
    gm.choose("about_notes")
    gm.wait(lambda: gm.top is not menu)
    gm.choose("toggle_notes")
    assert gm.state.get(HexNote, hex).shown == "name"
    gm.click("rumour")
    gm.submit(text="Gold under the bridge")
    assert "Gold under the bridge" in gm.text("hex_card")
    gm.click("remove_rumour")
    assert not gm.state.all(Rumour)


def test_a_rival_s_army_is_shown_from_the_card(demo):
    banner = demo.state.all(Banner)[-1]
    demo.game.seek(banner.hex)
    demo.settle()
    demo.click(f"toggle_banner_{banner.id}")
    assert demo.state.get(Banner, banner.id).public != banner.public


def test_the_ruler_by_a_drag_and_by_two_clicks(gm):
    gm.begin()
    gm.arrange(PaintTerrain((gm.hex(4, 4),), "water"))
    gm.press("D")
    gm.drag((4, 2), (4, 6))
    gm.point((9, 9))
    assert list(gm.map.tool.reading()) == ["Straight: 4 hexes, 100 miles", "Over land: 5 hexes, 125 miles"]
    gm.click_hex((1, 4))
    gm.click_hex((4, 4))
    assert list(gm.map.tool.reading()) == ["Straight: 3 hexes, 75 miles", "No way over land was found"]


def test_the_search_goes_to_a_place_far_away(gm):
    gm.begin(size=(200, 200))
    gm.arrange(NoteHex(gm.hex(3, 190), "Чёрный брод"), NoteHex(gm.hex(190, 3), "Топь", "Черный дуб"))
    gm.press("Ctrl+G")
    gm.type("чернила")
    assert not gm.find("ok").isEnabled()
    gm.fill(query="ЧЕРНЫЙ")
    gm.press("Down", "Return")
    assert gm.game.hex == gm.hex(190, 3) and gm.at((190, 3))


def test_the_map_s_controls_fit_a_laptop_in_russian(demo):
    def check(name):
        found = [*faults.clipped(demo, eliding=True), *faults.markup(demo), *faults.nameless(demo)]
        assert found == [], name

    name, hex = "<b>A&B</b> " + "Ш" * 69, demo.hex(12, 6)
    demo.command("language_ru")
    demo.arrange(
        PutMarker(Marker(0, hex, "inn", name)), PutLabel(Label(0, hex, name)), SpreadRumour(hex, name)
    )
    demo.game.seek(hex)
    demo.settle()
    assert all(
        each.visibleRegion().contains(each.rect()) for each in map(demo.find, ("tool_select", "tool_march"))
    )
    for tool in ("tool_fog", "tool_region", "tool_explored"):
        demo.click(tool)
        check(tool)
    state = demo.state
    for dialog in ("find_place", "terrains", "numbering", "resize_map", "add_label", "rumour", "add_marker"):
        demo.command(dialog) if dialog in demo.window.menus.actions else demo.click(dialog)
        check(dialog)
        demo.press("Escape" if dialog in ("find_place", "add_label", "add_marker") else "Return")
        assert demo.state is state and not demo.dialog, dialog
