"""Panels follow the campaign without losing what the GM has in hand."""

from collections import Counter
from random import Random

import pytest
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from app.ui.parts.live import Live
from app.ui.shell.pages import PAGES
from app.ui.widgets.basics import label
from app.ui.widgets.layouts import column
from rules.campaign.month import AdvanceMonth, NextStep
from rules.campaign.people import SetStatus
from rules.core.actions import Authority, perform
from rules.core.people import people_of
from rules.core.realms import EditRealm, Realm
from rules.core.tallies import Tally, WriteTally
from rules.kingdom.government import Appoint, IssueEdict
from rules.kingdom.records import Kingdom, Orders
from rules.kingdom.rulings import SetValues

TABS = [
    (name, tab)
    for name, page in PAGES.items()
    if not isinstance(page.content, str)
    for tab, content in page.content.items()
    if tab not in ("charts", "history") and not content.unless
]


@pytest.mark.parametrize(("page", "tab"), TABS)
def test_a_page_that_keeps_its_widgets_shows_what_a_new_one_would(demo, page, tab):
    def screen():
        demo.settle()
        parts = [each for panel in demo.visible(Live) for each in panel.findChildren(QWidget)]
        parts = [each for each in parts if not isinstance(each, QLabel) or each.text() or each.pixmap()]
        boxes = [
            (each.mapTo(demo.window, each.pos() * 0).toTuple(), each) for each in parts if each.isVisible()
        ]
        looks = (
            (at, each.size().toTuple(), each.toolTip(), each.isEnabled(), each.objectName())
            for at, each in boxes
        )
        return Counter([*demo.text().split("\n"), *looks])

    game, random = demo.game, Random(tab)
    moves = [
        *[lambda: game.do(NextStep(game.kingdom))] * 3,
        lambda: demo.arrange(AdvanceMonth()),
        lambda: demo.arrange(SetValues(game.kingdom, {"unrest": 20, "treasury": 0})),
        lambda: demo.arrange(Appoint(game.kingdom, "diplomat", 0)),
        lambda: demo.arrange(IssueEdict(game.kingdom, "taxation", "light")),
        lambda: demo.arrange(SetStatus(people_of(game.state, game.realm)[0].id, "dead")),
        lambda: game.travel(back=True),
        lambda: game.show_realm(3 - game.realm),
        lambda: game.set_setup(not game.setup),
        lambda: game.set_typed_dice(not game.preferences.typed_dice),
    ]
    random.shuffle(moves)
    for number, move in enumerate(moves):
        game.go(random.choice((page, page, "chronicle")), tab=tab)
        move()
        if demo.dialog:
            demo.dialog.reject()
        game.go(page, tab=tab)
        if page == "kingdom" or number % 3 == 2:
            kept = screen()
            for panel in demo.visible(Live):
                panel.made.forget()
            game.show_realm(game.realm)
            new = screen()
            assert not [*(kept - new)], [*(new - kept)]
            assert new == kept


def test_a_number_half_typed_keeps_its_focus_cursor_and_selection_through_moves(demo):
    demo.tab("realms")
    reserve = demo.find("reserve")
    reserve.setFocus()
    reserve.lineEdit().setText("1234")
    reserve.lineEdit().setSelection(1, 2)
    demo.arrange(AdvanceMonth(), EditRealm(1, "Renamed", "#336699", False))
    assert "Renamed" in demo.text() and demo.window.focusWidget() is demo.find("reserve") is reserve
    assert (reserve.lineEdit().selectedText(), reserve.lineEdit().cursorPosition()) == ("23", 3)
    demo.press("Return")
    assert demo.state.get(Orders, 1).reserve == 1234


def test_a_page_stays_scrolled_and_a_table_keeps_its_chosen_cell(demo):
    demo.game.go("court", tab="money")
    demo.settle()
    table = demo.find("heat_map")
    table.setFocus()
    demo.press("Down")
    chosen = table.chosen
    demo.arrange(AdvanceMonth(), EditRealm(1, "Renamed", "#336699", False))
    assert demo.window.focusWidget() is table and table.chosen == chosen and chosen[0] == 1

    demo.tab("sheet")
    area = next(each for each in demo.visible(QScrollArea) if each.isAncestorOf(demo.find("add_army")))
    area.verticalScrollBar().setValue(60)
    demo.arrange(AdvanceMonth())
    assert area.verticalScrollBar().value() == 60


def test_a_kept_button_acts_once_and_the_widgets_do_not_pile_up(demo):
    demo.tab("sheet")
    demo.arrange(WriteTally(1, "Renown"))
    tally = demo.state.all(Tally)[-1].id
    plus, count = demo.find(f"counter_plus_{tally}"), len(demo.window.findChildren(QWidget))
    for _ in range(5):
        demo.click(plus.objectName())
    assert demo.find(plus.objectName()) is plus and demo.state.get(Tally, tally).value == 5
    assert len(demo.window.findChildren(QWidget)) == count


def test_a_panel_is_built_again_only_for_what_it_read_itself_or_through_a_preview(demo, qtbot):
    game, built = demo.game, []

    def build():
        built.append(perform(game.state, SetValues(1, {"treasury": 1}), authority=Authority.SETUP))
        return column(label(game.state.get(Realm, 1).name, name="watched"))

    panel = Live(game, build)
    qtbot.addWidget(panel)
    panel.show()
    demo.arrange(WriteTally(1, "Renown"))
    game.go("chronicle")
    assert len(built) == 1
    demo.arrange(EditRealm(1, "Renamed", "#336699", False))
    assert len(built) == 2 and panel.findChild(QWidget, "watched").text() == "Renamed"
    demo.arrange(SetValues(1, {"unrest": game.state.get(Kingdom, 1).unrest + 1}))
    assert len(built) == 3
