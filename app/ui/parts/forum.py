"""The dialog that copies something for the forum."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from app.errors import UserError
from app.formats import forum
from app.formats.forum import Section
from app.formats.markup import MARKUPS, Markup
from app.text.words import say, tr, word_options
from app.ui.game import Game, Notice
from app.ui.parts.audiences import pick_reader, shown_to
from app.ui.widgets.basics import styled, titled
from app.ui.widgets.fields import Dialog, Picker, picker
from rules.campaign.players import Knowledge
from rules.core.journal import Entry
from rules.core.messages import Phrase, msg
from rules.core.people import Person
from rules.core.state import Campaign
from rules.court.records import Order
from rules.court.secrets import Reader


def markup_picker(game: Game) -> Picker[Markup]:
    """It opens on the format that was last copied."""
    last = next(each for each in MARKUPS if each == game.preferences.markup)
    field = picker(word_options("markup.", MARKUPS), last, name="markup")
    field.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
    return field


def preview_box(height: int) -> QPlainTextEdit:
    box = titled(styled(QPlainTextEdit(), name="copy"), tr("forum.title"))
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    box.setMinimumHeight(height)
    box.setPlaceholderText(tr("forum.nothing"))
    return box


class ForumDialog(Dialog):
    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(parent.window(), tr("forum.title"), tr("forum.intro"), tr("forum.copy"))
        self.setMinimumWidth(700)
        self.game = game
        self._reader = pick_reader(self, game.state)
        self._markup, self._text = markup_picker(game), preview_box(300)
        self.add(tr("forum.markup"), self._markup)
        self.watch(self._markup)
        self.extra.addWidget(self._text)
        self._copy = ""

    def offer(self, write: Callable[[Reader], Sequence[Section]]) -> None:
        def show() -> None:
            reader, markup = self._reader.value(), self._markup.value()
            try:
                self._copy, trouble = forum.render(write(reader), markup, say), ""
            except UserError as error:
                self._copy, trouble = "", say(error.message)
            self.complain(trouble)
            if self._copy and reader.gm:
                self._copy = f"{tr('printed.for_gm')}\n\n{self._copy}"
            self._text.setPlainText(self._copy)
            self.ok.setEnabled(bool(self._copy))

        self.edited.connect(show)
        show()
        self.open()

    def submit(self) -> None:
        self.game.preferences.set("markup", self._markup.value())
        QApplication.clipboard().setText(self._copy)
        self.game.tell(Notice(remark=msg("forum.copied")))
        self.accept()


def known_to(game: Game, reader: Reader) -> Campaign:
    return Knowledge(game.session.campaign, reader).earlier(shown_to(game, reader))


def _known_lines(game: Game, reader: Reader, entries: Sequence[Entry]) -> list[Entry]:
    return [] if game.aside and not reader.gm else Knowledge(game.session.campaign, reader).lines(entries)


def copy_character(game: Game, parent: QWidget, person: Person) -> None:
    ForumDialog(game, parent).offer(
        lambda reader: forum.character_sheet(known_to(game, reader), reader, person.id)
    )


def copy_state(game: Game, parent: QWidget) -> None:
    ForumDialog(game, parent).offer(
        lambda reader: forum.state_sheet(known_to(game, reader), reader, game.realm)
    )


def copy_lines(game: Game, parent: QWidget, title: Phrase, entries: Sequence[Entry]) -> None:
    """The title must be known to whoever knows any of the lines."""
    ForumDialog(game, parent).offer(lambda reader: forum.news(title, _known_lines(game, reader, entries)))


def copy_order(game: Game, parent: QWidget, order: Order, entries: Sequence[Entry]) -> None:
    """To a reader who does not know of the deed, its consequences come without its name."""

    def write(reader: Reader) -> list[Section]:
        known = known_to(game, reader).find(Order, order.id)
        return forum.news(
            known.title if known else msg("forum.happened"), _known_lines(game, reader, entries)
        )

    ForumDialog(game, parent).offer(write)
