"""What changed between two dates."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QWidget

from app.errors import UserError
from app.storage.timeline import Moment, visit
from app.text.words import say, signed, tr
from app.ui.game import Game
from app.ui.widgets.basics import button, elided, glyph, label, note
from app.ui.widgets.fields import Dialog, picker
from app.ui.widgets.layouts import STRETCH, column, frame, row, scrolling
from rules.history.news import Account, MovedFigure
from rules.history.world import compare


def _move(figure: MovedFigure) -> str:
    return f"{say(figure.before)} → {say(figure.after)}"


def _card(account: Account) -> QFrame:
    figures, topics = QGridLayout(), QGridLayout()
    figures.setVerticalSpacing(2)
    for index, figure in enumerate(account.figures):
        place, side = divmod(index, 2)
        cells = (
            elided(say(figure.name), "muted"),
            label(_move(figure)),
            label(signed(figure.change), "strong"),
        )
        for offset, cell in enumerate(cells):
            figures.addWidget(
                cell, place, 4 * side + offset, Qt.AlignmentFlag.AlignRight if offset else Qt.AlignmentFlag(0)
            )
    figures.setColumnMinimumWidth(3, 24)
    for wide in (0, 4):
        figures.setColumnStretch(wide, 1)
    for index, topic in enumerate(account.topics):
        topics.addWidget(label(say(topic.title), "strong"), index, 0, Qt.AlignmentFlag.AlignTop)
        topics.addWidget(label("\n".join(map(say, topic.lines)), wrap=True), index, 1)
    topics.setColumnMinimumWidth(0, 120)
    topics.setColumnStretch(1, 1)
    badge = glyph("shield-crown", account.colour, 22) if account.colour else glyph("earth", size=22)
    head = row(badge, (elided(say(account.title), "heading"), 1))
    return frame(column(head, figures, topics, spacing=8, margins=12), "card")


def _plain(account: Account) -> Iterator[str]:
    yield f"\n{say(account.title)}"
    yield from (f"{say(each.name)}: {_move(each)} ({signed(each.change)})" for each in account.figures)
    yield from (say(line) for topic in account.topics for line in topic.lines)


class ChangesDialog(Dialog):
    def __init__(
        self, game: Game, parent: QWidget, line: Sequence[Moment], names: Sequence[str], since: int
    ) -> None:
        super().__init__(parent.window(), tr("command.compare").rstrip("…"), tr("compare.intro"))
        self.game = game
        self._line, self._names = line, names
        self._text = ""
        self._ends = [
            picker(enumerate(names), stop, name=name)
            for name, stop in (("since", since), ("until", len(line) - 1))
        ]
        ends = row()
        for field in self._ends:
            field.setAccessibleName(tr(f"compare.{field.objectName()}"))
            ends.addWidget(label(field.accessibleName()))
            ends.addWidget(field, 1)
        self._area = scrolling(QWidget())
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setMinimumHeight(420)
        self.setMinimumWidth(820)
        self.extra.addLayout(ends)
        self.extra.addWidget(self._area)
        self.buttons.insertWidget(0, button(tr("compare.copy"), self._copy, "content-copy", name="copy"))
        self.cancel.hide()
        self.watch(*self._ends)
        self.edited.connect(self._show)
        self._show()

    def _show(self) -> None:
        """The earlier date is the starting point, whichever list it was picked in."""
        session = self.game.shown
        first, last = sorted(field.value() for field in self._ends)
        try:
            later = visit(session.file, session.campaign, self._line[last].step)
            earlier = visit(session.file, session.campaign, self._line[first].step, later)
        except UserError as error:
            self._text = ""
            self._area.setWidget(label(say(error.message), "bad", wrap=True))
            return
        accounts = compare(earlier.state, later.state)
        heading = f"{self._names[first]} → {self._names[last]}"
        self._text = "\n".join([heading, *(text for account in accounts for text in _plain(account))])
        cards = [_card(account) for account in accounts] or [note(tr("compare.nothing"))]
        self._area.setWidget(frame(column(*cards, STRETCH, spacing=8), name="changes"))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._text)
