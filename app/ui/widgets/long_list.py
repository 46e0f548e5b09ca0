"""A list of any length from which one thing is chosen. Only the lines in sight are drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from app.ui.widgets import theme
from app.ui.widgets.basics import Index, as_tooltip
from app.ui.widgets.fields import plain_list
from app.ui.widgets.painting import write
from app.ui.widgets.reuse import reused

LINE_HEIGHT = 26


class ListLine(NamedTuple):
    id: int
    name: str  # typing its first letters goes to the line
    detail: str
    icon: str
    ink: str = "muted"


class _Lines(QAbstractListModel):
    lines: Sequence[ListLine] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        line = self.lines[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return as_tooltip(f"{line.name}\n{line.detail}")
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return line.detail
        return line.name if role == Qt.ItemDataRole.DisplayRole else None


class _LinePainter(QStyledItemDelegate):
    def __init__(self, view: "LongList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, LINE_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, box, metrics = self._view.lines[index.row()], option.rect, option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("tint"))
        sign = theme.pixmap(line.icon, line.ink, 16, self._view.devicePixelRatioF())
        painter.drawPixmap(box.left() + 5, box.center().y() - 7, sign)
        box = box.adjusted(27, 0, -6, 0)
        detail = metrics.elidedText(line.detail, Qt.TextElideMode.ElideRight, box.width() * 3 // 5)
        room = box.width() - metrics.horizontalAdvance(detail) - 12
        middle = Qt.AlignmentFlag.AlignVCenter
        write(painter, "text", box, middle, metrics.elidedText(line.name, Qt.TextElideMode.ElideRight, room))
        write(painter, "muted", box, middle | Qt.AlignmentFlag.AlignRight, detail)


class LongList(QListView):
    def __init__(self, name: str, title: str, height: int) -> None:
        super().__init__()
        plain_list(self, name, title)
        self._model = _Lines(self)
        self._on_pick: Callable[[int], object] | None = None
        self.setModel(self._model)
        self.setItemDelegate(_LinePainter(self))
        self.setUniformItemSizes(True)
        self.setFixedHeight(height * LINE_HEIGHT + 8)
        self.selectionModel().currentChanged.connect(self._picked)

    @property
    def lines(self) -> Sequence[ListLine]:
        return self._model.lines

    def _picked(self, index: QModelIndex) -> None:
        if self._on_pick and index.isValid():
            self._on_pick(self.lines[index.row()].id)

    def offer(self, lines: Sequence[ListLine], current: int, on_pick: Callable[[int], object]) -> None:
        self._on_pick = None
        if len(lines) == len(self.lines):
            self._model.lines = lines
            self.viewport().update()
        else:
            self._model.beginResetModel()
            self._model.lines = lines
            self._model.endResetModel()
        self.setCurrentIndex(self._model.index([line.id for line in lines].index(current)))
        self._on_pick = on_pick


def long_list(
    name: str,
    title: str,
    lines: Sequence[ListLine],
    current: int,
    on_pick: Callable[[int], object],
    height: int,
) -> LongList:
    """`current` is the id of one of the lines, and `height` is in lines."""
    widget = reused(LongList, name, title, height, name=name)
    widget.offer(lines, current, on_pick)
    return widget
