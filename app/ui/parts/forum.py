"""The dialog that copies something for the forum."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from app.formats import forum
from app.formats.forum import MARKUPS, Section
from app.text.words import say, tr
from app.ui.game import Game, Notice
from app.ui.parts.years import year_entries
from app.ui.widgets.basics import styled
from app.ui.widgets.fields import Dialog
from rules.core.calendar import this_year
from rules.core.journal import Entry
from rules.core.messages import Phrase, msg
from rules.core.people import Person
from rules.court.records import Crown, Order
from rules.court.secrets import Reader, readers


class ForumDialog(Dialog):
    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(parent.window(), tr("forum.title"), tr("forum.intro"), tr("forum.copy"))
        self.setMinimumWidth(700)
        self.game = game
        players = ((reader, tr("forum.for_player", name=name)) for name, reader in readers(game.state))
        self._reader = self.pick(
            tr("export.audience"), "reader", [(Reader(), tr("forum.everyone")), *players]
        )
        last = next((each for each in MARKUPS if each == game.view.places.get("markup")), None)
        self._markup = self.pick(
            tr("forum.markup"), "markup", [(each, tr(f"markup.{each}")) for each in MARKUPS], last
        )
        self._text = styled(QPlainTextEdit(), name="copy")
        self._text.setReadOnly(True)
        self._text.setTabChangesFocus(True)
        self._text.setMinimumHeight(300)
        self._text.setAccessibleName(tr("forum.title"))
        self._text.setPlaceholderText(tr("forum.nothing"))
        self.extra.addWidget(self._text)
        self._copy = ""

    def offer(self, write: Callable[[Reader], Sequence[Section]]) -> None:
        def show() -> None:
            self._copy = forum.render(write(self._reader.value()), self._markup.value(), say)
            self._text.setPlainText(self._copy)
            self.ok.setEnabled(bool(self._copy))

        self.edited.connect(show)
        show()
        self.open()

    def submit(self) -> None:
        self.game.view.places["markup"] = self._markup.value()
        QApplication.clipboard().setText(self._copy)
        self.game.tell(Notice(remark=msg("forum.copied")))
        self.accept()


def copy_character(game: Game, parent: QWidget, person: Person) -> None:
    ForumDialog(game, parent).offer(lambda reader: forum.character_sheet(game.state, reader, person))


def copy_state(game: Game, parent: QWidget) -> None:
    ForumDialog(game, parent).offer(lambda reader: forum.state_sheet(game.state, reader, game.realm))


def copy_lines(game: Game, parent: QWidget, title: Phrase, entries: Sequence[Entry]) -> None:
    ForumDialog(game, parent).offer(lambda reader: forum.news(game.state, reader, title, entries))


def copy_order(game: Game, parent: QWidget, order: Order, entries: Sequence[Entry]) -> None:
    copy_lines(game, parent, order.title, entries)


def copy_year(game: Game, parent: QWidget) -> None:
    """It opens on the last year with any news. Today's sheet does not go with an older one."""
    state, dialog, current = game.state, ForumDialog(game, parent), this_year(game.state)
    has_news = any(entry.topic in forum.NEWS_TOPICS for entry in year_entries(game, current))
    latest = current if has_news else max(current - 1, 1)
    year = dialog.number(tr("calendar.year"), "year", latest, 1, current)

    def write(reader: Reader) -> list[Section]:
        news = forum.news(
            state, reader, msg("calendar.year_only", year=year.value()), year_entries(game, year.value())
        )
        with_sheet = year.value() >= latest and state.find(Crown, game.realm)
        return news + (forum.state_sheet(state, reader, game.realm) if with_sheet else [])

    dialog.offer(write)
