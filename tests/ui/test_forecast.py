"""The forecast and the warnings in the window."""

import multiprocessing

from app.forecast import play
from app.ui.pages.kingdom.forecast.page import ForecastPage
from rules.forecast.bands import outlook
from rules.kingdom.records import Orders
from rules.kingdom.rulings import SetValues
from tests.ui import faults


def page(gm):
    return gm.window.findChild(ForecastPage)


def test_two_plans_side_by_side(realm):
    gm = realm
    gm.arrange(SetValues(1, {"economy": 40, "stability": 40, "treasury": 3, "consumption": 0}))
    gm.tab("forecast")
    assert not gm.find("policy_1").isEnabled()
    gm.fill(two_plans=True, policy_1="save", keep_promotion_1="expansionist", forecast_months=3, futures=6)
    before, stored, dice = gm.state, gm.game.session.file.path.read_bytes(), gm.dice.getstate()
    gm.click("run_forecast")
    gm.wait(lambda: not gm.all("progress"))
    brief = page(gm).run.brief
    expected = [outlook(each) for each in zip(*(play(before, brief, n) for n in range(6)), strict=True)]
    assert brief.months == 3 and expected[0] != expected[1]
    assert page(gm).bands.charts["size"].plans == [each.bands["size"] for each in expected]
    for index, each in enumerate(expected):
        assert gm.text(f"debt_{index}").endswith(f"({each.struck['debt']} of 6)")
    assert gm.state is before and gm.game.session.file.path.read_bytes() == stored
    assert gm.dice.getstate() == dice and not gm.all("forecast_status")
    assert not [*faults.clipped(gm), *faults.nameless(gm)]
    gm.click("adopt_1")
    assert gm.state.get(Orders, 1).policy == "save" and "Run it again" in gm.text("forecast_status")
    gm.tab("realms")
    gm.fill(keep_festivals="", direction="n")
    assert gm.state.get(Orders, 1).edicts == {"taxation": "light", "promotion": "expansionist"}


def test_a_run_stops_when_told_to_and_when_the_campaign_closes(realm):
    gm = realm
    gm.tab("forecast")
    gm.fill(futures=2000)
    for stop in ("button", "close"):
        gm.press("Ctrl+Shift+F")
        gm.wait(lambda: gm.all("debt_0"))
        assert gm.all("progress") and multiprocessing.active_children()
        if stop == "button":
            gm.click("run_forecast")
            assert gm.text("forecast_status").startswith("Stopped after") and gm.all("debt_0")
        else:
            gm.press("Ctrl+W")
        gm.wait(lambda: not multiprocessing.active_children())


def test_warnings_come_and_go_on_the_sheet(realm):
    gm = realm
    gm.arrange(SetValues(1, {"economy": 40, "loyalty": 40, "stability": 40}))
    gm.tab("sheet")
    assert not gm.all("warnings")
    gm.arrange(SetValues(1, {"stability": 7, "treasury": 50, "consumption": 30}))
    assert "Stability passes only on 18+ (15%)" in gm.text("warnings")
    assert "The treasury runs out in about 3 months" in gm.text("warnings")
    gm.click("to_forecast")
    assert gm.all("run_forecast")
