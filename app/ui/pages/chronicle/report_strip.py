"""The foot of the window: what has just happened, or why it did not."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from app.text.phrases import entry_text
from app.text.words import reason, say, tr
from app.ui.game import Game, Notice
from app.ui.parts.rule_links import RuleLinks
from app.ui.widgets import theme
from app.ui.widgets.basics import breakable, button, glyph, label, styled
from app.ui.widgets.fields import Dialog
from app.ui.widgets.layouts import row, scrolled

GAP = "   •   "
HEIGHT = 38  # two lines


class ReportStrip(QFrame):
    """It keeps its height, so that the map does not move. What does not fit is one click away."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._icon = glyph("information-outline")
        self._text = label("", wrap=True, name="report")
        self._text.setFixedHeight(HEIGHT)
        self._text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._override = button(tr("ruling.override"), self._overrule, "gavel", name="override")
        self._more = button("", self._show_all, "chevron-up", "flat", "more")
        self._rules = RuleLinks(game)
        self._lines: list[str] = []
        styled(self, "bottom_strip").setLayout(
            row(self._icon, (self._text, 1), self._more, self._rules, self._override, margins=(12, 1, 8, 1))
        )
        game.reported.connect(self._show)
        self._show(game.report)

    def _overrule(self) -> None:
        if self.game.report.override:
            self.game.report.override()

    def _show(self, report: Notice) -> None:
        """The stewards' doings stay in the chronicle, and so do secrets, but for the court's on its page."""
        at_court = self.game.view.page == "court"
        told = [
            entry_text(entry)
            for entry in report.entries
            if not entry.unattended and (not entry.secret or (at_court and entry.topic == "court"))
        ]
        remark = say(report.remark) if report.remark else tr("report.saved")
        self._lines = [*map(reason, report.objections), *told] or [remark]
        role = "bad" if report.objections else "plain"
        if self._text.property("role") != role:
            styled(self._text, role).style().polish(self._text)
            icon = (
                theme.icon("hand-back-right", "bad") if report.objections else theme.icon("feather", "muted")
            )
            self._icon.setPixmap(icon.pixmap(18, 18))
        self._rules.point_to(report.objections)
        self._override.setHidden(report.override is None)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        beside = (each for each in (self._rules, self._override) if not each.isHidden())
        room = self.width() - 56 - sum(each.sizeHint().width() + 6 for each in beside)

        def fits(count: int, width: int) -> bool:
            text = breakable(GAP.join(self._lines[:count]))
            box = self._text.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text)
            return box.height() <= HEIGHT

        count = len(self._lines)
        if not fits(count, room):
            self._more.setText(tr("report.all", n=count))
            room -= self._more.sizeHint().width() + 6
            count = next((n - 1 for n in range(1, count) if not fits(n, room)), count - 1)
        text = GAP.join(self._lines[:count]) or self.fontMetrics().elidedText(
            self._lines[0], Qt.TextElideMode.ElideRight, room
        )
        self._text.setText(text)
        self._more.setHidden(count == len(self._lines))

    def _show_all(self) -> None:
        dialog = Dialog(self.window(), tr("report.title"))
        area = scrolled(*(label(line, wrap=True) for line in self._lines))
        area.setMinimumSize(620, min(40 + 30 * len(self._lines), 420))
        dialog.extra.addWidget(area)
        dialog.cancel.hide()
        dialog.open()
