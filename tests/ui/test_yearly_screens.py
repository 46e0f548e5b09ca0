"""What holds for every page and dialog of the court and the war table."""

import pytest
from msgspec.structs import replace

from app.demo import create_demo
from rules.core.people import Person
from rules.core.realms import EditRealm, Realm
from rules.court.characters import WriteCharacter
from rules.court.council import DecideMotion, WritePost
from rules.court.money import WriteBudgetLine
from rules.court.movements import WriteMovement
from rules.court.orders import GiveOrder
from rules.court.purses import Purse
from rules.court.records import Plan, Trait
from rules.court.states import EditState
from rules.morale.board import WriteBattle, WriteUnit
from rules.morale.law import WriteProvince
from rules.morale.records import Battle, Unit
from rules.war.records import War
from rules.war.wars import DeclareWar
from tests.ui import faults, yearly


def survey(gm, *checks):
    return [(stop, fault) for stop in yearly.stops(gm) for check in checks for fault in check(gm)]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_nothing_is_clipped_or_nameless_on_a_laptop(gm, language):
    gm.click(f"language_{language}")
    gm.window.show_session(create_demo(gm.folder / "demo.hexcrown", language))
    gm.settle()
    assert survey(gm, faults.clipped, faults.nameless) == []


def test_long_names_and_markup_stay_text_and_break_no_layout(demo):
    name, state = "<b>A&B</b> " + "Ш" * 69, demo.state
    battle, war = state.get(Battle, 1), state.get(War, 1)
    demo.command("language_ru")
    demo.arrange(
        *(EditRealm(realm.id, name, realm.colour, realm.npc) for realm in state.all(Realm)),
        *(
            WriteCharacter(p.realm, name, name, p.npc, {}, (Trait(name, 1, "any"),), person=p.id)
            for p in state.all(Person)
        ),
        *(WriteUnit(1, unit.side, unit.cell, name, unit=unit.id) for unit in state.all(Unit)),
        WriteBattle(
            name,
            battle.width,
            battle.height,
            tuple(replace(side, name=name) for side in battle.sides),
            battle=1,
        ),
        DeclareWar(name, war.sides, war=1),
        WritePost(1, name, council=True, post=1),
        WriteMovement(1, name, "court", name * 3, 100, 5, movement=1),
        WriteBudgetLine(Purse(1), name, 5),
        WriteProvince(1, name, 5),
        DecideMotion(1, name, 1, {}),
        *(GiveOrder(Plan("travel", 1, 0, name), now) for now in (True, False)),
    )
    assert survey(demo, lambda gm: faults.clipped(gm, eliding=True), faults.markup) == []


def test_ok_in_an_untouched_dialog_changes_nothing(demo):
    commands, pressed = ("borrow", "steal", "suppress_", "fight_", "end_battle", "peace_"), set()
    for stop in yearly.stops(demo):
        state = demo.state
        if demo.dialog and not stop.endswith(commands) and demo.find("ok").isEnabled():
            demo.click("ok")
            pressed.add(stop.partition("-")[2])
        assert demo.state is state, stop
    assert {
        "edit_state",
        "edit_character",
        "edit_",
        "edit_war_",
        "edit_battle",
        "set_morals",
        "companions_",
    } <= pressed


def test_figures_in_the_millions_break_no_layout(demo):
    demo.command("language_ru")
    demo.arrange(EditState(1, {"funds": -888_000_000, "debt": 888_000_000}, (0, 0)))
    found = []
    for page, name in yearly.DIALOGS:
        yearly.tab(demo, page, name)
        found += [(name, fault) for fault in faults.clipped(demo, eliding=True)]
    assert found == []
