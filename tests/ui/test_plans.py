"""Planning a turn with the ordinary tools, in the GM's window and in the players'."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from app.ui.shell.commands.players import players_window
from rules.campaign.telling import Tell
from rules.core.calendar import now
from rules.core.people import Person, WritePerson
from rules.hexmap.records import has_line, owner_of
from rules.kingdom.cities import FoundCity
from rules.kingdom.government import Appoint
from rules.kingdom.holdings import building_counts, has_farm, size
from rules.kingdom.plans.records import Agenda, listed
from rules.kingdom.records import City, Kingdom
from rules.kingdom.turn import step_of


@pytest.fixture
def town(realm):
    realm.arrange(FoundCity(1, realm.hex(5, 4), "Highgate"))
    return realm


def treasury(gm):
    return gm.game.session.campaign.get(Kingdom, 1).treasury


def lines(view):
    return [each.replace("\xa0", " ") for each in view.model().stringList()]


def use(gm, tool, *places):
    gm.click(f"plan/{tool}")
    for place in places:
        gm.click_hex(place)


def build(gm, name, block):
    gm.click("plan/buildings")
    palette, board = gm.find("palette"), gm.find("district")
    palette.setCurrentItem(palette.findItems(name, Qt.MatchFlag.MatchExactly)[0])
    gm.mouse(QTest.mouseClick, board, board.area(block).center().toPoint())


def test_two_turns_are_planned_and_compared_one_is_committed_and_the_queue_carries_on(town):
    gm = town
    gm.click("open_plan")
    use(gm, "claims", (8, 4), (9, 4))
    use(gm, "roads", (8, 4))
    use(gm, "farms", (8, 4))
    assert lines(gm.find("projects")) == [
        "Claim · 09.05 · 1 BP, 1 so far",
        "Claim · 10.05 · 1 BP, 2 so far · February, year 1 · Claims: this month's limit of 1 is used up",
        "Road · 09.05 · 1 BP, 3 so far",
        "Farm · 09.05 · 2 BP, 5 so far",
    ]
    assert (gm.text("planned_treasury"), gm.text("planned_size")) == ("200 → 196", "5 → 6 (7)")
    assert gm.text("plan").count("1 of 1") == 3

    gm.click("slot_b")
    build(gm, "Smith", (0, 0))
    gm.click("plan/edicts", "taxation_light")
    assert "Planned" in gm.text("tabs")
    gm.click("compare")
    assert (gm.text("a_after_cost"), gm.text("a_whole_cost"), gm.text("b_after_cost")) == (
        "4 BP",
        "5 BP",
        "6 BP",
    )
    economy = [gm.text(f"{column}_economy") for column in ("before", "a_after", "b_after")]
    assert economy == ["+14 · 50%", "+14 · 45%", "+16 · 60%"]  # against DC 25, 26 and 25
    assert (treasury(gm), size(gm.game.session.campaign, 1)) == (200, 5)

    gm.click("commit_a", "page_map")
    assert (treasury(gm), size(gm.state, 1), has_farm(gm.state, gm.hex(8, 4))) == (196, 6, True)
    assert not building_counts(gm.state.get(City, 1)) and "February" in gm.text("queue")
    gm.dice.faces = [20, 100, 20]
    gm.press("Shift+Return", "Return", "Return", "Return")
    assert now(gm.state) == 1 and gm.text("work_queue") == "Build from the queue · 1 BP"
    gm.press("Return", "Return")
    assert owner_of(gm.state, gm.hex(9, 4)) == 1 and not gm.all("queue")
    assert step_of(gm.state, 1) == "improvement" and len(listed(gm.state, 1, "b")) == 2


def test_ghosts_are_drawn_on_the_map_and_the_district_and_go_with_their_items(town):
    gm = town
    gm.press("F5")
    gm.game.select(gm.hex(8, 4))
    bare = gm.picture()
    gm.click("hex_card/claim", "hex_card/road")
    assert gm.picture() != bare and not has_line(gm.game.actual, gm.hex(8, 4), "road")
    gm.find("projects").setCurrentIndex(gm.find("projects").model().index(0))
    gm.click("projects_take")
    assert gm.picture() == bare and not gm.game.actual.all(Agenda)
    build(gm, "House", (0, 0))
    gm.press("Escape")
    board = gm.find("district")
    ghostly = board.grab(board.area((0, 0)).toRect()).toImage()
    gm.press("Ctrl+Shift+Return")
    assert board.grab(board.area((0, 0)).toRect()).toImage() != ghostly and treasury(gm) == 197


def test_an_open_plan_spends_nothing_and_waits_on_other_pages(town):
    gm = town
    gm.press("F5", "C")
    gm.click_hex((8, 4))
    gm.press("Return", "Shift+Return")
    assert step_of(gm.game.actual, 1) == "improvement" and "A plan is open" in gm.report
    gm.click_hex((0, 0))
    assert "K16" in gm.report
    gm.tab("sheet")
    assert gm.text("strip_size") == "5" and not gm.all("plan")
    gm.click("page_map")
    gm.click_hex((8, 4))
    assert lines(gm.find("projects")) == []
    gm.press("Ctrl+Z")
    assert len(lines(gm.find("projects"))) == 1
    gm.click("setup")
    assert not gm.all("plan") and size(gm.state, 1) == 5


def test_the_players_see_their_districts_leaders_edicts_and_the_plan_but_no_secret(town):
    gm = town
    gm.arrange(WritePerson(1, "Masked Lady", True, {"charisma": 3}))
    lady = gm.state.all(Person)[-1].id
    gm.arrange(Appoint(1, "ruler", lady), Tell(Person.kind, lady, secret=True))
    gm.command("players_window")
    window = players_window(gm.game)

    def shown(key):
        QTest.keyClick(window, key)
        gm.settle()
        return "\n".join(each.text() for each in gm.visible(QLabel, window))

    government = shown("3")
    assert "Ruler" in government and "Taxation" in government and "Masked Lady" not in government
    assert "Highgate" in shown("2")
    district = window.findChild(QWidget, "players_district")
    bare = district.grab().toImage()
    gm.click("open_plan")
    build(gm, "House", (0, 0))
    assert "200 → 197" in shown("2") and district.grab().toImage() != bare
    assert lines(window.findChild(QWidget, "players_projects")) == ["House · Highgate · 3 BP, 3 so far"]
    gm.click("close_plan")
    assert "200 → 197" not in shown("2") and district.grab().toImage() == bare
    assert "Plan A" in shown("4")
