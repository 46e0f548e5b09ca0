"""Starting Qt."""

import signal
import sys
from pathlib import Path
from random import Random

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from app.ui.preferences import Preferences
from app.ui.window import MainWindow


def run(path: Path | None) -> None:
    """A file that cannot be opened is reported on the command line, before any window shows."""
    session = None
    if path:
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
    application.exec()
