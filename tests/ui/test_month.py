"""The guided month, its dice, rivals and standing orders."""

from PySide6.QtTest import QTest

from rules.campaign.month import AdvanceMonth
from rules.core.calendar import now
from rules.hexmap.records import hexes_of, owner_of
from rules.kingdom.holdings import size
from rules.kingdom.records import Kingdom, Orders
from rules.kingdom.rulings import SetValues
from rules.kingdom.turn import SetPhase, step_of
from tests.ui.driver import LEFT


def step(gm):
    return step_of(gm.state, gm.game.kingdom)


def finish_month(gm):
    """Taxes fail and no event is foreseen."""
    gm.dice.faces = [1, 100]
    gm.press("Shift+Return", "Return", "Return")


def test_a_year_from_an_empty_map_to_a_hex_lost_to_unrest(gm):
    gm.click("new")
    gm.submit(path=gm.folder / "year", width=14, height=9, ground="")
    gm.click("tool_fill", "terrain_plains")
    gm.click_hex((0, 0))
    for tool in ("tool_explored", "tool_cleared"):
        gm.click(tool, "brush_1")
        gm.drag((0, 4), (13, 4))
    gm.click("next")
    gm.submit(name="Tarn", preset=70)
    for month in range(12):
        assert now(gm.state) == month
        if month:
            gm.dice.faces = [20 if month < 6 else 2]
            gm.click("next")
        if step(gm) == "loss":
            break
        gm.click("claims")
        gm.click_hex((month + 1, 4))
        gm.click("road", "farm")
        if month == 5:
            played = gm.state
            gm.restart()
            assert gm.state == played and "1 of 1" in gm.text("turn")
        gm.dice.faces = [20, 100]
        gm.click("next", "next", "next")
    assert (month, gm.text("strip_unrest"), size(gm.state, 1)) == (11, "12 !", 11)
    gm.click("next")
    assert "K14" in gm.report and step(gm) == "loss"
    gm.click_hex((11, 4))
    assert not owner_of(gm.state, gm.hex(11, 4))
    assert any("lost to Unrest" in line for line in gm.journal(4))
    finish_month(gm)
    assert gm.text("date") == "January, year 2"


def test_a_quiet_month_takes_four_keys(realm):
    finish_month(realm)
    realm.dice.faces = [20, 20, 100]
    realm.press("Return", "Shift+Return", "Return", "Return")
    assert (now(realm.state), step(realm)) == (2, "stability")


def test_a_second_enter_or_click_does_not_skip_the_improvement_phase(realm):
    finish_month(realm)
    realm.press("Return", "Return", "Ctrl+Return")
    assert step(realm) == "improvement" and "Shift+Enter" in realm.report
    assert "Shift+Enter" in realm.text("next")
    realm.arrange(SetPhase(1, "upkeep"))
    realm.click("next")
    next_step = realm.find("next")
    QTest.mouseDClick(next_step, LEFT)  # only the second half of one
    QTest.mouseRelease(next_step, LEFT)
    assert step(realm) == "improvement"
    realm.arrange(SetValues(1, {"treasury": 0}))
    realm.press("Return")
    assert step(realm) == "income"


def test_typed_dice_need_no_mouse_and_leave_the_shortcuts_working(realm):
    realm.press("Ctrl+D", "Shift+Return")
    assert "%" in realm.text("odds")
    realm.type("21\n")
    assert step(realm) == "income" and "1 to 20" in realm.report
    realm.type("17\n")
    assert "d20 (17)" in realm.report
    realm.press("Ctrl+Z")
    assert step(realm) == "income"
    realm.press("Ctrl+Y", "R")
    assert realm.game.view.tool == "road"
    realm.type("00\n")
    assert now(realm.state) == 1
    assert any("(100)" in line for line in realm.journal(3))


def test_one_roll_is_made_the_other_way_and_cancel_changes_nothing(realm):
    realm.click("next")
    state = realm.state
    realm.click("next_other_dice")
    realm.type("x\n")
    assert "1 to 20" in realm.text("status")
    realm.press("Escape")
    assert realm.state is state
    realm.click("next_other_dice")
    realm.type("9\n")
    assert "d20 (9)" in realm.report
    realm.fill(dice=True)
    realm.dice.faces = [88]
    realm.click("next_other_dice")
    assert "(88)" in realm.report


