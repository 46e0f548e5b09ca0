"""The open campaign's typed and unsaved texts, written out as they change."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from app.storage.unsaved import Unsaved, read_unsaved, unsaved_path, write_unsaved

WRITTEN_WITHIN = 200  # milliseconds


class UnsavedTexts(QObject):
    changed = Signal()
    unwritable = Signal()  # they last only while the campaign is open

    def __init__(self, campaign: Path) -> None:
        super().__init__()
        self._path = unsaved_path(campaign)
        self.texts = read_unsaved(self._path)
        self._written = dict(self.texts)
        self._soon = QTimer(self, singleShot=True, interval=WRITTEN_WITHIN)
        self._soon.timeout.connect(self.write)

    def keep(self, key: str, unsaved: Unsaved | None) -> None:
        """None drops it, and at once: text that has reached the campaign must not come back after a crash."""
        if unsaved == self.texts.get(key):
            return
        if unsaved:
            self.texts[key] = unsaved
            if not self._soon.isActive():
                self._soon.start()
        else:
            del self.texts[key]
            self.write()
        self.changed.emit()

    def write(self) -> None:
        if self.texts == self._written:
            return
        if write_unsaved(self._path, self.texts):
            self._written = dict(self.texts)
        else:
            self.unwritable.emit()
