"""The chronicle: all that happened, the newest first."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QWidget

from app.errors import UserError
from app.loading import on_first_use
from app.report.search import months_told, search
from app.storage.journal import Line
from app.text.words import tr
from app.ui.game import Game
from app.ui.pages.chronicle.filters import Filters
from app.ui.pages.chronicle.lines import JournalList
from app.ui.pages.chronicle.remark_form import write_remark
from app.ui.widgets.basics import button, checkbox, label
from app.ui.widgets.layouts import STRETCH, column, row
from rules.core.refusals import Objection

make_report = on_first_use("app.ui.pages.chronicle.report_dialogs:make_report")


class ChroniclePage(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._found: Iterator[Line] = iter(())
        self._filters = Filters(game)
        self._lines = JournalList(game, self._read, wide=True)
        self._count = label("", "muted small", name="found")
        self._secrets = checkbox(tr("chronicle.secrets"), game.view.secrets, self._show_secrets, "secrets")
        head = row(
            label(tr("page.chronicle"), "title"),
            8,
            (self._filters.text, 1),
            button(tr("chronicle.write"), partial(write_remark, game, self), "feather", name="write_remark"),
            button(
                tr("chronicle.report"),
                partial(make_report, game, self),
                "script-text-outline",
                name="make_report",
            ),
        )
        foot = row(self._count, STRETCH, self._secrets)
        self.setLayout(column(head, self._filters, (self._lines, 1), foot, margins=(12, 12, 12, 6)))
        self.setFocusProxy(self._lines)
        self._filters.changed.connect(self._lines.restart)
        self._lines.fold_clicked.connect(self._toggle_fold)
        game.begun.connect(self._begin)

    def _begin(self, work: str) -> None:
        if work == "search":
            self._lines.restart()
            self._filters.text.setFocus()
        self._filters.text.selectAll()

    def _toggle_fold(self, month: int) -> None:
        self._filters.unfolded ^= {month}
        self._lines.reload_in_place()

    def _show_secrets(self, shown: bool) -> None:
        self.game.view.secrets = shown
        self._lines.restart()

    def _read(self, most: int, before: int | None) -> list[Line]:
        """With no `before` the search is made anew; otherwise the last one goes on."""
        game, file = self.game, self.game.shown.file
        try:
            if before is None:
                total, self._found = search(
                    file, game.state, self._filters.follow(months_told(file, game.state))
                )
                self._count.setText(tr("chronicle.found", n=total))
                self._secrets.setChecked(game.view.secrets)
            return list(islice(self._found, most))
        except UserError as error:
            game.warn(Objection(error.message))
            return []
