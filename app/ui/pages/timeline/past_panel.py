"""What stands in the turn's place while the past is shown, and the two ways to play on from there."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from app.storage.timeline import branch
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.saving import save_as
from app.ui.widgets.basics import button, glyph, label, styled, tip
from app.ui.widgets.files import unused_path
from app.ui.widgets.layouts import column, row
from rules.core.calendar import date, now


def go_back(game: Game) -> None:
    if game.past and game.aside:
        game.switch(game.aside.line, game.past.step)
    elif game.past:
        game.travel_to(game.past.step, back=True)


def branch_off(game: Game, parent: QWidget) -> None:
    file, step = game.shown.file, game.past.step if game.past else None
    start = unused_path(file.path.parent, tr("timeline.branch_name", name=file.path.stem))
    save_as(game, parent, tr("command.branch"), start, partial(branch, file, step))


class PastPanel(QFrame):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._date = label("", "heading", wrap=True, name="past_date")
        self._about = label("", "small", wrap=True)
        self._back = button("", partial(go_back, game), "undo-variant", "left", "go_back")
        fork = button(
            tr("command.branch"), partial(branch_off, game, self), "source-branch", "left", "branch"
        )
        layout = column(
            row(glyph("lock-clock", "warn", 22), (self._date, 1)),
            self._about,
            button(tr("command.present"), partial(game.look_back, None), "", "primary", "present"),
            self._back,
            tip(fork, tr("timeline.branch_hint")),
            spacing=5,
            margins=10,
        )
        styled(self, "notice", "past").setLayout(layout)
        game.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        game = self.game
        self.setHidden(game.past is None)
        if game.past:
            self._date.setText(say(date(game.state, now(game.state))))
            self._about.setText(tr("lines.past" if game.aside else "timeline.past"))
            self._back.setText(tr("lines.switch_here" if game.aside else "command.go_back"))
            tip(self._back, tr("lines.switch_hint" if game.aside else "timeline.go_back_hint"))
