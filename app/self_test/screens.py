"""The steps that open, draw and reopen."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTextBrowser, QWidget

from app.demo import create_demo
from app.self_test.tester import Tester, expect
from app.storage.check import check
from app.ui.map.view import MapView
from app.ui.parts.tabbed import TabbedPage
from app.ui.shell.commands.players import players_window
from app.ui.shell.pages import pages_of
from app.ui.widgets import theme
from app.ui.widgets.theme import logo
from rules.hexmap.graphs import connected_parts
from rules.hexmap.records import hexes_of


def expect_picture(image: QImage, what: str, least_colours: int = 30) -> None:
    small = image.scaled(64, 64)
    colours = {small.pixel(x, y) for x in range(small.width()) for y in range(small.height())}
    expect(len(colours) >= least_colours, f"{what} is blank")


def start(tester: Tester) -> None:
    tester.window.show()
    tester.wait(tester.window.windowHandle().isExposed, "the window has not appeared")
    tester.find(QWidget, "start")
    expect_picture(logo().pixmap(64).toImage(), "the logo", 3)
    expect_picture(theme.icon("crown").pixmap(64).toImage(), "an icon", 3)


def demo(tester: Tester) -> None:
    create_demo(tester.campaign, "en").close()
    tester.window.open_file(tester.campaign)
    tester.settle()
    view = tester.find(MapView)
    view.repaint()
    tester.wait(lambda: view.settled, "the map has not been drawn")
    expect_picture(view.grab().toImage(), "the map")
    expect(
        len(connected_parts(hexes_of(tester.state, tester.game.realm))) == 1, "the realm is not in one piece"
    )


def charts(tester: Tester) -> None:
    from pyqtgraph import GraphicsView

    tester.go("kingdom", "charts")
    expect_picture(tester.find(GraphicsView).grab().toImage(), "the chart", 5)


def pages(tester: Tester) -> None:
    for page in pages_of(tester.state):
        tester.go(page)
        for tabbed in tester.shown(TabbedPage):
            for tab, content in tabbed.pages.items():
                tester.go(page, tab)
                expect(content.isVisible(), f"the tab {tab} has not opened")
        expect_picture(tester.window.grab().toImage(), f"the page {page}", 10)


def reference(tester: Tester) -> None:
    tester.command("reference")
    expect(len(tester.find(QTextBrowser, "page").toPlainText()) > 100, "the rule has no text")
    tester.click("close")


def players(tester: Tester) -> None:
    tester.command("players_window")
    window = players_window(tester.game)
    expect_picture(window.grab().toImage() if window else QImage(), "the players' window")
    tester.command("players_window")


def language(tester: Tester) -> None:
    tester.command("language_ru")
    tester.command("theme_dark")
    expect(
        "Файл" in tester.window.menuBar().actions()[0].text().replace("&", ""), "the menus are not Russian"
    )
    expect(QCoreApplication.translate("QPlatformTheme", "Cancel") == "Отмена", "Qt's dialogs are not Russian")
    expect(tester.window.fontMetrics().inFontUcs4(ord("Ж")), "no font has Cyrillic letters")


def reopen(tester: Tester) -> None:
    played = tester.state
    tester.command("close")
    expect(check(tester.campaign).steps, "the file has no history")
    tester.window.open_file(tester.campaign)
    tester.settle()
    expect(tester.state == played, "the campaign has not come back as it was left")
    tester.command("undo")
    expect(tester.state != played, "the last move cannot be undone")


def leave(tester: Tester) -> None:
    tester.close()
    expect(not tester.window.isVisible() and tester.window.game is None, "the window has not closed")
