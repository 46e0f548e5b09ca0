"""What holds for every page and dialog."""

import shutil
from itertools import chain

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit

from app.demo import create_demo
from app.ui.game import Notice
from app.ui.widgets import theme
from rules.core.dates import SetCalendar
from rules.core.journal import Entry
from rules.core.messages import msg
from rules.core.people import Person, WritePerson
from rules.core.realms import EditRealm, Realm
from rules.hexmap.edits import NoteHex
from rules.kingdom.cities import RenameCity
from rules.kingdom.grants import PlaceFeature, WriteArmy, WriteAsset
from rules.kingdom.items import AddValuable
from rules.kingdom.omens import AddEvent
from rules.kingdom.ruleset import figures
from rules.kingdom.rulings import AddModifier
from tests.ui import faults, tour


def survey(gm, *checks):
    stops = chain(tour.pages(gm), tour.dialogs(gm))
    return [(stop, fault) for stop in stops for check in checks for fault in check(gm)]


@pytest.mark.parametrize(("language", "shade"), [("ru", "light"), ("en", "dark")])
def test_nothing_is_clipped_or_nameless_on_a_laptop(gm, language, shade):
    gm.click(f"language_{language}")
    gm.command(f"theme_{shade}")
    assert not list(faults.clipped(gm))
    gm.window.show_session(create_demo(gm.folder / "demo.hexcrown", language))
    gm.settle()
    assert survey(gm, faults.clipped, faults.nameless) == []


def test_long_names_and_markup_stay_text_and_break_no_layout(demo):
    name = "<b>A&B</b> " + "Ш" * 69
    city, hex = tour.capital(demo), tour.countryside(demo)
    demo.command("language_ru")
    demo.arrange(
        *(EditRealm(realm.id, name, realm.colour, realm.npc) for realm in demo.state.all(Realm)),
        *(WritePerson(p.realm, name, p.npc, p.abilities, p.id) for p in demo.state.all(Person)),
        *(NoteHex(each, name, name * 3) for each in (hex, city.hex)),
        RenameCity(1, city.id, name),
        PlaceFeature(hex, "landmark", name),
        WriteArmy(1, name, 1),
        WriteAsset(1, name, {"economy": 1}),
        AddValuable(1, name, "green", 9000),
        AddModifier(1, "economy", 1, name),
        AddEvent(1, replace(figures(demo.state).events.table[1], name=name, story=name)),
        SetCalendar(2, 4, (name,) * 12),
    )
    assert survey(demo, lambda gm: faults.clipped(gm, eliding=True), faults.markup) == []


def test_ok_in_an_untouched_dialog_changes_nothing(demo):
    pressed = []
    for name in tour.dialogs(demo):
        state = demo.state
        if (
            name not in ("new", "advance") and demo.find("ok").isEnabled()
        ):  # those two are commands, not edits
            demo.click("ok")
            pressed.append(name)
        assert demo.state is state, name
    assert {"calendar", "set_values", "note", "edit_realm", "person_", "rename", "rewrite"} <= set(pressed)


def test_typing_starts_in_a_dialogs_first_field(demo):
    for name in tour.dialogs(demo):
        assert not isinstance(demo.dialog.focusWidget(), QAbstractButton), name
    demo.command("found")
    demo.press("Tab")
    assert demo.dialog.focusWidget().objectName() == "colour"
    demo.press("Shift+Backtab", "Shift+Backtab", "Return")
    assert not demo.dialog


@pytest.mark.parametrize("tab", ["sheet", "government", "cities"])
def test_the_tab_key_reaches_every_control(demo, tab):
    demo.tab(tab)
    demo.click("next")
    controls = {w for kind in (QAbstractButton, QComboBox) for w in demo.visible(kind) if w.isEnabled()}
    controls = {w for w in controls if not isinstance(w.parent(), QLineEdit)}
    for _ in range(len(controls) + 15):
        demo.press("Tab")
        controls.discard(demo.window.focusWidget())
    assert not controls


def test_shortcuts_work_on_a_russian_layout(realm):
    def press(letter, keys=Qt.KeyboardModifier.NoModifier):
        event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), keys, letter)
        QApplication.sendEvent(realm.window.focusWidget(), event)

    press("с")
    assert realm.game.view.tool == "claim"
    realm.fill(dice=True)
    realm.click("next")
    state = realm.state
    assert realm.window.focusWidget().objectName() == "die"
    press("я", Qt.KeyboardModifier.ControlModifier)
    assert realm.state != state
    press("н", Qt.KeyboardModifier.ControlModifier)
    assert realm.state == state


def test_the_menu_names_what_it_will_undo(realm):
    realm.click("tool_claim")
    realm.click_hex((8, 4))
    realm.window.menus.show_state()
    assert realm.window.menus.actions["undo"].text() == "Undo: Claim the hex"


def test_a_long_result_is_shown_whole_on_request(realm):
    lines = [f"Line {number} of a very long month" for number in range(30)]
    realm.game.tell(Notice([Entry(0, 1, msg("journal.plain", what=line)) for line in lines]))
    realm.settle()
    assert realm.report.startswith(lines[0]) and not list(faults.clipped(realm))
    realm.click("more")
    assert set(lines) <= set(realm.text().split("\n"))


def test_switching_language_theme_and_campaign_leaves_nothing_behind(demo, demo_file):
    counts = []
    for round in range(2):
        demo.tab("charts")
        demo.command("language_ru")
        demo.command("theme_dark")
        assert "Казна" in demo.text("tabs") and theme.colour("window").lightness() < 60
        demo.click("next")
        assert "Стабильность" in demo.report
        demo.command("language_en")
        demo.command("theme_light")
        assert "Stability" in demo.report
        demo.press("Ctrl+W")
        demo.open(shutil.copy(demo_file, demo.folder / f"{round}.hexcrown"))
        counts.append(len(demo.window.findChildren(QObject)))
    assert counts[0] == counts[1]
