"""Making the realm one's own by clicks: a neighbour, a named building, magic items and a mine."""

from PySide6.QtWidgets import QApplication

from rules.core.calendar import now
from rules.core.realms import Realm
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.records import has_line, hexes_of
from rules.kingdom.cities import AddDistrict, FoundCity
from rules.kingdom.construction import Build
from rules.kingdom.holdings import capital_of, has_farm, has_sheet
from rules.kingdom.improvements import hexes_with, improvement
from rules.kingdom.neighbours import AddNeighbour
from rules.kingdom.premises import lot_name
from rules.kingdom.records import City, Kingdom, Lot, MagicItem
from rules.kingdom.ruleset import figures
from tests.ui import faults
from tests.ui.test_cities import put


def test_a_neighbour_is_drawn_lets_the_month_go_by_and_gets_a_sheet(realm):
    realm.command("add_neighbour")
    realm.type("Varn\n")
    realm.drag((3, 6), (4, 6), (5, 6))
    realm.click("neighbour_town")
    realm.click_hex((4, 6))
    realm.submit(name="Varnholm", population=5000)
    realm.click_hex((4, 6))
    realm.submit(name="Old Varn")
    assert "3 hexes · 1 town" in realm.text("neighbour") and not list(faults.clipped(realm))
    realm.click("back")
    while now(realm.state) == 0:
        realm.click("next")
    assert realm.game.realm == 1 and not has_sheet(realm.state, 2)
    realm.tab("realms")
    realm.click("sheet_2", "ok")
    assert capital_of(realm.state, 2).name == "Old Varn" and len(hexes_of(realm.state, 2)) == 3


def test_founding_beside_a_neighbour_makes_a_new_kingdom(gm):
    gm.begin()
    gm.arrange(AddNeighbour("Varn"))
    gm.click("neighbour/found")
    gm.submit(name="Tarn")
    assert [(each.name, has_sheet(gm.state, each.id)) for each in gm.state.all(Realm)] == [
        ("Varn", False),
        ("Tarn", True),
    ]


def test_a_building_is_named_and_moved_to_a_named_district(realm):
    realm.arrange(
        FoundCity(1, realm.hex(5, 4), "Keep"),
        AddDistrict(1, 1, 0, "east"),
        Build(1, 1, 0, Lot("smith", 0, 0)),
    )
    realm.tab("cities")
    assert (realm.text("city_economy"), realm.text("city_consumption")) == ("+1", "+2")
    put(realm, (0, 0))
    realm.click("describe")
    realm.submit(name="<b>The Anvil", owner="The guild", notes="Forges keys")
    assert all(each in realm.text("tabs") for each in ("<b>The Anvil", "Owner: The guild", "Forges keys"))
    assert not list(faults.markup(realm))
    realm.click("move", "district_1", "name_district")
    realm.type("Docks\n")
    put(realm, (2, 3))
    old, docks = realm.state.get(City, 1).districts
    assert (old.lots, docks.lots, docks.title) == ((), (Lot("smith", 2, 3),), "Docks")
    assert lot_name(realm.state, 1, 1, docks.lots[0]) == "<b>The Anvil"
    assert realm.state.get(Kingdom, 1).treasury == 200 and realm.all("describe")


def test_items_are_listed_one_by_one_and_from_a_sheet(realm):
    realm.tab("treasury")
    realm.click("magic_items", "add_item")
    realm.submit(name="Wand of sparks", gold=9000)
    QApplication.clipboard().setText("Name\tPrice\nWand\t300 gp\nA wand case\t5")
    realm.click("sheet", "paste_sheet", "ok")
    realm.fill(search="wand")
    realm.press("Return")
    assert realm.text("name") == "Wand"
    realm.submit(gold=350)
    realm.click("remove_item")
    assert [(each.name, each.tier) for each in realm.state.all(MagicItem)] == [
        ("Wand of sparks", "green"),
        ("A wand case", "white"),
    ]


def test_a_mine_is_added_in_the_editor_and_the_steward_builds_it(realm):
    peak = realm.hex(6, 4)
    realm.arrange(PaintTerrain((peak,), "mountains"))
    realm.command("house_rules")
    realm.type("K20\n")
    realm.click("kingdom.land.improvements/add", "art_mine")
    realm.submit(name_en="Deep mine", prices_mountains=5, stats_economy=2)
    realm.click("ok", "ok")
    mine = improvement(realm.state, "deep_mine")
    assert (mine.art, mine.prices, mine.stats) == ("mine", {"mountains": 5}, {"economy": 2})
    realm.command("advance")
    realm.submit(months=1)
    realm.wait(lambda: now(realm.state) == 1 and not realm.dialog)
    assert hexes_with(realm.state, mine) == [peak]
    realm.tab("sheet")
    assert "Deep mine × 1" in realm.text("improvements")


def test_the_ready_improvements_are_found_by_name_and_need_only_ok(realm):
    realm.command("house_rules")
    for name in ("mine", "sawmill", "fishery"):
        realm.fill(search=name)
        realm.press("Return", "Return")
        realm.submit()
    realm.click("ok", "ok")
    rows = figures(realm.state).land.improvements
    assert [(row.id, row.art, row.code) for row in rows] == [
        ("mine", "mine", 1),
        ("sawmill", "sawmill", 2),
        ("fishery", "fishery", 3),
    ]
    realm.click_hex((3, 4))
    realm.click("build_fishery")
    assert "needs a river" in realm.report
    realm.arrange(PaintTerrain((realm.hex(2, 4),), "water"))
    realm.click("build_fishery")
    assert hexes_with(realm.state, rows[2]) == [realm.hex(3, 4)]


def test_giving_farms_lays_no_roads(realm):
    realm.click("setup", "tool_farms")
    realm.click_hex((4, 4))
    hex = realm.hex(4, 4)
    assert has_farm(realm.state, hex) and not has_line(realm.state, hex, "road")