def test_anarchy_shows_the_way_out(realm):
    realm.arrange(SetValues(1, {"unrest": 20}))
    realm.press("C")
    realm.click_hex((8, 4))
    assert "K8" in realm.report
    realm.click("restore_order")
    realm.type("9\n")
    assert not realm.all("restore_order")
    realm.click_hex((8, 4))
    assert size(realm.state, 1) == 6


def test_a_kingdom_with_no_land_plays_on_and_can_claim_anywhere(realm):
    realm.click("tool_ownership", "removing", "brush_4")
    realm.click_hex((5, 4))
    assert "no land" in realm.text("turn")
    finish_month(realm)
    assert step(realm) == "improvement"
    realm.click("claims")
    realm.click_hex((0, 9))
    assert size(realm.state, 1) == 1


def found_rival(gm, npc):
    gm.command("found")
    gm.submit(name="Rival", npc=npc)
    gm.click_hex((8, 8))


def test_the_month_waits_for_a_rival_played_by_hand(realm):
    found_rival(realm, npc=False)
    finish_month(realm)
    assert now(realm.state) == 0 and realm.text("next") == "Next: Tarn"
    realm.press("Return")
    assert realm.game.realm == 1
    finish_month(realm)
    assert now(realm.state) == 1


def test_a_rivals_steward_plays_by_itself_and_hexes_change_hands(realm):
    found_rival(realm, npc=True)
    realm.fill(realm=1)
    finish_month(realm)
    assert now(realm.state) == 1
    realm.click("tool_select")
    realm.click_hex((3, 4))
    realm.click("transfer")
    realm.submit(owner=2)
    assert realm.hex(3, 4) in hexes_of(realm.state, 2)
    realm.tab("realms")
    realm.click("show_2", "dissolve_2")
    assert realm.game.realm == 1 and "Rival" not in realm.text("tabs")


def test_a_realm_that_goes_while_its_page_is_hidden_is_gone_from_it(realm):
    realm.command("found")
    realm.submit(name="Rival")
    realm.fill(realm=1)
    realm.tab("realms")
    assert "Rival" in realm.text("tabs")
    realm.click("page_map", "undo", "page_kingdom")
    assert "Rival" not in realm.text("tabs")


def test_orders_are_given_and_an_advance_is_one_undo(realm):
    realm.tab("realms")
    realm.fill(policy="build", direction="n", reserve="9\n")
    assert realm.state.get(Orders, 1) == Orders(1, 9, False, "build", "n")
    state = realm.state
    realm.click("advance")
    realm.submit(months=5, pause=False)
    realm.wait(lambda: not realm.dialog)
    assert now(realm.state) == 5
    realm.click("undo")
    assert realm.state == state


def test_an_advance_shows_its_progress_and_stops(realm):
    realm.press("Ctrl+M")
    realm.submit(months=1000, pause=False)
    assert 0 < realm.find("progress").value() == now(realm.state)
    realm.click("cancel")
    month = now(realm.state)
    realm.settle()
    assert now(realm.state) == month < 50


def test_an_advance_pauses_on_trouble_and_goes_on(realm):
    realm.arrange(AdvanceMonth(), SetValues(1, {"unrest": 16}))
    realm.press("Ctrl+M")
    realm.submit(months=2)
    realm.wait(lambda: realm.find("ok").isEnabled())
    assert "Tarn" in realm.text("status") and now(realm.state) == 2
    realm.click("ok")
    realm.wait(lambda: not realm.dialog)
    assert now(realm.state) == 3


def test_the_charts_follow_the_months(demo):
    demo.tab("charts")
    curves = demo.find("charts").curves
    assert list(curves["size"].yData)[-1] == size(demo.state, 1)
    demo.arrange(AdvanceMonth())
    assert len(curves["treasury"].xData) == now(demo.state) + 1
    assert curves["treasury"].yData[-1] == demo.state.get(Kingdom, 1).treasury
