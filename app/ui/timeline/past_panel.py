"""What stands in the turn's place while the past is shown, and the two ways to play on from there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QWidget

from app.errors import UserError
from app.storage.timeline import branch
from app.ui.files import choose_file, unused_path
from app.ui.game import Game, Report
from app.ui.widgets.basics import button, column, glyph, label, row, styled, tip
from app.ui.widgets.progress import with_progress
from app.ui.words import say, tr
from rules.core.calendar import date, now
from rules.core.messages import msg


def go_back(game: Game) -> None:
    if game.past:
        game.travel_to(game.past.step, back=True)


def branch_off(game: Game, parent: QWidget) -> None:
    if game.past is None:
        return
    file, step, title = game.session.file, game.past.step, tr("command.branch")

    def work(path: Path, progress: Callable[[int, int], None]) -> None:
        branch(file, step, path, progress)
        game.tell(Report(remark=msg("timeline.branched", file=str(path))))

    def write(path: Path) -> None:
        try:
            with_progress(parent, title, partial(work, path))
        except UserError as error:
            game.failed.emit(error.message)

    start = unused_path(file.path.parent, tr("timeline.branch_name", name=file.path.stem))
    choose_file(parent, title, start, write, saving=True)


class PastPanel(QFrame):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._date = label("", "heading", wrap=True, name="past_date")
        back = button(tr("command.go_back"), partial(go_back, game), "undo-variant", "left", "go_back")
        fork = button(
            tr("command.branch"), partial(branch_off, game, self), "source-branch", "left", "branch"
        )
        layout = column(
            row(glyph("lock-clock", "warn", 22), (self._date, 1)),
            label(tr("timeline.past"), "small", wrap=True),
            button(tr("command.present"), partial(game.look_back, None), "", "primary", "present"),
            tip(back, tr("timeline.go_back_hint")),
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
