"""The hex's card under the hand, and the first claim."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from rules.hexmap.edits import MarkHexes
from rules.hexmap.fog import Fog, fog_at
from rules.hexmap.grid import Grid
from rules.hexmap.records import marked, owner_of
from rules.hexmap.revealing import PaintFog
from rules.kingdom.founding import FoundKingdom


def places(gm):
    card = gm.find("hex_card")
    buttons = (each for each in gm.visible(QPushButton, card) if not each.objectName().endswith("_price"))
    return {each.text(): each.mapTo(card, QPoint()) for each in buttons}


def test_no_button_moves_after_a_click_and_a_second_click_does_nothing(realm):
    realm.click_hex((8, 4))
    for name in ("claim", "road", "farm", "abandon"):
        before, card = places(realm), realm.find("hex_card")
        at = realm.find(name).mapTo(card, realm.find(name).rect().center())
        realm.click(name)
        state = realm.state
        assert before.items() <= places(realm).items()
        realm.mouse(QTest.mouseClick, card, at)
        assert realm.state is state and not realm.dialog and not realm.game.report.objections
    assert not owner_of(realm.state, realm.hex(8, 4))
    realm.click_hex((9, 4))
    assert len(places(realm)) == 1


def known(gm):
    return {hex: fog_at(gm.state, hex) for hex in gm.state.get(Grid).hexes() if fog_at(gm.state, hex)}


@pytest.fixture
def landless(gm):
    gm.begin()
    gm.arrange(FoundKingdom("Tarn", ("economy", "stability"), 200, "#b3392f"))
    return gm


@pytest.mark.parametrize("grade", [Fog.SEEN, Fog.EXPLORED])
def test_the_first_claim_leaves_fog_that_is_kept_by_hand(landless, grade):
    gm, home = landless, landless.hex(5, 5)
    gm.arrange(PaintFog(tuple(home.within(2)), grade))
    before = known(gm)
    gm.click_hex(home)
    gm.click("claim")
    assert known(gm) == before | {home: Fog.EXPLORED} and len(before) == 19
    assert [hex for hex in before if marked(gm.state, hex, "cleared")] == [home]


@pytest.mark.parametrize(
    ("by_hand", "widely", "seen"), [(False, True, 61), (False, False, 1), (True, True, 61)]
)
def test_the_gm_says_whether_the_first_claim_opens_the_country(landless, by_hand, widely, seen):
    gm, home = landless, landless.hex(5, 5)
    gm.arrange(*[MarkHexes((home,), "explored")] * by_hand)
    gm.game.go("map", tool="claim")
    assert gm.find("tool_options/settle_widely").isChecked() != by_hand
    gm.fill(settle_widely=widely)
    gm.click_hex(home)
    assert owner_of(gm.state, home) == 1 and len(known(gm)) == seen
