import pytest
from PySide6.QtTest import QTest

from rules.hexmap.edits import PaintTerrain
from rules.kingdom.cities import FoundCity
from rules.kingdom.records import City, Lot
from tests.ui.driver import LEFT, RIGHT


@pytest.fixture
def city(realm):
    realm.arrange(FoundCity(1, realm.hex(5, 4), "Keep", ("south",)))
    realm.mouse(QTest.mouseDClick, realm.map, realm.at((5, 4)))
    return realm


def offered(gm):
    palette = gm.find("palette")
    return [palette.item(row) for row in range(palette.count()) if not palette.isRowHidden(row)]


def take(gm, name):
    gm.fill(search=name)
    palette, item = gm.find("palette"), next(item for item in offered(gm) if item.text() == name)
    palette.scrollToItem(item)
    gm.mouse(QTest.mouseClick, palette.viewport(), palette.visualItemRect(item).center())


def put(gm, place, button=LEFT, how=QTest.mouseClick):
    board = gm.find("district")
    gm.mouse(how, board, board.area(place).center().toPoint(), button)


def district(gm, index=0):
    return gm.state.get(City, 1).districts[index]


def test_founding_shows_the_sites_price_and_months(realm):
    realm.arrange(PaintTerrain((realm.hex(5, 4),), "forest"))
    realm.tab("cities")
    realm.click("go_found")
    realm.click_hex((5, 4))
    assert "4 BP" in realm.text() and "2 months" in realm.text()
    realm.type("Glade\n")
    realm.click("open_city")
    assert "ready in 2 months" in realm.text("tabs")
    realm.click("finish")
    assert district(realm).months_left == 0


def test_the_palette_is_searched_by_name_in_either_language_and_by_effect(city):
    assert len(offered(city)) == 44
    city.fill(search="черный")
    assert [item.text() for item in offered(city)] == ["Black Market"]
    city.fill(search="defence")
    assert {"Castle", "Watchtower"} <= {item.text() for item in offered(city)}


def test_legal_places_light_up_and_the_others_say_why_not(city):
    take(city, "Mill")
    assert city.find("district").scene.lit == {(x, 5) for x in range(6)}
    put(city, (2, 2), how=QTest.mouseMove)
    assert "K18" in city.text("board_hint") and "water" in city.text("board_hint")
    put(city, (2, 2))
    assert not district(city).lots
    put(city, (2, 5))
    assert district(city).lots == (Lot("mill", 2, 5),)
    assert city.text("city_population") == "250"


def test_a_long_building_turns(city):
    take(city, "Theater")
    put(city, (0, 0), RIGHT)
    put(city, (0, 0))
    assert district(city).lots == (Lot("theater", 0, 0, turned=True),)


def test_a_wall_goes_on_any_side_but_the_water(city):
    take(city, "City Wall")
    assert city.find("district").scene.lit == {"north", "east", "west"}
    put(city, "north")
    assert city.text("defence") == "4"
    city.press("Escape")
    put(city, "north")
    city.click("demolish")
    assert city.text("defence") == "0"


def test_a_tenement_is_upgraded_and_demolished(city):
    city.click("setup")
    take(city, "Tenement")
    put(city, (1, 1))
    put(city, (1, 1))
    city.click("upgrade")
    assert district(city).lots == (Lot("house", 1, 1),)
    put(city, (1, 1))
    city.click("demolish")
    assert not district(city).lots


def test_a_district_is_added_built_in_by_keyboard_and_undone(city):
    put(city, "east")
    city.click("add_district", "district_1", "setup")
    take(city, "Park")
    put(city, (0, 0), how=QTest.mouseMove)
    city.find("district").setFocus()
    city.press("Right", "Down", "Space")
    assert district(city, 1).lots == (Lot("park", 1, 1),)
    city.press("Ctrl+Z", "Ctrl+Z")
    assert not city.all("district_1")


def test_a_city_is_renamed_and_removed(city):
    city.click("rename")
    city.type("Hold\n")
    assert city.text("city") == "Hold"
    city.click("remove_city")
    assert city.all("go_found")
