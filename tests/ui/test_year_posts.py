"""Copying the year's post and its private messages."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app.formats.markup import forum_length
from app.formats.rulesets import default_rule_set
from rules.campaign.month import EndYear
from rules.campaign.new import new_campaign
from rules.court.characters import WriteCharacter
from rules.court.orders import GiveOrder
from rules.court.records import Plan
from rules.court.states import FoundState
from rules.hexmap.grid import Grid

PLAYERS = {"Kim": "Anna", "Lee": "Boris", "Max": "Clara"}


@pytest.fixture
def court(gm):
    gm.begin(new_campaign(default_rule_set(), Grid(8, 8), "plains", ("court",)))
    gm.arrange(
        FoundState("Valdor"),
        *(WriteCharacter(1, name, player) for player, name in PLAYERS.items()),
        GiveOrder(Plan("action", 1, 2, "Poison the well", secret=True), now=True),
        GiveOrder(Plan("action", 2, 2, "Give a ball"), now=True),
        EndYear(),
    )
    return gm


def pasted():
    return QApplication.clipboard().text()


def ticks(gm):
    players = gm.find("players")
    return [players.item(at).checkState() == Qt.CheckState.Checked for at in range(players.count())]


def test_it_opens_on_the_year_just_played_until_the_next_has_a_deed(court):
    court.arrange(WriteCharacter(1, "Dora"))
    court.click("copy_year")
    court.submit(markup="bbcode")
    assert "[b]Boris[/b] — Give a ball." in pasted() and "Poison" not in pasted() and not court.dialog
    court.arrange(GiveOrder(Plan("action", 2, 2, "Go hunting"), now=True))
    court.click("copy_year")
    court.press("Return")
    assert "[b]Boris[/b] — Go hunting." in pasted() and "ball" not in pasted()


def test_an_edit_is_copied_and_is_there_after_a_restart(court):
    court.click("copy_year", "edit")
    court.press("Ctrl+End")
    court.type("\n\n## Next\n\nOrders by **Friday**.")
    court.submit()
    assert "With your edit" in court.text("about")
    court.restart()
    court.command("copy_year")
    court.submit(markup="bbcode")
    assert pasted().endswith("[b][u]Next[/u][/b]\n\nOrders by [b]Friday[/b].") and "Give a ball" in pasted()
    court.command("copy_year")
    court.click("edit", "reset")
    court.submit()
    court.submit()
    assert "Friday" not in pasted()


def test_a_long_post_is_copied_part_by_part(court):
    court.click("copy_year")
    court.fill(limit=50)
    court.press("Tab")
    assert "at least 200" in court.text("status") and not court.find("ok").isEnabled()
    court.fill(limit=200)
    court.press("Tab")
    parts = []
    while court.dialog:
        court.submit()
        parts.append(pasted())
    assert len(parts) > 1 and max(map(forum_length, parts)) <= 200
    assert all(each.endswith(f"(part {n} of {len(parts)})") for n, each in enumerate(parts, 1))
    court.click("messages")
    assert court.find("limit").value() == 200


def test_enter_goes_through_the_messages_and_ticks_them(court):
    court.click("messages")
    court.press("Return")
    assert "Kim" in court.text("copied") and "Poison the well" in pasted() and "ball" not in pasted()
    court.press("Return")
    assert pasted() == court.find("copy").toPlainText() and "Boris" in pasted() and "Poison" not in pasted()
    court.restart()
    court.command("private_messages")
    assert ticks(court) == [True, True, False] and court.text("sent") == "2 of 3 sent"
    court.press("Return")
    assert "Clara" in pasted() and not court.find("ok").isEnabled()
    court.find("players").setFocus()
    court.press("Up", "Space")
    court.fill(year=2)
    assert ticks(court) == [False] * 3
    court.fill(year=1)
    assert ticks(court) == [True, False, True]


def test_with_no_players_the_messages_say_what_to_do(gm):
    gm.begin(new_campaign(default_rule_set(), Grid(8, 8), "plains", ("court",)))
    gm.command("private_messages")
    assert "Characters tab" in gm.find("copy").placeholderText() and not gm.find("ok").isEnabled()
