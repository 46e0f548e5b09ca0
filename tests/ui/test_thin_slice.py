from rules.hexmap.records import hexes_of, terrain_id
from rules.kingdom.records import Kingdom
from rules.kingdom.turn import step_of


def test_paint_claim_check_restart_undo_and_switch_language(gm):
    gm.click("new")
    gm.submit(path=gm.folder / "first", width=8, height=6, ground="")
    gm.click("terrain_hills")
    gm.click_hex((3, 3))
    assert terrain_id(gm.state, gm.hex(3, 3)) == "hills"

    gm.click("next")
    gm.submit(name="Тарн")
    gm.click_hex((3, 3))
    assert list(hexes_of(gm.state, 1)) == [gm.hex(3, 3)]
    assert gm.text("strip_treasury") == "49"

    gm.dice.faces = [1, 100]
    gm.press("Shift+Return", "Return", "Return")
    gm.fill(dice=True)
    gm.fill(die=20)
    gm.press("Return")
    assert "d20 (20)" in gm.report

    played = gm.state
    gm.restart()
    assert gm.state == played
    assert step_of(gm.state, 1) == "improvement"

    gm.press("Ctrl+Z")
    assert step_of(gm.state, 1) == "stability"
    assert gm.state.get(Kingdom, 1).treasury == 49

    gm.command("language_ru")
    assert "Казна" in gm.text()
    assert gm.report.startswith("Отменено")
