"""A list of moves or of lines, whose words are made only for the rows that come into sight."""

from collections.abc import Callable
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt
from PySide6.QtWidgets import QListView

from app.errors import UserError
from app.storage.steps import StoredStep, first_entry
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.widgets.basics import Index, as_tooltip, styled, titled

_TOP = QModelIndex()


def move_text(game: Game, step: StoredStep) -> str:
    try:
        with game.session.file.transaction() as connection:
            entry = first_entry(connection, step)
    except UserError as error:
        return say(error.message)
    if entry is None or entry.unattended:
        return say(step.title)
    return tr("lines.move", title=step.title, told=" ".join(say(entry.message).split()))


class HistoryRows(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.ticked: set[int] = set()
        self._count, self._tickable = 0, frozenset[int]()
        self._text: Callable[[int], str] = str

    def fill(self, count: int, text: Callable[[int], str], tickable: frozenset[int] = frozenset()) -> None:
        self.beginResetModel()
        self._count, self._text, self._tickable = count, cache(text), tickable
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._count

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual | Qt.ItemFlag.ItemIsUserCheckable if index.row() in self._tickable else usual

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and index.row() in self._tickable:
            return Qt.CheckState.Checked if index.row() in self.ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.ToolTipRole:
            return as_tooltip(self._text(index.row()))
        return self._text(index.row()) if role == Qt.ItemDataRole.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        checked = Qt.CheckState(value) == Qt.CheckState.Checked
        (self.ticked.add if checked else self.ticked.discard)(index.row())
        self.dataChanged.emit(index, index)
        return True


class HistoryList(QListView):
    def __init__(self, name: str, title: str) -> None:
        super().__init__()
        titled(styled(self, "list", name), title)
        self.rows = HistoryRows(self)
        self.setModel(self.rows)
        self.setUniformItemSizes(True)
        self.setSpacing(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(300)

    def point_at(self, row: int) -> None:
        self.setCurrentIndex(self.rows.index(min(row, self.rows.rowCount() - 1)))
        self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)
