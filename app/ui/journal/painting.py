"""How a journal line is drawn."""

from typing import TYPE_CHECKING

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QPainter,
)
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from app.ui import theme
from app.ui.words import say
from rules.core.calendar import date
from rules.core.realms import Realm

if TYPE_CHECKING:
    from app.ui.journal.lines import JournalList

Index = QModelIndex | QPersistentModelIndex
HEADING = 30
CORNER = 24  # the width of a line's right end, where its breakdown or its pencil is
WIDE_MARGIN = 226
MOST_HEIGHTS = 1200  # that are remembered


class LineDelegate(QStyledItemDelegate):
    def __init__(self, view: "JournalList") -> None:
        super().__init__(view)
        self._view = view
        self._heights: dict[tuple[str, int], int] = {}

    def _heading(self, row: int) -> int:
        lines = self._view.journal.lines
        return HEADING if row == 0 or lines[row - 1][1].month != lines[row][1].month else 0

    def _text_area(self, box: QRect) -> QRect:
        return box.adjusted(26, 3, -WIDE_MARGIN if self._view.wide else -CORNER, -3)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = index.row()
        text, width = key = self._view.journal.text(row), self._view.viewport().width()
        if key not in self._heights:
            if len(self._heights) > MOST_HEIGHTS:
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
        painter.drawPixmap(
            box.left() + 4, box.top() + 3, theme.pixmap(*self._view.journal.icon(index.row()), 18, ratio)
        )
        if corner := self._view.corner(index.row()):
            painter.drawPixmap(box.right() - 18, box.top() + 5, theme.pixmap(corner.icon, "muted", 14, ratio))
        if self._view.wide and (places := self._view.places(index.row())):
            link = theme.pixmap(places[0].icon, "accent", 15, ratio)
            painter.drawPixmap(box.right() - CORNER - 17, box.top() + 5, link)
        painter.setPen(theme.colour("text"))
        painter.drawText(self._text_area(box), Qt.TextFlag.TextWordWrap, index.data())
        if self._view.wide and (realm := state.find(Realm, entry.realm)):
            name = option.fontMetrics.elidedText(realm.name, Qt.TextElideMode.ElideRight, 150)
            painter.setPen(theme.colour("muted"))
            painter.drawText(box.adjusted(0, 3, -70, 0), Qt.AlignmentFlag.AlignRight, name)
            badge = theme.pixmap("account-tie" if entry.unattended else "shield", realm.colour, 15, ratio)
            painter.drawPixmap(box.right() - 65, box.top() + 5, badge)
        if self._heading(index.row()):
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(theme.colour("accent"))
            painter.drawText(option.rect.adjusted(8, 8, 0, 0), 0, say(date(state, entry.month)))
        painter.restore()
