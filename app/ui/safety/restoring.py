"""Making a new campaign file of a backup."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from app.errors import UserError
from app.storage.backups import newest_good, restore
from app.storage.shelf import Backup, backups_in, campaign_name, shelf_of, shelves
from app.ui.files import PathField, unused_path
from app.ui.safety.backup_clock import MINUTES_APART
from app.ui.widgets.basics import button, complain
from app.ui.widgets.fields import Dialog, Picker
from app.ui.widgets.progress import with_progress
from app.ui.words import say, tr


def _time(backup: Backup) -> str:
    return QLocale().toString(
        QDateTime.fromSecsSinceEpoch(int(backup.time.timestamp())), "d MMMM yyyy, HH:mm"
    )


class RestoreDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        intro: str,
        shelf: Path,
        chosen: Backup | None,
        folder: Path,
        then: Callable[[Path], object],
    ) -> None:
        super().__init__(parent, tr("backup.title"), intro, tr("backup.restore"))
        self.setMinimumWidth(640)
        self._then, self._folder = then, folder
        names = [
            (each, tr("backup.shelf", name=campaign_name(each), time=_time(backup)))
            for each in shelves()
            for backup in backups_in(each)[:1]
        ]
        self._shelf = self.pick(tr("backup.campaign"), "campaign", names, shelf)
        self._backup: Picker[Backup] = self.pick(tr("backup.choice"), "backup", [])
        self._file = PathField(self, tr("backup.file"), folder)
        self.buttons.insertWidget(
            0, button(tr("backup.folder"), self._show_folder, "folder-outline", name="folder")
        )
        self._shelf.currentIndexChanged.connect(lambda: self._list(None))
        self._list(chosen)

    def _list(self, chosen: Backup | None) -> None:
        shelf = self._shelf.value()
        lines = [(each, tr("backup.line", time=_time(each), steps=each.steps)) for each in backups_in(shelf)]
        self._backup.offer(lines, chosen)
        self.ok.setEnabled(bool(lines))
        self._file.offer(unused_path(self._folder, tr("backup.name", name=campaign_name(shelf))))

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._shelf.value()))

    def submit(self) -> None:
        def work(progress: Callable[[int, int], None]) -> Path:
            restore(self._backup.value().path, path := self._file.path(), lambda: progress(0, 0))
            return path

        try:
            path = with_progress(self, tr("backup.checking"), work)
        except UserError as error:
            self.complain(say(error.message))
            return
        if path:
            self.accept()
            QTimer.singleShot(0, partial(self._then, path))


def choose_backup(
    parent: QWidget, campaign: Path | None, folder: Path, then: Callable[[Path], object]
) -> None:
    """Those of every campaign are offered, a deleted one's too, starting with this one's."""
    if found := shelves():
        shelf = shelf_of(campaign) if campaign else found[0]
        RestoreDialog(parent, tr("backup.intro"), shelf, None, folder, then).open()
    else:
        complain(parent, tr("backup.none", minutes=MINUTES_APART))


def offer_backup(
    parent: QWidget, campaign: Path, error: UserError, folder: Path, then: Callable[[Path], object]
) -> None:
    """Say why a campaign does not open, with its newest good backup if it has one."""
    backup = with_progress(
        parent, tr("backup.checking"), lambda progress: newest_good(campaign, lambda: progress(0, 0))
    )
    if backup:
        intro = tr("backup.offer", cause=error.message, time=_time(backup))
        folder = campaign.parent if campaign.parent.is_dir() else folder
        RestoreDialog(parent, intro, backup.path.parent, backup, folder, then).open()
    else:
        complain(parent, say(error.message))
