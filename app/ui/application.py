"""Starting Qt."""

import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QObject, QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from app.ui.preferences import Preferences
from app.ui.window import MainWindow

_SLOW_TO_LOAD = ("numpy", "sqlalchemy", "networkx", "app.demo", "app.ui.commands", "pyqtgraph")


def _warm_up(modules: Sequence[str]) -> None:
    """Load what the first frame did not need, a piece between each look at the window."""
    if modules:
        import_module(modules[0])
        QTimer.singleShot(30, lambda: _warm_up(modules[1:]))


class _Opener(QObject):
    """macOS names a double-clicked campaign in an event, not on the command line."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._window.open_file(Path(event.file()))
            return True
        return False


def run(path: Path | None) -> None:
    """A file that cannot be opened is reported on the command line, before any window shows."""
    session = None
    if path and not getattr(sys, "frozen", False):
        from app.session import Session

        session = Session.open(path)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every move is already saved
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Hexcrown")
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Hexcrown", "Hexcrown")
    window = MainWindow(application, Preferences(settings), Random())
    if session:
        window.show_session(session)
    window.show()
    if path and not session:
        window.open_file(path)
    if sys.platform == "darwin":  # elsewhere the filter would only slow every event
        application.installEventFilter(_Opener(window))
    QTimer.singleShot(200, lambda: _warm_up(_SLOW_TO_LOAD))
    application.exec()
