"""Keeping and telling secrets at the window, and the marks on copies that are not for the table."""

import re
import shutil
import subprocess

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from app.formats.rulesets import default_rule_set
from app.render.warning import RED
from rules.campaign.new import new_campaign
from rules.core.people import Person
from rules.court.characters import WriteCharacter
from rules.court.records import Courtier, Order
from rules.court.secrets import GM, TABLE
from rules.court.states import FoundState
from rules.hexmap.grid import Grid
from rules.kingdom.grants import PlaceFeature
from rules.kingdom.records import Feature
from tests.ui import faults
from tests.ui.yearly import tab


@pytest.fixture
def court(gm):
    gm.begin(new_campaign(default_rule_set(), Grid(8, 8), "plains", ("court",)))
    gm.arrange(FoundState("Valdor"), WriteCharacter(1, "Anna", "Kim"), WriteCharacter(1, "Boris", "Lee"))
    return gm


def posts(gm):
    """For the table, Kim and Lee."""
    copied = []
    for index in range(3):
        gm.command("copy_year")
        gm.submit(reader=gm.find("reader").values[index])
        copied.append(QApplication.clipboard().text())
    return copied


def who_reads(gm, words):
    """A player reads the post, and their own message."""
    public, *messages = posts(gm)
    return [words in public + own for own in ("", *messages)]


def test_a_deed_and_its_consequence_have_their_own_eyes(court):
    court.command("give_order")
    court.submit(person=1, text="Arson", now=True, secret=True)
    tab(court, "court", "orders")
    court.click("attach_1")
    court.submit(words="The granary burns", secret=False)
    assert (who_reads(court, "Arson"), who_reads(court, "granary")) == ([False, True, False], [True] * 3)
    court.click("copy_1")
    assert court.find("copy").toPlainText() == "What happened\n• The granary burns"
    court.click("cancel", "tell_order_1")
    court.fill(secret="chosen", told_1=True)
    assert [*faults.clipped(court), *faults.nameless(court)] == []
    court.submit()
    assert (
        who_reads(court, "Arson") == [False, True, True]
        and "Kim, Lee" in court.find("tell_order_1").toolTip()
    )
    court.click("tell_occurrence_1")
    court.submit(secret=True)
    assert who_reads(court, "granary") == [False] * 3
    court.press("Ctrl+Z", "Ctrl+Z")
    assert court.state.get(Order, 1).plan.told == () and who_reads(court, "granary") == [True] * 3


def test_a_secret_npc_and_a_secret_trait_are_made_in_the_form_and_told_from_the_sheet(court):
    tab(court, "court", "characters")
    court.click("add_character")
    assert not court.all("secret")
    court.click("add_trait")
    court.submit(name="The Spy", kind=(True, None), secret=True, trait_0="Poisoner", secret_0=True)
    assert court.state.get(Person, 3).secret and who_reads(court, "Spy") == [False] * 3
    court.click("tell_person_3")
    court.submit(secret=False)
    court.click("tell_trait_0")
    court.submit(secret="chosen", told_0=True)
    assert (who_reads(court, "Spy"), who_reads(court, "Poisoner")) == ([True] * 3, [False, True, False])
    court.click("edit_character")
    court.submit(name="The Cook")
    assert court.state.get(Courtier, 3).traits[0].told == (1,)


def test_the_year_s_post_has_the_players_sheet_whichever_state_is_in_view(court):
    court.arrange(FoundState("Hushland", npc=True))
    court.fill(realm=2)
    assert (who_reads(court, "Hushland"), who_reads(court, "Valdor today")) == ([False] * 3, [True] * 3)
    tab(court, "court", "state")
    court.click("copy_state")
    assert not court.find("ok").isEnabled()
    court.submit(reader=GM)
    assert QApplication.clipboard().text().startswith("For the GM's eyes only\n\nHushland")


def test_a_feature_that_is_hidden_leaves_the_chronicle(realm):
    def chronicle():
        realm.click("page_chronicle")
        journal = realm.find("journal").journal
        return " ".join(map(journal.text, range(len(journal.lines))))

    realm.arrange(PlaceFeature(realm.hex(4, 4), "cave", "Dragon's lair"))
    assert "Dragon" in chronicle()
    realm.click("page_map")
    realm.click_hex((4, 4))
    realm.click("tell_feature_1")
    realm.submit(secret=True)
    assert realm.state.get(Feature, 1).secret and "Dragon" not in chronicle()
    realm.click("secrets")
    assert "Dragon" in chronicle()


@pytest.mark.parametrize("command", ["export_map", "report", "print_sheets", "copy_year"])
def test_a_dialog_opens_on_the_players_copy(demo, command):
    demo.command(command)
    assert demo.find("reader").value() == TABLE


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="it needs Poppler")
@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("export_map", {"across": 2}),
        ("report", {"form": (".pdf", "A4"), "part_map": False, "part_events": False}),
        ("print_sheets", {"subject": ("all", 1)}),
    ],
)
def test_every_page_of_the_gm_s_copy_says_so(demo, command, fields):
    demo.command(command)
    demo.submit(reader=GM, **fields)
    demo.pick_file(demo.folder / "own.pdf")
    pages = subprocess.check_output(
        ["pdftotext", "-H", "45", "-W", "900", demo.folder / "own.pdf", "-"]
    ).decode()
    tops = [re.sub(r"\s+", " ", page) for page in pages.split("\f")[:-1]]
    assert len(tops) > 1 and all("For the GM's eyes only" in top for top in tops)
    demo.command(command)
    assert demo.find("reader").value() == TABLE


def test_the_gm_s_picture_is_marked_and_the_players_is_not(realm):
    marks = []
    for name, reader in (("own.png", GM), ("theirs.png", TABLE)):
        realm.command("export_map")
        realm.submit(format="png", reader=reader, width=400)
        realm.pick_file(realm.folder / name)
        marks.append(QImage(str(realm.folder / name)).pixelColor(200, 0).name() == RED)
    assert marks == [True, False]


def test_an_abandoned_line_is_in_no_copy_but_the_gm_s(court):
    court.arrange(WriteCharacter(1, "Never born"))
    court.press("Ctrl+Z")
    court.arrange(WriteCharacter(1, "Clara", npc=True))
    court.game.look_aside(1)
    assert court.state.get(Person, 3).name == "Never born"
    assert (who_reads(court, "Never born"), who_reads(court, "Clara")) == ([False] * 3, [True] * 3)
    court.command("copy_year")
    court.submit(reader=GM)
    assert "Never born" in QApplication.clipboard().text()
    court.command("print_sheets")
    assert "Never born" not in " ".join(
        map(court.find("subject").itemText, range(court.find("subject").count()))
    )
