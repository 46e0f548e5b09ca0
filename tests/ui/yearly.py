"""Getting about the court and the war table, and a walk through all their pages and dialogs."""

from PySide6.QtTest import QTest

from app.ui.parts.tabbed import TabbedPage
from rules.court.records import Order
from rules.morale.records import Cell
from tests.ui.tour import starting


def tab(gm, page, name):
    gm.click(f"page_{page}")
    bar = gm.find("tabs").tabBar()
    names = list(gm.visible(TabbedPage)[0].pages)
    gm.mouse(QTest.mouseClick, bar, bar.tabRect(names.index(name)).center())


def open_line(gm, name, number):
    """Click the line of the record with this number in a list."""
    records = gm.find(name)
    index = records.model().index([line.id for line in records.lines].index(number))
    records.scrollTo(index)
    gm.mouse(QTest.mouseClick, records.viewport(), records.visualRect(index).center())


def new_campaign(gm, *systems, template=False):
    gm.command("new")
    gm.fill(ground="")
    gm.fill(system_kingdom=False)
    gm.fill(system_map="map" in systems, **{f"system_{name}": True for name in systems if name != "map"})
    if "court" in systems:
        gm.fill(template=template)
    gm.submit(path=gm.folder / "yearly")


def spot(gm, place):
    """A cell as (column, row), or a side's tray as its number."""
    board = gm.find("board")
    return (
        board.tray(place) if isinstance(place, int) else board.centre(board.scene.battle, Cell(*place))
    ).toPoint()


def click_cell(gm, cell):
    gm.mouse(QTest.mouseClick, gm.find("board"), spot(gm, cell))


def drag_counter(gm, start, end):
    for how, place in ((QTest.mousePress, start), (QTest.mouseMove, end), (QTest.mouseRelease, end)):
        gm.mouse(how, gm.find("board"), spot(gm, place))


DIALOGS = {
    ("court", "state"): (
        "edit_state",
        "make_changes",
        "copy_state",
        "reinforce_army",
        "add_state",
        "edit_line_",
        "copy_year",
        "end_year",
    ),
    ("court", "characters"): ("add_character", "edit_character", "replace", "pay", "order", "copy_character"),
    ("court", "orders"): ("orders_from_sheet", "edit_", "attach_"),
    ("court", "council"): ("put_motion", "edit_post_"),
    ("court", "money"): ("borrow", "repay", "steal", "rate"),
    ("court", "movements"): ("edit_movement_", "found_movement", "suppress_"),
    ("court", "history"): (),
    ("war_table", "wars"): ("declare", "edit_war_", "peace_"),
    ("war_table", "campaign"): ("companions_", "circumstances_"),
    ("war_table", "battles"): (
        "edit_battle",
        "edit_unit",
        "fight_",
        "end_battle",
        "copy_text",
        "copy_picture",
    ),
    ("war_table", "generals"): ("edit_general_",),
    ("war_table", "law"): ("set_morals", "edit_province_"),
}


def stops(gm):
    """Of the demo. Yields each stop's name; the visitor may close a dialog, and otherwise it is cancelled."""
    for (page, name), buttons in DIALOGS.items():
        tab(gm, page, name)
        if name == "battles":
            click_cell(gm, (3, 2))
        yield name
        for each in buttons:
            if each == "attach_":
                resolved = [order.id for order in gm.state.all(Order) if order.result]
                gm.fill(year=gm.state.get(Order, resolved[-1]).result.year)
                open_line(gm, "orders", resolved[-1])
            gm.click(starting(gm, each))
            assert gm.dialog, each
            yield f"{name}-{each}"
            if gm.dialog:
                gm.click("cancel")
    tab(gm, "war_table", "campaign")
    for step in range(6):
        if gm.all("fight_on"):
            gm.click("fight_on")
            yield f"clash-{step}"
