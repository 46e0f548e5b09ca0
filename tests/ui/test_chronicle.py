"""The chronicle's page and the palette, in the real window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from app.storage.timeline import moments
from app.ui.parts.chosen import chosen_city
from rules.campaign.remarks import WriteRemark
from rules.core.people import Person
from rules.core.remarks import Remark
from rules.hexmap.edits import NoteHex
from rules.hexmap.grid import Grid
from rules.kingdom.records import City
from rules.kingdom.rulings import SetValues
from rules.kingdom.territory import ClaimHex
from tests.ui import faults
from tests.ui.driver import LEFT


def lines(gm):
    return [entry for _, entry in gm.find("journal").model().lines]


def click_line(gm, row=0, corner=False, button=LEFT):
    journal = gm.find("journal")
    box = journal.visualRect(journal.model().index(row))
    gm.mouse(
        QTest.mouseClick,
        journal.viewport(),
        QPoint(box.right() - 8 if corner else 90, box.bottom() - 8),
        button,
    )


def find(gm, text):
    gm.press("Ctrl+F")
    gm.fill(find_text=text)


def test_the_fields_narrow_the_list_and_outlast_a_change_of_language(demo):
    find(demo, "claimed")
    everyone = demo.text("found")
    demo.fill(find_realm=2, find_first=4, find_last=6)
    shown = lines(demo)
    assert {(entry.realm, entry.message.args["why"].key) for entry in shown} == {(2, "deed.claimed")}
    assert {entry.month for entry in shown} <= {3, 4, 5} and demo.text("found") != everyone
    demo.fill(find_hex=demo.state.get(Grid).label(shown[0].hex))
    assert lines(demo) == shown[:1]
    demo.command("language_ru")
    assert lines(demo) == [] and demo.text("found") == "0 записей"
    demo.fill(find_text="захвачен")
    assert lines(demo) == shown[:1]
    assert [*faults.clipped(demo, eliding=True), *faults.nameless(demo)] == []
    demo.click("clear_filters")
    assert len(lines(demo)) > 20 and not demo.find("clear_filters").isEnabled()


def test_a_click_goes_to_the_hex_the_city_the_character_or_the_war(demo):
    view = demo.game.view
    find(demo, "claimed")
    claim = lines(demo)[0]
    click_line(demo, corner=True)
    assert demo.top.objectName() == "breakdown" and view.page == "chronicle"
    demo.press("Escape")
    click_line(demo)
    assert (view.page, demo.game.hex) == ("map", claim.hex)
    find(demo, "Greywatch built")
    click_line(demo)
    assert (view.page, view.places["kingdom"], chosen_city(demo.game).name) == (
        "kingdom",
        "cities",
        "Greywatch",
    )
    find(demo, "Quiet Tam takes office")
    click_line(demo)
    assert view.page == "court" and demo.state.get(Person, view.places["person"]).name == "Quiet Tam"
    find(demo, "expedition opens")
    demo.find("journal").setFocus()
    demo.press("Down", "Space")
    assert (view.page, view.places["war_table"], view.places["war"]) == ("war_table", "campaign", 1)


def test_the_gm_writes_changes_and_removes_an_entry(realm):
    realm.click_hex((4, 4))
    realm.press("Ctrl+J")
    assert not realm.find("ok").isEnabled()
    realm.type("A <b>hermit</b> & a dog")
    realm.submit(of_realm=1)
    written = Remark(1, 0, "A <b>hermit</b> & a dog", False, realm.hex(4, 4), 1)
    assert realm.state.all(Remark) == (written,)
    realm.click("page_chronicle")
    assert realm.find("journal").model().index(0).data() == written.text
    state = realm.state
    click_line(realm, corner=True)
    realm.submit()
    assert realm.state is state
    click_line(realm, corner=True)
    realm.fill(secret=True)
    realm.press("Ctrl+Return")
    assert written.entry() not in lines(realm) and "Show the GM's secrets" in realm.report
    realm.fill(secrets=True)
    assert lines(realm)[0] == realm.state.get(Remark, 1).entry()
    realm.find("journal").setFocus()
    realm.press("Home", "Delete")
    assert not realm.state.all(Remark)
    realm.press("Ctrl+Z")
    assert lines(realm)[0].topic == "remark"


def test_an_edit_far_down_the_list_shows_and_keeps_the_place(realm):
    for number in range(40):
        realm.game.session.play(WriteRemark(0, f"Entry {number}"))
    realm.click("page_chronicle")
    journal = realm.find("journal")
    for _ in range(2):
        journal.scrollToBottom()
        realm.settle()
    scrolled = journal.verticalScrollBar().value()
    realm.arrange(WriteRemark(0, "Changed", remark=1))
    assert (
        journal.model().index(39).data() == "Changed" and journal.verticalScrollBar().value() == scrolled > 0
    )


def test_the_chronicle_stops_at_the_date_that_is_shown(demo):
    demo.click("page_chronicle")
    moment = moments(demo.game.session.file, demo.state)[3]
    demo.game.look_back(moment.step)
    demo.settle()
    assert max(entry.month for entry in lines(demo)) == moment.month


def offered(gm):
    return [choice.title for choice in gm.top.choices]


def palette(gm, text):
    gm.press("Ctrl+K")
    gm.type(text)


def test_the_palette_offers_every_command_with_its_shortcut(demo):
    demo.press("Ctrl+K")
    for _, command in demo.window.menus.commands:
        if command.name != "palette" and command.shown():
            demo.find("palette_text").setText(command.title)
            keys = {each.keys for each in demo.top.choices if each.title == command.title}
            assert demo.window.menus.actions[command.name].shortcut().toString() in keys, command.name
    state = demo.state
    demo.fill(palette_text="redo")
    demo.press("Return")
    assert not demo.top.choices[0].enabled and demo.state is state
    demo.fill(palette_text="advance mon")
    demo.press("Return")
    assert demo.dialog.windowTitle() == "Advance months"


def test_the_palette_goes_to_a_hex_a_city_a_person_and_the_chronicle(demo):
    view, city = demo.game.view, demo.state.all(City)[1]
    demo.arrange(NoteHex(demo.hex(2, 3), "Witch's <b>hollow", ""))
    for text, hex in (("7.4", demo.hex(6, 3)), ("witch hollow", demo.hex(2, 3))):
        palette(demo, text + "\n")
        assert (view.page, demo.game.hex) == ("map", hex)
    palette(demo, city.name.lower() + "\n")
    assert view.page == "kingdom" and chosen_city(demo.game) == city
    palette(demo, "йгшуе ефь")  # "quiet tam", on a Russian layout
    assert offered(demo)[0] == "Quiet Tam"
    demo.press("Return")
    assert demo.state.get(Person, view.places["person"]).name == "Quiet Tam"
    palette(demo, "quiet tam")
    demo.press("Down", "Return")
    assert view.page == "chronicle" and demo.text("find_text") == "quiet tam" and lines(demo)


def test_the_palette_opens_from_a_text_field_and_on_a_russian_layout(realm):
    find(realm, "tarn")
    realm.press("Home", "Ctrl+K")
    assert realm.all("palette_text")
    realm.press("Escape")
    assert realm.text("find_text") == "tarn"
    russian = Qt.Key(ord("Л")), "л", Qt.KeyboardModifier.ControlModifier
    QTest.sendKeyEvent(QTest.KeyAction.Click, realm.find("find_text"), *russian)
    realm.settle()
    assert realm.all("palette_text")


def test_set_up_is_folded_away_until_it_is_clicked_or_searched_for(realm):
    def keys():
        return [entry.message.key for entry in lines(realm)]

    realm.game.do(ClaimHex(1, realm.hex(8, 4)))
    realm.click("page_chronicle")
    closed, total = keys(), realm.text("found")
    assert closed[0] == "journal.treasury" and closed.count("chronicle.folded") == 1
    assert "journal.founded" in closed and not {"journal.appointed", "journal.marked"} & set(closed)
    row = closed.index("chronicle.folded")
    hidden = lines(realm)[row].message.args["n"]
    click_line(realm, row)
    assert keys()[row] == "chronicle.unfolded" and len(keys()) == len(closed) + hidden
    assert "journal.marked" in keys() and realm.text("found") == total == f"{len(keys()) - 1} entries"
    realm.press("Space")
    assert keys() == closed
    find(realm, "office")
    assert set(keys()) == {"journal.appointed"}


def test_in_play_set_up_mode_is_folded_and_a_ruling_is_not(demo):
    demo.game.do(SetValues(1, {"treasury": 90}))
    demo.arrange(*(SetValues(1, {"treasury": each}) for each in (1, 2, 3)))
    demo.click("page_chronicle")
    fold, ruling = lines(demo)[:2]
    assert fold.message.key == "chronicle.folded" and ruling.ruling and not ruling.setup
    demo.fill(find_realm=1)
    assert [entry.setup for entry in lines(demo)[:4]] == [True, True, True, False]
