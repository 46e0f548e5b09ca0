"""The palette on screen: a field over the list of what it finds."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from app.text.words import tr
from app.ui.shell.menus import menus_of
from app.ui.shell.palette.suggestions import Suggestion, Suggestions
from app.ui.shell.workspace import Workspace
from app.ui.widgets import theme
from app.ui.widgets.basics import Index, note
from app.ui.widgets.fields import plain_list, search_field
from app.ui.widgets.layouts import column, frame
from app.ui.widgets.painting import rounded, write

SIZE = QSize(680, 440)
ROW = 30


class _ChoiceDelegate(QStyledItemDelegate):
    def __init__(self, palette: "CommandPalette") -> None:
        super().__init__(palette)
        self._palette = palette

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        choice, metrics, middle = (
            self._palette.choices[index.row()],
            option.fontMetrics,
            Qt.AlignmentFlag.AlignVCenter,
        )
        box = option.rect.adjusted(34, 0, -8, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colour("tint"))
        painter.setOpacity(1 if choice.enabled else 0.5)
        icon = theme.pixmap(choice.icon, "accent", 18, self._palette.devicePixelRatioF())
        painter.drawPixmap(option.rect.left() + 8, box.top() + 6, icon)
        if choice.keys:
            width = metrics.horizontalAdvance(choice.keys) + 12
            cap = QRect(box.right() - width, box.top() + 5, width, ROW - 10)
            rounded(painter, cap, 4, theme.colour("window"), theme.colour("border"))
            write(painter, "muted", cap, Qt.AlignmentFlag.AlignCenter, choice.keys)
            box.setRight(cap.left() - 8)
        detail = choice.detail if choice.enabled else tr("palette.not_now", detail=choice.detail)
        for text, ink in ((choice.title, "text"), (detail, "muted")):
            shown = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
            write(painter, ink, box, middle, shown)
            box.setLeft(box.left() + metrics.horizontalAdvance(shown) + 12)
        painter.restore()


class CommandPalette(QDialog):
    def __init__(self, window: QWidget, finder: Suggestions) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("command.palette").rstrip("…"))
        self.choices: list[Suggestion] = []
        self._finder = finder
        self._field = search_field("palette_text", tr("palette.hint"), 200)
        self._field.setMinimumHeight(34)
        self._field.addAction(theme.icon("magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self._list = self._field.steers = QListWidget()
        plain_list(self._list, "palette_choices", self.windowTitle())
        self._list.setItemDelegate(_ChoiceDelegate(self))
        self._list.setUniformItemSizes(True)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        body = column(self._field, (self._list, 1), note(tr("palette.keys")), margins=10)
        self.setLayout(column(frame(body, "popup")))
        self.resize(SIZE)
        self.move(window.mapToGlobal(QPoint((window.width() - SIZE.width()) // 2, 70)))
        self._field.textChanged.connect(self._find)
        self._field.taken.connect(lambda: self._run(self._list.currentIndex()))
        self._list.clicked.connect(self._run)
        self._find("")
        self._field.setFocus()

    def _find(self, text: str) -> None:
        self._list.clear()
        self.choices = self._finder.find(text)
        self._list.addItems([" ".join((each.title, each.detail, each.keys)) for each in self.choices])
        self._list.setCurrentRow(0)

    def _run(self, index: QModelIndex) -> None:
        if index.isValid() and (choice := self.choices[index.row()]).enabled:
            self.accept()
            QTimer.singleShot(0, choice.run)  # showing progress would delete the palette while it still runs


def open_palette(space: Workspace, search_journal: Callable[[str], object]) -> None:
    CommandPalette(space.window(), Suggestions(space, menus_of(space), search_journal)).show()
