"""What the GM sees of an error that nobody expected."""

import sys
import traceback
from collections import Counter
from functools import partial
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from app.errors import UserError
from app.text.words import say, tr
from app.ui.shell.window import MainWindow
from app.ui.widgets.basics import button, checkbox, complain, note, styled
from app.ui.widgets.fields import Dialog
from rules.core.messages import Message, msg
from rules.core.refusals import Objection

LOGGED_REPEATS = 3
_AGAIN = Objection(msg("unexpected.again"))


class ErrorDialog(Dialog):
    def __init__(self, parent: QWidget, details: str, log: str) -> None:
        super().__init__(parent, tr("unexpected.title"), tr("unexpected.intro"), tr("unexpected.go_on"))
        self.setMinimumWidth(640)
        self.cancel.hide()
        self._details = styled(QPlainTextEdit(details, readOnly=True, tabChangesFocus=True), name="details")
        self._details.setAccessibleName(tr("unexpected.details"))
        self._details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._details.setFixedHeight(150)
        self._details.hide()
        self.extra.addWidget(self._details)
        if log:
            self.extra.addWidget(note(tr("unexpected.logged", file=log)))
        self._copy = button(tr("unexpected.copy"), self._copy_details, "content-copy", name="copy")
        self.buttons.insertWidget(0, self._copy)
        self.buttons.insertWidget(0, checkbox(tr("unexpected.details"), False, self._unfold, "unfold"))
        self.ok.setFocus()

    def _unfold(self, shown: bool) -> None:
        self._details.setVisible(shown)
        self.fit()

    def _copy_details(self) -> None:
        QApplication.clipboard().setText(self._details.toPlainText())
        self._copy.setText(tr("unexpected.copied"))


class ErrorReporter(QObject):
    """`catch` is a `sys.excepthook`. An error has one dialog, however often it comes back, and only one
    dialog is open at a time.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._seen: Counter[object] = Counter()
        self._showing = False

    def catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from app.log import details, log_error, log_path

        place = kind, *[(frame.f_code, line) for frame, line in traceback.walk_tb(trace)][-1:]
        self._seen[place] += 1
        logged = self._seen[place] <= LOGGED_REPEATS and log_error(error)
        if self._seen[place] > 1:
            show = self._remind
        elif isinstance(error, UserError):
            show = partial(self._explain, error.message)
        else:
            show = partial(self._report, details(error), str(log_path()) if logged else "")
        QTimer.singleShot(0, self, show)  # not from inside a paint or a layout
        # The frames may hold a QPainter that is still at work, and Qt crashes if it outlives its paint event.
        traceback.clear_frames(trace)
        sys.last_value = sys.last_traceback = None

    def _explain(self, message: Message) -> None:
        complain(self._window, say(message))

    def _report(self, details: str, log: str) -> None:
        if not self._showing:
            if popup := QApplication.activePopupWidget():
                popup.close()
            dialog = ErrorDialog(self._window, details, log)
            dialog.finished.connect(self._dismissed)
            dialog.open()
            self._showing = True

    def _dismissed(self) -> None:
        self._showing = False

    def _remind(self) -> None:
        game = self._window.game
        if game and _AGAIN not in game.report.objections:
            self._window.warn(_AGAIN)
