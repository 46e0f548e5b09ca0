"""The journal as a list that reads more of the file as it scrolls."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from app.ui import theme
from app.ui.game import Game
from app.ui.widgets.basics import breakable, styled
from app.ui.widgets.breakdown import show_breakdown
from app.ui.words import say, tr
from rules.core.calendar import date
from rules.core.journal import Entry
from rules.core.realms import Realm

Index = QModelIndex | QPersistentModelIndex
Reader = Callable[[int, int | None], list[tuple[int, Entry]]]  # how many lines, before which number
PAGE = 24
HEADING = 30
_TOP = QModelIndex()


def entry_text(entry: Entry) -> str:
    text = say(entry.message)
    if entry.ruling:
        text = tr("chronicle.ruling", text=text)
    return tr("chronicle.secret", text=text) if entry.secret else text


def entry_icon(entry: Entry) -> tuple[str, str]:
    """An icon and its colour. The shape says as much as the colour does."""
    if entry.secret:
        return "eye-off-outline", "muted"
    if entry.ruling:
        return "gavel", "warn"
    return {
        "good": ("arrow-up-thin", "good"),
        "bad": ("arrow-down-thin", "bad"),
        "plain": ("circle-small", "muted"),
    }[entry.tone]


class JournalModel(QAbstractListModel):
    def __init__(self, read: Reader) -> None:
        super().__init__()
        self.lines: list[tuple[int, Entry]] = []
        self._read = read
        self._texts: dict[int, str] = {}
        self._more = False

    def reload(self) -> None:
        lines = self._read(PAGE, None)
        if lines != self.lines[:PAGE]:
            self.beginResetModel()
            self.lines, self._more, self._texts = lines, len(lines) == PAGE, {}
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


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: "JournalList") -> None:
        super().__init__(view)
        self._view = view
        self._heights: dict[tuple[str, int], int] = {}

    def _heading(self, row: int) -> int:
        lines = self._view.journal.lines
        return HEADING if row == 0 or lines[row - 1][1].month != lines[row][1].month else 0

    def _text_area(self, box: QRect) -> QRect:
        return box.adjusted(26, 3, -230 if self._view.wide else -24, -3)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = index.row()
        text, width = key = self._view.journal.text(row), self._view.viewport().width()
        if key not in self._heights:
            if len(self._heights) > 50 * PAGE:
                self._heights.clear()
            area = self._text_area(QRect(0, 0, width, 10_000))
            self._heights[key] = option.fontMetrics.boundingRect(
                area, Qt.TextFlag.TextWordWrap, text
            ).height()
        return QSize(40, self._heights[key] + 6 + self._heading(row))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        state, entry = self._view.game.state, self._view.journal.lines[index.row()][1]
        box = option.rect.adjusted(0, self._heading(index.row()), 0, 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("tint"))
        ratio = self._view.devicePixelRatioF()
        painter.drawPixmap(box.left() + 4, box.top() + 3, theme.pixmap(*entry_icon(entry), 18, ratio))
        if entry.amount or entry.hex:
            link = theme.pixmap("file-tree" if entry.amount else "map-marker-outline", "muted", 14, ratio)
            painter.drawPixmap(box.right() - 18, box.top() + 5, link)
        painter.setPen(theme.colour("text"))
        painter.drawText(self._text_area(box), Qt.TextFlag.TextWordWrap, index.data())
        if self._view.wide and (realm := state.find(Realm, entry.realm)):
            name = option.fontMetrics.elidedText(realm.name, Qt.TextElideMode.ElideRight, 176)
            painter.setPen(theme.colour("muted"))
            painter.drawText(box.adjusted(0, 3, -46, 0), Qt.AlignmentFlag.AlignRight, name)
            badge = theme.pixmap("account-tie" if entry.unattended else "shield", realm.colour, 15, ratio)
            painter.drawPixmap(box.right() - 41, box.top() + 5, badge)
        if self._heading(index.row()):
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(theme.colour("accent"))
            painter.drawText(option.rect.adjusted(8, 8, 0, 0), 0, say(date(state, entry.month)))
        painter.restore()


class JournalList(QListView):
    """A click on a line opens its breakdown, or else goes to its hex."""

    def __init__(self, game: Game, read: Reader, wide: bool) -> None:
        super().__init__()
        self.game, self.wide = game, wide
        self.journal = JournalModel(read)
        styled(self, "list", "journal" if wide else "recent").setAccessibleName(tr("page.chronicle"))
        self.setModel(self.journal)
        self.setItemDelegate(_LineDelegate(self))
        self.setWordWrap(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._open)
        game.changed.connect(self.reload)

    def reload(self) -> None:
        if self.isVisible():
            self.journal.reload()
            self.viewport().update()  # months and realms may have new names

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        entry = self.journal.lines[index.row()][1]
        if entry.amount:
            at = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
            show_breakdown(self.game, self, entry.amount, at, live=False)
        elif entry.hex:
            self.game.seek(entry.hex)
