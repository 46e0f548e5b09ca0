"""Backups on opening, as play goes on, and on closing."""

import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from app.text.words import translator
from app.ui.shell.window import MainWindow
from resources import ROOT
from rules.core.messages import msg
from rules.core.refusals import Objection

FIRST_SECONDS = 4  # after opening, so that the map is drawn first
MINUTES_APART = 10


class BackupClock(QObject):
    """Each is taken by `hexcrown backup` in a process of its own, which takes no time from the window
    and may outlive it.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._path: Path | None = None
        self._stale = False  # the campaign may differ from its newest backup
        self._warned = False
        self.running: list[subprocess.Popen[bytes]] = []
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._take)
        self._watch = QTimer(self, interval=250)
        self._watch.timeout.connect(self._collect)
        window.campaign_shown.connect(self._follow)

    def _follow(self) -> None:
        self._take()
        self.timer.stop()
        game = self._window.game
        self._path = game.session.file.path.absolute() if game else None
        self._stale, self._warned = True, False
        if game:
            game.changed.connect(self._note)
            self.timer.start(FIRST_SECONDS * 1000)

    def _note(self, changes: object) -> None:
        if changes:
            self._stale = True
            if not self.timer.isActive():
                self.timer.start(MINUTES_APART * 60_000)

    def _take(self) -> None:
        if not (self._path and self._stale):
            return
        self._stale = False
        program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "app"]
        try:
            child = subprocess.Popen(
                [*program, "backup", str(self._path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=ROOT.parent,
                env={**os.environ, "LANGUAGE": translator.language, "PYTHONIOENCODING": "utf-8"},
                start_new_session=True,  # closing the terminal must not stop it
            )
        except OSError as error:
            self._warn(str(error))
        else:
            self.running.append(child)
            self._watch.start()

    def _collect(self) -> None:
        for child in [child for child in self.running if child.poll() is not None]:
            self.running.remove(child)
            complaint = child.communicate()[1].decode(errors="replace")
            if child.returncode:
                self._warn(complaint.rpartition("hexcrown: ")[2].strip())
        if not self.running:
            self._watch.stop()

    def _warn(self, cause: str) -> None:
        """Once a campaign, at the foot of the window: play is not interrupted."""
        self._stale = True
        if self._window.game and not self._warned:
            self._warned = True
            self._window.warn(Objection(msg("backup.failed", cause=cause)))
