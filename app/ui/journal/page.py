"""The chronicle: all that happened, the newest first."""

from PySide6.QtWidgets import QWidget

from app.ui.game import Game
from app.ui.journal.lines import JournalList
from app.ui.widgets.basics import STRETCH, checkbox, column, label, row
from app.ui.words import tr
from rules.core.journal import Entry


class ChroniclePage(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._lines = JournalList(game, self._read, wide=True)
        self._own = checkbox(tr("chronicle.this_realm"), False, lambda _: self._lines.reload(), "this_realm")
        secrets = checkbox(tr("chronicle.secrets"), game.view.secrets, self._show_secrets, "secrets")
        head = row(label(tr("page.chronicle"), "title"), STRETCH, self._own, secrets, spacing=16)
        self.setLayout(column(head, self._lines, margins=12))
        self.setFocusProxy(self._lines)

    def _show_secrets(self, shown: bool) -> None:
        self.game.view.secrets = shown
        self._lines.reload()

    def _read(self, most: int, before: int | None) -> list[tuple[int, Entry]]:
        realm = self.game.realm if self._own.isChecked() else 0
        return self.game.entries(most, realm=realm, secrets=self.game.view.secrets, before=before)
