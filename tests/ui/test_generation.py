"""Generating a world in the window."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.formats.rulesets import default_rule_set
from app.ui.map.generation.dialog import GenerateDialog
from app.ui.map.generation.preview import Preview
from rules.campaign.new import new_campaign
from rules.campaign.worlds import MakeWorld, starting_world
from rules.core.systems import plays
from rules.hexmap.annotations import Marker
from rules.hexmap.generation.action import with_world
from rules.hexmap.generation.recipe import Recipe, full_recipe
from rules.hexmap.grid import Grid
from rules.hexmap.records import RiverLayer, TerrainLayer
from rules.key.records import HexSite
from rules.travel.records import Party
from tests.ui.faults import clipped, nameless


def next_picture(gm):
    preview = gm.dialog.findChild(Preview)
    before = preview.picture
    gm.wait(lambda: preview.picture != before)


def test_a_new_campaign_gets_the_world_that_was_asked_for(gm):
    gm.click("new")
    assert gm.text("seed")
    gm.fill(ground="")
    assert not gm.all("seed")
    gm.fill(ground=None, seed="Oakmere", shape="islands", pointy=True)
    gm.wait(lambda: not gm.dialog.findChild(Preview).picture.isNull())
    gm.find("sea").setValue(20)
    next_picture(gm)
    assert not [*clipped(gm), *nameless(gm)]
    gm.click("ok")
    assert gm.state.all(RiverLayer)
    asked = replace(full_recipe("Oakmere", "en"), shape="islands", sea=20)
    blank = new_campaign(default_rule_set(), gm.state.get(Grid))
    assert gm.state == starting_world(blank, MakeWorld(asked)) and gm.state.all(Marker)


def test_a_world_on_the_open_map_is_one_undo_step(realm):
    before = realm.state
    GenerateDialog(realm.window, realm.game).open()
    next_picture(realm)
    seed = realm.text("seed")
    realm.click("another")
    assert realm.text("seed") != seed and realm.state is before
    realm.submit(seed="3", valleys=False, regions=False, towns=False)
    assert realm.state == with_world(before, Recipe("3")) and not realm.dialog
    realm.press("Ctrl+Z")
    assert realm.state == before


def test_a_world_to_explore_is_one_click_away(gm):
    gm.click("explore_world")
    (party,) = gm.state.all(Party)
    assert plays(gm.state, "travel") and len(gm.state.all(HexSite)) > 300
    assert {marker.hex: marker.icon for marker in gm.state.all(Marker)}[party.hex] in ("town", "port")


def test_the_tick_stocks_the_new_world(gm):
    gm.begin(ground="")
    GenerateDialog(gm.window, gm.game).open()
    gm.submit(seed="3", stock=True)
    assert gm.state.all(HexSite)


def test_cancelling_a_large_world_changes_nothing(gm):
    def cancel():
        if gm.all("progress"):
            gm.find("cancel").click()

    gm.begin(size=(1500, 1500), ground="")
    dialog = GenerateDialog(gm.window, gm.game)
    dialog.open()
    timer = QTimer(dialog, interval=10, timeout=cancel)
    timer.start()
    dialog.submit()
    assert not gm.state.all(TerrainLayer) and QApplication.activeModalWidget() is dialog
