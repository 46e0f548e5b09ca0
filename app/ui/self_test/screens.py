"""The steps that open, draw and reopen."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTextBrowser, QWidget

from app.demo import create_demo
from app.storage.check import check
from app.ui import theme
from app.ui.header import pages_of
from app.ui.map.view import MapView
from app.ui.players.commands import players_window
from app.ui.self_test.seat import Seat, expect
from app.ui.start import logo
from app.ui.tabbed import TabbedPage
from rules.hexmap.graphs import connected_parts
from rules.hexmap.records import hexes_of


def expect_picture(image: QImage, what: str, least_colours: int = 30) -> None:
    small = image.scaled(64, 64)
    colours = {small.pixel(x, y) for x in range(small.width()) for y in range(small.height())}
    expect(len(colours) >= least_colours, f"{what} is blank")


def start(seat: Seat) -> None:
    seat.window.show()
    seat.wait(seat.window.windowHandle().isExposed, "the window has not appeared")
    seat.find(QWidget, "start")
    expect_picture(logo().pixmap(64).toImage(), "the logo", 3)
    expect_picture(theme.icon("crown").pixmap(64).toImage(), "an icon", 3)


def demo(seat: Seat) -> None:
    create_demo(seat.campaign, "en").close()
    seat.window.open_file(seat.campaign)
    seat.settle()
    view = seat.find(MapView)
    view.repaint()
    seat.wait(lambda: view.settled, "the map has not been drawn")
    expect_picture(view.grab().toImage(), "the map")
    expect(len(connected_parts(hexes_of(seat.state, seat.game.realm))) == 1, "the realm is not in one piece")


def charts(seat: Seat) -> None:
    from pyqtgraph import GraphicsView

    seat.go("kingdom", "charts")
    expect_picture(seat.find(GraphicsView).grab().toImage(), "the chart", 5)


def pages(seat: Seat) -> None:
    for page in pages_of(seat.state):
        seat.go(page)
        for tabbed in seat.shown(TabbedPage):
            for tab, content in tabbed.pages.items():
                seat.go(page, tab)
                expect(content.isVisible(), f"the tab {tab} has not opened")
        expect_picture(seat.window.grab().toImage(), f"the page {page}", 10)


def reference(seat: Seat) -> None:
    seat.command("reference")
    expect(len(seat.find(QTextBrowser, "page").toPlainText()) > 100, "the rule has no text")
    seat.click("close")


def players(seat: Seat) -> None:
    seat.command("players_window")
    window = players_window(seat.game)
    expect_picture(window.grab().toImage() if window else QImage(), "the players' window")
    seat.command("players_window")


def language(seat: Seat) -> None:
    seat.command("language_ru")
    seat.command("theme_dark")
    expect("Файл" in seat.window.menuBar().actions()[0].text().replace("&", ""), "the menus are not Russian")
    expect(QCoreApplication.translate("QPlatformTheme", "Cancel") == "Отмена", "Qt's dialogs are not Russian")
    expect(seat.window.fontMetrics().inFontUcs4(ord("Ж")), "no font has Cyrillic letters")


def reopen(seat: Seat) -> None:
    played = seat.state
    seat.command("close")
    expect(check(seat.campaign).steps, "the file has no history")
    seat.window.open_file(seat.campaign)
    seat.settle()
    expect(seat.state == played, "the campaign has not come back as it was left")
    seat.command("undo")
    expect(seat.state != played, "the last move cannot be undone")


def leave(seat: Seat) -> None:
    seat.close()
    expect(not seat.window.isVisible() and seat.window.game is None, "the window has not closed")
