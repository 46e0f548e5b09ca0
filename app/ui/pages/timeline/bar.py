"""The timeline, under the pages: its slider, its time-lapse and its way back to the present."""

import gc
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame

from app.errors import UserError
from app.storage.abandoned import count_lines
from app.storage.timeline import Moment, last_undone, moments
from app.text.words import tr
from app.ui.game import Game
from app.ui.pages.timeline.changes import ChangesDialog
from app.ui.pages.timeline.dates import stop_names
from app.ui.pages.timeline.kept_strip import list_lines
from app.ui.pages.timeline.past_panel import branch_off
from app.ui.pages.timeline.slider import DateSlider
from app.ui.widgets import theme
from app.ui.widgets.basics import button, icon_button, label, styled, tip
from app.ui.widgets.layouts import row
from rules.core.calendar import months_a_year, year_and_month
from rules.core.state import Campaign
from rules.core.systems import plays

LAPSE = 20_000  # milliseconds for the whole campaign, as far as the pace's limits allow
QUICKEST, SLOWEST = 60, 450  # milliseconds a stop


class TimelineBar(QFrame):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.line: list[Moment] = []
        self.names: list[str] = []
        self._present: Campaign | None = None  # what the stops were read for
        self._slider = styled(DateSlider(), name="months")
        self._slider.setAccessibleName(tr("timeline.title"))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self._play = icon_button("play", tr("command.time_lapse"), self.play, "time_lapse")
        self._earlier = icon_button("chevron-left", tr("command.earlier"), partial(self.step, -1), "earlier")
        self._later = icon_button("chevron-right", tr("command.later"), partial(self.step, 1), "later")
        self._date = label("", "strong", name="shown_date")
        self._date.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._redo = button(tr("command.redo_all"), self.redo_all, "redo-variant", name="redo_all")
        changes = button(tr("command.compare"), self.compare, "compare-horizontal", name="compare")
        self._lines = button("", partial(list_lines, game, self), "source-branch", name="abandoned")
        fork = icon_button(
            "file-export-outline", tr("command.branch"), partial(branch_off, game, self), "branch_here"
        )
        close = icon_button(
            "close", tr("timeline.close"), partial(game.show_timeline, False), "close_timeline"
        )
        controls = (self._earlier, self._play, self._later, (self._slider, 1), self._date)
        layout = row(
            *controls, self._redo, self._lines, changes, fork, close, spacing=4, margins=(8, 3, 8, 0)
        )
        styled(self, "bottom_strip", "timeline").setLayout(layout)
        self.setFocusProxy(self._slider)
        self._slider.valueChanged.connect(self._slid)
        self._slider.actionTriggered.connect(self.pause)
        game.changed.connect(self._follow_change)
        game.moved.connect(self._follow)
        self._follow()

    @property
    def stop(self) -> int:
        return self._slider.value()

    def _read(self) -> None:
        session = self.game.shown
        self._present = present = session.campaign
        try:
            self.line, undone = moments(session.file, present), last_undone(session.file)
            lines = count_lines(self.game.session.file)
        except UserError as error:
            self.game.failed.emit(error.message)
            self.game.show_timeline(False)
            return
        self.names = stop_names(present, self.line, self.game.aside is not None)
        self._redo.setHidden(undone is None)
        self._lines.setText(tr("lines.count", n=lines))
        self._lines.setHidden(not lines)
        widest = max(map(self._date.fontMetrics().horizontalAdvance, self.names))
        self._date.setFixedWidth(min(widest + 30, 280))
        years = [year_and_month(present, moment.month)[0] for moment in self.line]
        firsts = (stop for stop, year in enumerate(years) if not stop or year != years[stop - 1])
        self._slider.mark({stop: tr("calendar.year_only", year=years[stop]) for stop in firsts})
        self._slider.setPageStep(months_a_year(present) if plays(present, "kingdom") else 4)

    def _follow_change(self, changes: object) -> None:
        if not changes:  # as when a line is deleted
            self._present = None
        self._follow()

    def _follow(self) -> None:
        game = self.game
        if game.view.timeline and self._present is not game.shown.campaign:
            self._read()
        self.setHidden(not game.view.timeline)
        if not game.view.timeline:
            self._present = None
            return
        steps = [moment.step for moment in self.line]
        stop = steps.index(game.past.step) if game.past and game.past.step in steps else len(steps) - 1
        self._slider.blockSignals(True)
        self._slider.setMaximum(len(steps) - 1)
        self._slider.setValue(stop)
        self._slider.blockSignals(False)
        room = self._date.width() - 20
        self._date.setText(self.fontMetrics().elidedText(self.names[stop], Qt.TextElideMode.ElideLeft, room))
        self._earlier.setEnabled(stop > 0)
        self._later.setEnabled(stop < len(steps) - 1)
        self._redo.setEnabled(game.past is None)
        self._play.setEnabled(len(steps) > 1)
        if stop == len(steps) - 1:
            self.pause()

    def _slid(self, stop: int) -> None:
        present = stop == self._slider.maximum() and not self.game.aside
        if not self.game.look_back(None if present else self.line[stop].step):
            self.pause()
            self._follow()

    def step(self, by: int) -> None:
        self.game.show_timeline(True)
        self.pause()
        self._slider.setValue(self.stop + by)

    def play(self) -> None:
        """Start the time-lapse, from the beginning if the end is shown; or pause it."""
        game = self.game
        if self._timer.isActive():
            self.pause()
            return
        game.show_timeline(True)
        if self.stop == self._slider.maximum():
            game.go("map" if plays(game.state, "map") else game.view.page)
            self._slider.setValue(0)
        if game.past:
            self._timer.start(min(max(LAPSE // len(self.line), QUICKEST), SLOWEST))
            self._show_play("pause", tr("timeline.pause"))

    def pause(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._show_play("play", tr("command.time_lapse"))

    def _show_play(self, icon: str, title: str) -> None:
        self._play.setIcon(theme.icon(icon, "muted"))
        tip(self._play, title).setAccessibleName(title)

    def _tick(self) -> None:
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            self.pause()
        else:
            self._slider.setValue(self.stop + 1)

    def redo_all(self) -> None:
        try:
            if not self.game.refuses_past() and (step := last_undone(self.game.session.file)):
                self.game.travel_to(step, back=False)
        except UserError as error:
            self.game.failed.emit(error.message)

    def compare(self) -> None:
        self.game.show_timeline(True)
        if self.game.view.timeline:
            since = self.stop if self.game.past else max(self.stop - 1, 0)
            ChangesDialog(self.game, self, self.line, self.names, since).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.play()
        elif event.key() == Qt.Key.Key_Escape:
            self.game.show_timeline(False)
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        """Jumps make many records, and a full search for cycles would then add a tenth of a second to one."""
        gc.freeze()

    def hideEvent(self, event: QHideEvent) -> None:
        gc.unfreeze()
        self.pause()
