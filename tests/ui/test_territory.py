"""Acting on the map: lit hexes, refusals, and the GM's last word."""

from app.ui.map.canvas.overlay import Highlight
from rules.hexmap.edits import DrawLine, PaintTerrain
from rules.hexmap.records import has_line, hexes_of, owner_of
from rules.kingdom.cities import FoundCity
from rules.kingdom.holdings import cities_of, has_farm
from rules.kingdom.records import Kingdom
from tests.ui.driver import RIGHT


def lit(gm, tone):
    shown: list[Highlight] = gm.map.tool.highlights(gm.map.hover, lambda hex: True)
    return {each.hex: each.text.replace("\u00a0", " ") for each in shown if each.tone == tone}


def remark(gm, place):
    gm.point(place)
    return gm.map.tool.remark(gm.map.hover)[0]


def test_the_frontier_lights_up_with_its_price_until_the_limit_is_used(realm):
    realm.arrange(PaintTerrain((realm.hex(2, 4),), "water"))
    realm.click("claims")
    land = set(hexes_of(realm.state, 1))
    frontier = {other for hex in land for other in hex.neighbours()} - land - {realm.hex(2, 4)}
    assert lit(realm, "legal") == dict.fromkeys(frontier, "1 BP")
    assert "K16" in remark(realm, (2, 4))
    assert "0 of 1" in realm.text("turn")
    realm.click_hex((8, 4))
    assert "1 of 1" in realm.text("turn")
    assert not lit(realm, "legal")
    assert "why not" in realm.map.tool.advice()


def test_a_refusal_names_its_rule_and_the_override_is_in_the_journal(realm):
    state = realm.state
    realm.press("C")
    realm.click_hex((0, 0))
    assert "K16" in realm.report
    assert realm.state is state
    realm.click("override")
    assert owner_of(realm.state, realm.hex(0, 0)) == 1
    assert any(line.startswith("GM's ruling") and "K16" in line for line in realm.journal(3))
    assert not realm.all("override")


def test_roads_are_priced_by_terrain_and_river_and_a_farm_needs_one(realm):
    realm.arrange(
        PaintTerrain((realm.hex(4, 4),), "swamp"), DrawLine((realm.hex(5, 3), realm.hex(5, 4)), "river")
    )
    realm.click("tool_farm")
    assert not lit(realm, "legal")
    assert "K20" in remark(realm, (3, 4))
    realm.click("tool_road")
    assert [lit(realm, "legal")[realm.hex(x, 4)] for x in (3, 4, 5)] == ["1 BP", "4 BP", "2 BP"]
    realm.click_hex((5, 4), RIGHT)
    realm.choose("bank_road")
    realm.click("farm")
    assert has_farm(realm.state, realm.hex(5, 4))
    assert realm.text("strip_treasury") == "197"


def test_what_a_loss_would_cut_off_shows_before_the_choice(realm):
    realm.arrange(FoundCity(1, realm.hex(3, 4), "Keep"))
    realm.click("tool_abandon")
    assert lit(realm, "later")[realm.hex(5, 4)] == "cuts 2"
    assert "Cuts off 2 hexes" in remark(realm, (5, 4))
    assert set(lit(realm, "harm")) == {realm.hex(6, 4), realm.hex(7, 4)}
    realm.click_hex((5, 4))
    assert realm.text("strip_unrest") == "1"


def test_networks_are_numbered_and_a_route_is_built_as_far_as_the_limit(realm):
    realm.arrange(*(DrawLine((realm.hex(x, 4),), "road") for x in (3, 7)))
    realm.click("tool_route")
    assert sorted(lit(realm, "network").values()) == ["#1", "#2"]
    realm.click_hex((3, 4))
    assert "3 new road hexes for 3" in remark(realm, (7, 4))
    assert (len(lit(realm, "legal")), len(lit(realm, "later"))) == (1, 2)
    realm.click_hex((7, 4))
    assert [has_line(realm.state, realm.hex(x, 4), "road") for x in (4, 5, 6)] == [True, False, False]
    assert "network" in realm.text("facts")


def test_every_figure_opens_its_breakdown_and_takes_a_modifier(realm):
    for name in ("economy", "loyalty", "stability", "control_dc", "consumption", "size"):
        shown = realm.text(f"strip_{name}").lstrip("+")
        realm.click(f"strip_{name}")
        assert realm.top.objectName() == "breakdown"
        assert shown in realm.text().split("\n")
        realm.press("Escape")
    realm.click("strip_control_dc", "modify")
    realm.submit(label="Long winter", value=3)
    assert realm.text("strip_control_dc") == "28"
    assert "Long winter" in realm.journal(1)[0]
    realm.tab("sheet")
    realm.click("remove_modifier_1")
    assert realm.text("strip_control_dc") == "25"


def test_a_value_is_set_by_typing_over_it(realm):
    realm.click("strip_treasury")
    realm.type("7\n")
    assert realm.state.get(Kingdom, 1).treasury == 7
    assert realm.journal(1)[0].startswith("GM's ruling")


def test_a_feature_counts_while_its_hex_is_owned(realm):
    loyalty = int(realm.text("strip_loyalty"))
    realm.click_hex((4, 4))
    realm.click("feature")
    realm.submit(kind="landmark", name="Tall stone")
    assert "Tall stone" in realm.text("hex_card")
    assert int(realm.text("strip_loyalty")) == loyalty + 1
    realm.click("remove_feature_1")
    assert int(realm.text("strip_loyalty")) == loyalty


def test_a_free_town_is_placed_and_annexed_with_the_odds_shown(realm):
    realm.click_hex((8, 4))
    realm.click("free_town")
    realm.submit(name="Ferry")
    assert "Annex" in realm.text("claim") and "%" in realm.text("claim")
    realm.click("claim_other_dice")
    realm.type("1\n")
    realm.type("3\n")
    realm.type("4\n")
    assert [city.name for city in cities_of(realm.state, 1)] == ["Ferry"]
    assert realm.text("strip_unrest") == "7"


def test_a_kingdom_of_thirty_hexes_is_entered_from_paper(gm):
    gm.begin()
    gm.click("setup", "next")
    gm.submit(name="Paper")
    for column in (3, 4, 5):
        gm.drag((column, 0), (column, 9))
    gm.click("tool_farms")
    gm.drag((3, 1), (3, 6))
    gm.click("tool_city")
    gm.click_hex((4, 4))
    gm.submit(name="Seat")
    assert gm.text("strip_treasury") == "50"
    gm.click("setup_totals")
    gm.submit(treasury=12, unrest=3, economy=41, loyalty=38, stability=44)
    gm.click("setup_phase")
    gm.submit(phase="upkeep")
    gm.click("setup_done")
    names = ("size", "treasury", "unrest", "economy", "control_dc", "consumption")
    assert [gm.text(f"strip_{name}") for name in names] == ["30", "12", "3", "+41", "50", "19"]
    assert "9 or more, 60%" in gm.text("turn")
