"""The journal as a list that reads more of the file as it scrolls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPoint,
    Qt,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QMenu,
    QToolTip,
)

from app.ui import theme
from app.ui.game import Game
from app.ui.journal.painting import CORNER, Index, LineDelegate
from app.ui.journal.places import Place, places_of
from app.ui.journal.remark_form import write_remark
from app.ui.widgets.basics import as_tooltip, breakable, styled, unmnemonic
from app.ui.widgets.breakdown import show_breakdown
from app.ui.words import say, tr
from rules.campaign.remarks import RemoveRemark
from rules.core.journal import Entry
from rules.core.remarks import TOPIC, Remark

Reader = Callable[[int, int | None], list[tuple[int, Entry]]]  # how many lines, before which number
PAGE = 24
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
    if entry.topic == TOPIC:
        return "feather", "accent"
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

    def icon(self, row: int) -> tuple[str, str]:
        return entry_icon(self.lines[row][1])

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


class JournalList(QListView):
    """A click on a line goes to its place. One on its right end, or on a line with no place, opens it."""

    def __init__(self, game: Game, read: Reader, wide: bool) -> None:
        super().__init__()
        self.game, self.wide = game, wide
        self.journal = JournalModel(read)
        self._places: dict[int, list[Place]] = {}
        styled(self, "list", "journal" if wide else "recent").setAccessibleName(tr("page.chronicle"))
        self.setModel(self.journal)
        self.setItemDelegate(LineDelegate(self))
        self.setWordWrap(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        game.changed.connect(self.reload)

    def reload(self) -> None:
        """A GM who has scrolled down the chronicle keeps their place."""
        if self.isVisible():
            scrolled = self.verticalScrollBar().value() if self.wide else 0
            self._places.clear()
            self.journal.reload(max(len(self.journal.lines), PAGE) if scrolled else PAGE)
            if scrolled:
                self.doItemsLayout()
                self.verticalScrollBar().setValue(scrolled)
            self.viewport().update()  # months and realms may have new names

    def restart(self) -> None:
        self.verticalScrollBar().setValue(0)
        self.reload()

    def _remark(self, row: int) -> Remark | None:
        return self.game.state.find(Remark, -self.journal.lines[row][0])

    def places(self, row: int) -> list[Place]:
        if row not in self._places:
            self._places[row] = places_of(self.game, self.journal.lines[row][1], self._remark(row))
        return self._places[row]

    def corner(self, row: int) -> Place | None:
        """What opens the line itself."""
        if remark := self._remark(row):
            return Place("pencil-outline", tr("dialog.edit"), partial(write_remark, self.game, self, remark))
        if amount := self.journal.lines[row][1].amount:
            at = self._under(self.journal.index(row))
            show = partial(show_breakdown, self.game, self, amount, at, live=False)
            return Place("file-tree", tr("breakdown.open", what=amount.label), show)
        return None

    def _under(self, index: QModelIndex) -> QPoint:
        return self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())

    def _choices(self, row: int, at_corner: bool = False) -> list[Place]:
        places, own = self.places(row), [corner] if (corner := self.corner(row)) else []
        return [*own, *places] if at_corner else [*places, *own]

    def _pointed(self, at: QPoint) -> list[Place]:
        index = self.indexAt(at)
        return (
            self._choices(index.row(), at.x() > self.viewport().width() - CORNER) if index.isValid() else []
        )

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.wide and not self.journal.lines:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, tr("chronicle.empty"))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            choices = self._pointed(event.pos())
            QToolTip.showText(event.globalPos(), as_tooltip(choices[0].title if choices else ""), self)
            return True
        return super().viewportEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (choices := self._pointed(at)):
            choices[0].go()

    def event(self, event: QEvent) -> bool:
        """Delete is also one of the window's shortcuts."""
        overrides = event.type() == QEvent.Type.ShortcutOverride
        if overrides and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Delete:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.currentIndex().row(), event.key()
        if row >= 0 and key in (Qt.Key.Key_Space, Qt.Key.Key_F2):
            if choices := self._choices(row, at_corner=key == Qt.Key.Key_F2):
                choices[0].go()
        elif row >= 0 and key == Qt.Key.Key_Delete and (remark := self._remark(row)):
            self.game.do(RemoveRemark(remark.id))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if not index.isValid():
            return
        choices = self._choices(index.row())
        if remark := self._remark(index.row()):
            remove = partial(self.game.do, RemoveRemark(remark.id))
            choices.append(Place("delete-outline", tr("dialog.remove"), remove))
        copy = partial(QApplication.clipboard().setText, entry_text(self.journal.lines[index.row()][1]))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for icon, title, go in (*choices, Place("content-copy", tr("forum.copy"), copy)):
            item = menu.addAction(theme.icon(icon), unmnemonic(title))
            item.setObjectName(icon)
            item.triggered.connect(lambda _=False, go=go: go())
        menu.popup(event.globalPos() if by_mouse else self._under(index))
