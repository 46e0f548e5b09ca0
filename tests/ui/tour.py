"""A walk through every page and dialog of an open demo. Each stop yields its name."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from app.ui.shell.pages import PAGES
from rules.hexmap.records import hexes_of, owner_of
from rules.kingdom.holdings import capital_of, city_at
from tests.ui.driver import RIGHT


def capital(gm):
    return capital_of(gm.state, gm.game.kingdom)


def countryside(gm):
    return next(hex for hex in hexes_of(gm.state, gm.game.kingdom) if not city_at(gm.state, hex))


def wilderness(gm):
    near = capital(gm).hex.within(3)
    return next(hex for hex in near if not owner_of(gm.state, hex) and not city_at(gm.state, hex))


def starting(gm, prefix):
    return next(w for w in gm.visible(QAbstractButton) if w.objectName().startswith(prefix))


def pages(gm):
    gm.click("page_map")
    gm.click_hex(capital(gm).hex)
    yield "map"
    gm.fill(dice=True)
    yield "typed_die"
    gm.fill(dice=False)
    gm.click_hex(countryside(gm), RIGHT)
    yield "hex_menu"
    gm.press("Escape")
    gm.click("strip_economy")
    yield "breakdown"
    gm.press("Escape")
    gm.dice.faces = [20]
    gm.click("next", "tool_claim")
    gm.point(wilderness(gm))
    yield "claim"
    gm.click("tool_select")
    gm.tab("events")
    gm.click("choose_plague")
    for tab in PAGES["kingdom"].content:
        gm.tab(tab)
        yield tab
    gm.tab("cities")
    board, lots = gm.find("district"), capital(gm).districts[0].lots
    for name, place in (("building", (lots[0].x, lots[0].y)), ("side", "north"), ("shore", "south")):
        gm.mouse(QTest.mouseClick, board, board.area(place).center().toPoint())
        yield name
    palette = gm.find("palette")
    for row in range(palette.count()):
        palette.setCurrentRow(row)
        gm.settle()
        if gm.all("rotate"):
            yield "long_building"
            break
    gm.click("page_chronicle", "next")
    yield "chronicle"
    gm.click("setup", "page_map")
    yield "setup"
    gm.click("setup_done")


def dialogs(gm):
    """The visitor may close a dialog; if not, it is cancelled."""

    def stop(name):
        assert gm.dialog, name
        yield name
        if gm.dialog:
            gm.click("cancel") if gm.all("cancel") else gm.press("Escape")

    for name in ("new", "found", "calendar", "set_values", "add_modifier", "set_phase", "advance", "about"):
        gm.command(name)
        yield from stop(name)
    gm.click("page_map")
    for place, names in (
        (countryside, ("note", "feature", "transfer")),
        (wilderness, ("free_town",)),
    ):
        for name in names:
            gm.click_hex(place(gm))
            gm.click(name)
            yield from stop(name)
    gm.tab("events")
    gm.click("choose_plague")
    for tab, names in {
        "sheet": ("edit_realm", "add_asset", "add_army", "edit_asset", "edit_army", "unrest"),
        "government": ("add_person", "person_"),
        "cities": ("rename",),
        "treasury": ("deposit", "withdraw", "add_valuable"),
        "events": ("rewrite", "write_event", "play_other_dice"),
    }.items():
        gm.tab(tab)
        if tab == "events":
            gm.click("peek")
        for name in names:
            gm.click(starting(gm, name))
            yield from stop(name)
