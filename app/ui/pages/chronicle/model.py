"""The journal's lines, read a page at a time."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt

from app.text.phrases import entry_text
from app.ui.widgets.basics import Index, breakable
from rules.core.journal import Entry

Reader = Callable[[int, int | None], list[tuple[int, Entry]]]  # how many lines, before which number

PAGE = 24

_TOP = QModelIndex()


class JournalModel(QAbstractListModel):
    def __init__(self, read: Reader) -> None:
        super().__init__()
        self.lines: list[tuple[int, Entry]] = []
        self._read = read
        self._texts: dict[int, str] = {}
        self._more = False

    def reload(self, most: int) -> None:
        lines = self._read(most, None)
        self._more = len(lines) == most
        if lines != self.lines:
            self.beginResetModel()
            self.lines, self._texts = lines, {}
            self.endResetModel()

    def text(self, row: int) -> str:
        if row not in self._texts:
            self._texts[row] = breakable(entry_text(self.lines[row][1]))
        return self._texts[row]

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.text(index.row()) if role == Qt.ItemDataRole.DisplayRole else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._more

    def fetchMore(self, parent: Index) -> None:
        older = self._read(PAGE, self.lines[-1][0])
        self._more = len(older) == PAGE
        if older:
            self.beginInsertRows(_TOP, len(self.lines), len(self.lines) + len(older) - 1)
            self.lines += older
            self.endInsertRows()
