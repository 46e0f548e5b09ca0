"""K13: the GM's own magic items. The list has a window of its own, as it is not for the players' eyes."""

from functools import partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHeaderView, QLayout, QTreeView, QWidget

from app.formats.sheets.magic_items import MAGIC_ITEMS
from app.text.words import named_options, say, tr
from app.ui.game import Game
from app.ui.parts.forms import Form
from app.ui.parts.sheet_dialog import SheetDialog
from app.ui.widgets.basics import Index, as_tooltip, button, note, styled, swatch, titled
from app.ui.widgets.fields import Dialog, search_field
from app.ui.widgets.layouts import STRETCH, column, row
from rules.core.actions import Outcome
from rules.core.folding import fold, remoteness
from rules.kingdom.magic_items import RemoveMagicItem, WriteMagicItem, tier_for
from rules.kingdom.records import MagicItem
from rules.kingdom.ruleset import figures

_ROOT = QModelIndex()
_HEADINGS = ("dialog.title", "income.grade", "magic.price")


def write_magic_item(game: Game, parent: QWidget, old: MagicItem | None = None) -> None:
    form = Form(game, parent, WriteMagicItem, about=old and old.id)
    name = form.name(old.name if old else "")
    gold = form.number(tr("income.worth"), "gold", old.gold if old else 0, 0)
    gold.setSingleStep(100)
    tiers = [("", tr("magic.by_price")), *named_options(figures(game.state).items)]
    tier = form.pick(tr("income.grade"), "tier", tiers, old.tier if old else "")
    description = form.prose(tr("magic.description"), "description", old.description if old else "")
    description.setMaximumHeight(110)

    def grade(_: Outcome) -> QLayout:
        chosen = tr("magic.price_gives", tier=tier_for(game.state, gold.value()).name) * (not tier.value())
        return column(note(f"{chosen} {tr('magic.seen')}".strip()))

    def action() -> WriteMagicItem:
        text = description.toPlainText()
        return WriteMagicItem(name.text(), gold.value(), tier.value(), text, old.id if old else 0)

    form.run(action, preview=grade)


class _MagicItemRows(QAbstractTableModel):
    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(parent)
        self.items: list[MagicItem] = []
        self._game = game
        self._tiers: dict[str, tuple[str, QIcon]] = {}

    def find(self, query: str) -> None:
        state, words = self._game.state, fold(query).split()
        self.beginResetModel()
        self._tiers = {tier.id: (say(tier.name), swatch(tier.colour)) for tier in figures(state).items}
        texts = ((item, fold(f"{item.name} {item.description}")) for item in state.all(MagicItem))
        found = (item for item, text in texts if all(word in text for word in words))
        self.items = sorted(found, key=lambda item: (remoteness(query, item.name), fold(item.name)))
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return tr(_HEADINGS[section]) if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        item = self.items[index.row()]
        tier, icon = self._tiers[item.tier]
        if role == Qt.ItemDataRole.DisplayRole:
            return (item.name, tier, tr("unit.gold", n=item.gold))[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return as_tooltip(item.description[:1000])
        return icon if role == Qt.ItemDataRole.DecorationRole and index.column() == 1 else None


class MagicItemList(Dialog):
    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(parent.window(), tr("magic.title"), tr("magic.intro"), tr("house.close"))
        self.setMinimumWidth(720)
        self.cancel.hide()
        self._game, self._rows = game, _MagicItemRows(game, self)
        self._search = search_field("search", tr("magic.search"), 200)
        self._list = self._search.steers = titled(styled(QTreeView(), "list", "items"), tr("magic.title"))
        self._list.setModel(self._rows)
        self._list.setRootIsDecorated(False)
        self._list.setUniformRowHeights(True)
        self._list.setMinimumHeight(320)
        self._list.header().setDefaultSectionSize(150)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        add = button(f"{tr('dialog.add')}…", partial(write_magic_item, game, self), "plus", name="add_item")
        sheet = button(
            tr("intake.open"), partial(SheetDialog, game, self, MAGIC_ITEMS), "table", name="sheet"
        )
        self._edit_button = button(f"{tr('dialog.edit')}…", self._change, "pencil-outline", name="edit_item")
        self._remove = button(tr("dialog.remove"), self._drop, "delete-outline", name="remove_item")
        self._count = note("")
        tools = row(add, sheet, STRETCH, self._edit_button, self._remove)
        self.extra.addLayout(column(self._search, self._list, tools, self._count))
        self._search.textChanged.connect(lambda: self._show(keep=False))
        self._search.taken.connect(self._edit_button.click)
        self._list.doubleClicked.connect(self._change)
        game.changed.connect(self._follow)
        self._show(keep=False)
        self.open()

    def _follow(self) -> None:
        self._show(keep=True)

    def _show(self, keep: bool) -> None:
        """With `keep`, the same line stays chosen."""
        line = max(self._list.currentIndex().row(), 0) if keep else 0
        self._rows.find(self._search.text())
        self._list.setCurrentIndex(self._rows.index(min(line, len(self._rows.items) - 1), 0))
        for widget in (self._edit_button, self._remove):
            widget.setEnabled(bool(self._rows.items))
        total = len(self._game.state.all(MagicItem))
        self._count.setText(tr("magic.count", n=total) if total else tr("magic.none"))

    def _change(self) -> None:
        write_magic_item(self._game, self, self._rows.items[self._list.currentIndex().row()])

    def _drop(self) -> None:
        self._game.do(RemoveMagicItem(self._rows.items[self._list.currentIndex().row()].id))
