"""The foot of the window: what has just happened, or why it did not."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from app.ui import theme
from app.ui.game import Game, Report
from app.ui.journal.lines import entry_text
from app.ui.widgets.basics import button, glyph, label, row, styled, tip
from app.ui.words import reason, say, tr

LONGEST = 330  # characters, about the two lines that there is room for


class ReportStrip(QFrame):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._icon = glyph("information-outline")
        self._text = label("", wrap=True, name="report")
        self._text.setFixedHeight(38)
        self._text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._override = button(tr("ruling.override"), self._overrule, "gavel", name="override")
        styled(self, "bottom_strip").setLayout(
            row(self._icon, (self._text, 1), self._override, margins=(12, 1, 8, 1))
        )
        game.reported.connect(self._show)
        self._show(game.report)

    def _overrule(self) -> None:
        if self.game.report.override:
            self.game.report.override()

    def _show(self, report: Report) -> None:
        """Secrets and the stewards' doings stay in the chronicle."""
        told = [entry_text(entry) for entry in report.entries if not (entry.secret or entry.unattended)]
        lines = [*map(reason, report.objections), *told] or [
            say(report.remark) if report.remark else tr("report.saved")
        ]
        text = "   •   ".join(lines)
        self._text.setText(text if len(text) <= LONGEST else f"{text[:LONGEST]}…")
        tip(self._text, "\n".join(lines[:30]))
        styled(self._text, "bad" if report.objections else "plain").style().polish(self._text)
        icon = theme.icon("hand-back-right", "bad") if report.objections else theme.icon("feather", "muted")
        self._icon.setPixmap(icon.pixmap(18, 18))
        self._override.setHidden(report.override is None)
