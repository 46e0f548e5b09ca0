"""Choosing which of an abandoned line's moves to replay, and replaying them between looks at the window."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from app.dice import AppDice
from app.errors import UserError
from app.replay import Replay, Replayed
from app.text.words import reason, tr
from app.ui.game import Game, Notice
from app.ui.pages.timeline.rows import HistoryList, move_text
from app.ui.widgets.basics import button, checkbox, note, styled
from app.ui.widgets.fields import Dialog
from rules.core.calendar import date, now
from rules.core.differences import differences
from rules.core.messages import msg
from rules.history.replay import Misfit

SECONDS_AT_A_TIME = 0.15


class ReplayDialog(Dialog):
    def __init__(self, game: Game, parent: QWidget, line: int, replay: Replay) -> None:
        super().__init__(parent.window(), tr("replay.title"), tr("replay.intro"), tr("replay.start"))
        self.game = game
        self._line, self._replay = line, replay
        self._run: Iterator[Replayed] = iter(())
        self._stuck = self._played = self._new_dice = 0
        self._list = HistoryList("moves", tr("replay.moves"))
        self._rolling = checkbox(tr("replay.rolling"), False, name="rolling")
        self._progress = styled(QProgressBar(), name="progress")
        self._ways = {
            name: button(tr(f"replay.{name}"), way, icon, name=name)
            for name, way, icon in (
                ("leave_out", self._leave_out, "debug-step-over"),
                ("overrule", self._overrule, "gavel"),
                ("roll", self._roll, "dice-d20-outline"),
            )
        }
        for widget in (self._list, self._rolling, self._progress):
            self.extra.addWidget(widget)
        if not all(step.recorded for step in replay.steps):
            self.extra.insertWidget(0, note(tr("replay.format_1_note")))
        for place, way in enumerate(self._ways.values()):
            self.buttons.insertWidget(place, way)
        self.setMinimumWidth(820)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play)
        self._list.rows.ticked = set(range(replay.next, len(replay.steps)))
        self._list.rows.dataChanged.connect(self._enable)
        self._show(replay.next)

    def _text(self, place: int) -> str:
        replay, step = self._replay, self._replay.steps[place]
        key = "replayed" if place in replay.replayed else "anew" if place in replay.anew else "row"
        when = date(self.game.session.campaign, step.month)
        return tr(f"replay.{key}", date=when, what=move_text(self.game, step))

    def _show(self, place: int, stop: Misfit | None = None) -> None:
        count = len(self._replay.steps)
        self._list.rows.fill(count, self._text, frozenset(range(count)).difference(self._replay.replayed))
        self._list.point_at(place)
        self._ways["leave_out"].setVisible(stop is not None)
        self._ways["overrule"].setVisible(bool(stop and stop.overridable))
        self._ways["roll"].setVisible(bool(stop and stop.lacks_die))
        self._enable()
        self._list.setFocus()

    def _enable(self) -> None:
        idle = not self._timer.isActive()
        self._progress.setHidden(idle)
        self.ok.setEnabled(idle and bool(self._list.rows.ticked))
        self.cancel.setText(tr("lines.close" if idle else "advance.stop"))
        for widget in (self._list, self._rolling, *self._ways.values()):
            widget.setEnabled(idle)

    def submit(self) -> None:
        self._start(None)

    def _leave_out(self) -> None:
        self._list.rows.ticked.discard(self._stuck)
        self._start(None)

    def _overrule(self) -> None:
        self._start(self._stuck)

    def _roll(self) -> None:
        self._rolling.setChecked(True)
        self._start(None)

    def _start(self, overriding: int | None) -> None:
        chosen = frozenset(self._list.rows.ticked)
        spare = AppDice(self.game.random) if self._rolling.isChecked() else None
        self._run = self._replay.run(chosen, spare, overriding)
        self._progress.setRange(0, len(chosen))
        self._progress.setValue(0)
        self.complain("")
        self._timer.start()
        self._enable()
        self.cancel.setFocus()

    def _play_some(self) -> Replayed | None:
        """The last move that was tried, or None at the end."""
        until = perf_counter() + SECONDS_AT_A_TIME
        for latest in self._run:
            if isinstance(latest.outcome, Misfit):
                return latest
            self._list.rows.ticked.discard(latest.place)
            self._played += 1
            self._new_dice += latest.outcome.new_dice
            self._progress.setValue(self._progress.value() + 1)
            if perf_counter() > until:
                return latest
        return None

    def _play(self) -> None:
        game, before = self.game, self.game.session.campaign
        try:
            if (latest := self._play_some()) is None:
                game.view.kept_line = 0
                self.accept()
            elif isinstance(latest.outcome, Misfit):
                self._stop_at(latest.place, latest.outcome)
        except UserError as error:
            self.accept()
            game.failed.emit(msg("error.not_done", cause=error.message))
        finally:
            state = game.session.campaign
            told = msg("replay.done", n=self._played, date=date(state, now(state)))
            remark = msg("replay.with_dice", done=told, n=self._new_dice) if self._new_dice else told
            game.announce(list(differences(before, state)), Notice(remark=remark if self._played else None))

    def _pause(self, place: int, stop: Misfit | None) -> None:
        self._timer.stop()
        self._replay, self._stuck = Replay(self.game.session, self._line), place
        self.ok.setText(tr("advance.go_on"))
        self._show(place, stop)

    def _stop_at(self, place: int, stop: Misfit) -> None:
        self._pause(place, stop)
        step = self._replay.steps[place]
        when, why = date(self.game.session.campaign, step.month), " ".join(map(reason, stop.reasons))
        self.complain(tr("replay.stopped", what=step.title, date=when, why=why))

    def reject(self) -> None:
        """While it runs, this only stops it. What has been replayed stays."""
        if not self._timer.isActive():
            super().reject()
            return
        try:
            self._pause(min(self._list.rows.ticked, default=0), None)
        except UserError as error:
            super().reject()
            self.game.failed.emit(error.message)

    def done(self, result: int) -> None:
        self._timer.stop()
        super().done(result)


def offer_replay(game: Game, parent: QWidget, line: int) -> None:
    game.look_back(None)
    try:
        ReplayDialog(game, parent, line, Replay(game.session, line)).open()
    except UserError as error:
        game.failed.emit(error.message)
