"""A rule set with its own improvements, or its own order of phases, in the window."""

from msgspec.structs import replace

from app.render.legend import legend_lines
from app.render.style import MapStyle
from rules.campaign.house_rules import ChangeRules
from rules.hexmap.edits import PaintTerrain
from rules.house.rule_set import rule_set_of, with_value
from rules.kingdom.grants import PaintImprovement
from rules.kingdom.improvements import improvements_at
from tests.support.improvements import FORT, MINE
from tests.ui.test_territory import lit


def change(gm, value, *place):
    gm.arrange(ChangeRules(with_value(rule_set_of(gm.state), ("kingdom", *place), value)))


def standing(gm, column):
    return [row.id for row in improvements_at(gm.state, gm.hex(column, 4))]


def test_a_row_brings_its_tools_its_offer_and_its_picture(realm):
    assert not realm.all("tool_improvement") and not realm.all("tool_improvements")
    change(realm, (FORT, replace(MINE, a_month=2)), "land", "improvements")
    realm.arrange(PaintTerrain((realm.hex(4, 4), realm.hex(5, 4)), "hills"))
    realm.click("tool_improvement")
    assert not lit(realm, "legal")
    realm.fill(improvement="mine")
    assert lit(realm, "legal") == {realm.hex(4, 4): "6 BP", realm.hex(5, 4): "6 BP"}
    realm.click_hex((4, 4))
    realm.click("tool_select")
    realm.click_hex((5, 4))
    realm.click("build_mine")
    assert standing(realm, 4) == standing(realm, 5) == ["mine"] and realm.text("strip_treasury") == "188"
    assert "Mine" in realm.text("facts") and not realm.all("build_mine")
    names = [line[1] for line in legend_lines(realm.state, MapStyle())]
    assert "Mine" in names and "Fort" not in names
    realm.click("tool_improvements", "removing")
    realm.drag((4, 4), (5, 4))
    assert standing(realm, 4) == standing(realm, 5) == []


def test_each_improvement_of_a_hex_is_drawn_and_again_when_its_art_changes(realm):
    fort = replace(FORT, needs_road=False)
    change(realm, (MINE, fort), "land", "improvements")
    pictures = [realm.picture()]
    for row in (MINE, fort):
        realm.arrange(PaintImprovement((realm.hex(4, 4),), True, row.id))
        pictures.append(realm.picture())
    change(realm, (MINE, replace(fort, art="forest")), "land", "improvements")
    pictures.append(realm.picture())
    assert all(pictures.count(each) == 1 for each in pictures)


def test_the_turn_panel_follows_another_order(realm):
    change(realm, ("income", "improvement", "expiry", "event", "event_check", "stability", "loss"), "month")
    panel = realm.text("turn")
    assert sorted(names := ["Income", "Improvement", "Event", "Upkeep"], key=panel.index) == names
    buttons = []
    for _ in range(3):
        buttons.append(realm.text("next"))
        realm.click("next")
    assert buttons == ["On to the Event phase · Shift+Enter", "On to Upkeep", "Check Stability"]
    assert realm.text("next") == "Collect taxes"
