"""The second window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QToolButton

from app.ui.shell.commands.players import players_window
from rules.hexmap.edits import NoteHex, PaintTerrain
from rules.hexmap.fog import Fog
from rules.hexmap.revealing import PaintFog
from rules.kingdom.rulings import SetValues


@pytest.fixture
def players(demo):
    demo.command("players_window")
    return players_window(demo.game)


def caught_up(gm, window):
    QTest.qWait(40)
    window.map.repaint()
    gm.wait(lambda: window.map.settled)
    return window.map.grab().toImage()


def words(gm, window):
    caught_up(gm, window)
    return "\n".join(each.text() for each in gm.visible(QLabel, window))


def test_it_follows_the_sheet_and_the_rolls(demo, players):
    demo.arrange(SetValues(1, {"treasury": 777}))
    demo.dice.faces = [13]
    assert "777" in words(demo, players)
    demo.click("next")
    assert "Stability: d20 (13)" in words(demo, players)
    demo.press("Ctrl+Z")
    assert "Stability: d20 (13)" not in words(demo, players)


def test_what_the_gm_does_in_the_fog_does_not_show_until_it_lifts(demo, players):
    before, hex = caught_up(demo, players), demo.hex(22, 8)
    demo.arrange(PaintTerrain((hex,), "water"), NoteHex(hex, "Drowned keep", "A lich", "name"))
    assert caught_up(demo, players) == before
    demo.mouse(QTest.mouseClick, players.map, players.map.position(hex).toPoint())
    assert "23.09 · Unknown" in words(demo, players)
    demo.arrange(PaintFog((hex,), Fog.SEEN))
    assert caught_up(demo, players) != before
    assert "Drowned keep" in words(demo, players) and "lich" not in words(demo, players)


def test_it_fills_a_display_takes_the_gms_view_and_language_and_closes_with_the_campaign(demo, players):
    demo.mouse(QTest.mouseClick, button := players.findChild(QToolButton, "screens"), button.rect().center())
    demo.choose("screen_1")
    assert players.isFullScreen()
    QTest.keyClick(players, Qt.Key.Key_Escape)
    assert not players.isFullScreen()
    demo.map.camera.zoom(1.5)
    demo.command("players_look")
    assert players.map.aim()[1] == demo.map.camera.scale
    demo.command("language_ru")
    assert "Казна" in words(demo, players)
    game = demo.game
    demo.command("close")
    assert players_window(game) is None
