"""A forum's whole year in Russian: two sheets in, the post and every private message out."""

import re

import pytest
import xlsxwriter
from PySide6.QtWidgets import QApplication

from app.formats.rulesets import default_rule_set
from rules.campaign.new import new_campaign
from rules.core.calendar import this_year
from rules.core.people import Person
from rules.court.records import Order
from rules.court.states import FoundState
from rules.hexmap.grid import Grid
from tests.ui import faults
from tests.ui.yearly import tab

PLAYERS = range(1, 21)
DEEDS = (("Даёт бал", "нет"), ("Строит мост", ""), ("Плетёт заговор", "да"))


@pytest.fixture
def court(gm):
    gm.command("language_ru")
    gm.begin(new_campaign(default_rule_set(), Grid(8, 8), "plains", ("court",)))
    gm.arrange(FoundState("Франция"))
    return gm


def write_characters(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Двор короля")
        sheet.write_row(2, 0, ("Имя", "Игрок", "Титул", "Влияние", "Личные средства", "Черты"))
        for n in PLAYERS:
            sheet.write_row(2 + n, 0, (f"Маркиз {n:02}", f"Игрок {n:02}", "маркиз", n, 10, "Трус −2"))
    return path


def pasted_orders():
    rows = (
        f'маркиз {n:02}\t"{deed} №{n:02}.\n\nИ ждёт."\t2\t{secret}' for n in PLAYERS for deed, secret in DEEDS
    )
    return "\n".join(("Персонаж\tПриказ\tВремя\tТайно", *rows))


def told(deed):
    """Whose deeds of this kind the clipboard tells."""
    return {int(n) for n in re.findall(rf"{deed} №(\d+)", QApplication.clipboard().text())}


def test_twenty_players_and_sixty_orders_go_from_a_sheet_to_the_post_and_twenty_messages(court, tmp_path):
    gm = court
    tab(gm, "court", "characters")
    gm.click("from_sheet", "choose_sheet")
    gm.pick_file(write_characters(tmp_path / "двор.xlsx"))
    assert not list(faults.clipped(gm))
    gm.submit()
    assert [each.name for each in gm.state.all(Person)] == [f"Маркиз {n:02}" for n in PLAYERS]

    tab(gm, "court", "orders")
    QApplication.clipboard().setText(pasted_orders())
    gm.click("orders_from_sheet", "paste_sheet")
    gm.submit()
    gm.press("Ctrl+Z")
    assert not list(gm.state.all(Order))
    gm.press("Ctrl+Y")

    gm.find("orders").setFocus()
    gm.press("Return", "Return")
    gm.type("Бал удался на славу.")
    gm.submit()
    gm.press("Return", "Space", "Return", "Ctrl+E")
    assert "57" in gm.text("unresolved")
    gm.click("to_orders", "resolve_all")
    gm.press("Ctrl+E")
    assert not gm.all("unresolved")
    gm.submit()
    assert this_year(gm.state) == 2 and [bool(each.result) for each in gm.state.all(Order)] == [True] * 60

    gm.click("copy_year")
    gm.submit(markup="bbcode")
    assert told("бал") == told("мост") == set(PLAYERS) and not told("заговор")
    assert "Бал удался на славу." in QApplication.clipboard().text()

    gm.click("messages")
    for n in PLAYERS:
        gm.press("Return")
        assert (told("заговор"), told("бал")) == ({n}, set())
        assert set(re.findall(r"Маркиз (\d+)", QApplication.clipboard().text())) == {f"{n:02}"}
    assert "20 из 20" in gm.text("sent") and not gm.find("ok").isEnabled()


def test_a_name_that_the_sheet_misspells_is_matched_in_the_preview(court, tmp_path):
    gm = court
    tab(gm, "court", "characters")
    gm.click("from_sheet", "choose_sheet")
    gm.pick_file(write_characters(tmp_path / "двор.xlsx"))
    gm.submit()
    tab(gm, "court", "orders")
    QApplication.clipboard().setText("Персонаж;Приказ;Срок\nСедьмой;Едет в Рим;3")
    gm.click("orders_from_sheet", "paste_sheet")
    assert not gm.find("ok").isEnabled()
    gm.fill(column_time=2)
    assert "Седьмой" in gm.find("faults").item(0).text()
    gm.submit(match_0=7)
    assert [(each.plan.person, each.plan.time) for each in gm.state.all(Order)] == [(7, 3)]
