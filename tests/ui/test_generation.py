"""Generating a world in the window."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.ui.map.generation.dialog import GenerateDialog
from app.ui.map.generation.preview import Preview
from rules.hexmap.generation.action import with_world
from rules.hexmap.generation.recipe import Recipe
from rules.hexmap.records import RiverLayer, TerrainLayer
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
    assert gm.state == with_world(gm.state, Recipe("Oakmere", "islands", sea=20))


def test_a_world_on_the_open_map_is_one_undo_step(realm):
    before = realm.state
    GenerateDialog(realm.window, realm.game).open()
    next_picture(realm)
    seed = realm.text("seed")
    realm.click("another")
    assert realm.text("seed") != seed and realm.state is before
    realm.submit(seed="3")
    assert realm.state == with_world(before, Recipe("3")) and not realm.dialog
    realm.press("Ctrl+Z")
    assert realm.state == before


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
