"""The campaign's tables, each with its entries and a trial roll."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from app.dice import any_seed
from app.shipped_tables import shipped_tables
from app.text.phrases import joined
from app.text.words import reason, say, tr, translator
from app.ui.game import Game, Notice
from app.ui.map.key import table_forms as forms
from app.ui.map.key.cards import texts
from app.ui.parts.live import Live
from app.ui.widgets.basics import button, elided, label, narrow, note
from app.ui.widgets.fields import Dialog
from app.ui.widgets.layouts import STRETCH, Item, column, frame, invitation, row, scrolling
from app.ui.widgets.panel import Panel
from app.ui.widgets.record_list import RecordLine, list_search, record_list
from rules.core.folding import fold
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.records import MapRules
from rules.key.records import PURPOSES, NamedRegion, RollTable
from rules.key.rolling import try_table
from rules.key.tables import AddTables


def _where(state: State, table: RollTable) -> str:
    region = state.find(NamedRegion, table.region)
    terrains = (say(each.name) for each in state.get(MapRules).terrains if each.id in table.terrains)
    return joined([forms.purpose_name(table.use), say(region.name) if region else "", ", ".join(terrains)])


class _Tables(Live):
    def __init__(self, game: Game, trial: Panel) -> None:
        super().__init__(game)
        self._trial, self._query = trial, ""

    def _search(self, query: str) -> None:
        self._query = query
        self.refresh()

    def _choose(self, table: int) -> None:
        self.game.view.places["table_entry"] = 0
        self._trial.fill(lambda: None)
        self.remember("roll_table", table)

    def _new(self) -> None:
        def choose() -> None:
            self._query = ""
            self._choose(self.game.state.all(RollTable)[-1].id)

        forms.edit_table(self.game, self, None, choose)

    def _take_shipped(self) -> None:
        self.game.do(AddTables(shipped_tables(translator.language)))

    def build(self) -> QLayout:
        state, words = self.game.state, fold(self._query).split()
        new = button(f"{tr('table.new')}…", self._new, "plus", name="new_table")
        shipped = button(tr("table.shipped"), self._take_shipped, "book-plus-outline", name="shipped_tables")
        if not state.all(RollTable):
            return column(
                invitation(
                    "dice-multiple-outline", tr("table.none"), tr("table.none_hint"), frame(row(shipped, new))
                )
            )
        found = [
            table
            for table in sorted(
                state.all(RollTable), key=lambda each: (PURPOSES.index(each.use), fold(each.name))
            )
            if all(word in fold(f"{table.name} {_where(state, table)}") for word in words)
        ]
        chosen = next(
            (each for each in found if each.id == self.game.place("roll_table")), next(iter(found), None)
        )
        lines = [
            RecordLine(each.id, each.name, _where(state, each), remark=say(len(each.entries)))
            for each in found
        ]
        listed = record_list("tables", tr("table.all"), lines, chosen.id if chosen else 0, self._choose)
        listed.empty = tr("finder.nothing")
        listed.keys = {Qt.Key.Key_F2: self.opens(forms.edit_table, chosen)} if chosen else {}
        search = list_search(listed, tr("finder.query"), self._query, self._search)
        left = narrow(frame(column(search, (listed, 1), new, shipped, spacing=4)), 320)
        return row(left, (frame(column(*self._entries(chosen) if chosen else [STRETCH])), 1), spacing=12)

    def _entries(self, table: RollTable) -> Iterator[Item]:
        index = min(self.game.place("table_entry"), len(table.entries) - 1)
        lines = [
            RecordLine(
                at,
                entry.title,
                " ".join((entry.read_aloud or entry.gm_text).split()),
                remark=f"×{entry.weight}" * (entry.weight > 1),
            )
            for at, entry in enumerate(table.entries)
        ]
        edit, add = (self.opens(forms.edit_entry, table, at) for at in (index, len(lines)))
        entries = record_list("entries", table.name, lines, index, partial(self.remember, "table_entry"))
        remove = partial(self.game.do, forms.with_entry(table, index))
        entries.keys = {
            Qt.Key.Key_F2: edit,
            Qt.Key.Key_Return: edit,
            Qt.Key.Key_Insert: add,
            Qt.Key.Key_Delete: remove,
        }
        yield row((elided(table.name, "heading"), 1), self.edit_button("edit_table", forms.edit_table, table))
        yield entries, 1
        yield row(
            button(f"{tr('dialog.add')}…", add, "plus", name="add_entry"),
            button(f"{tr('dialog.edit')}…", edit, "pencil-outline", name="edit_entry"),
            button(
                tr("table.paste"), self.opens(forms.paste_list, table), "content-paste", name="paste_list"
            ),
            STRETCH,
            button(tr("table.try"), partial(self._try, table), "dice-d20", name="try_table"),
        )

    def _try(self, table: RollTable) -> None:
        state, grid = self.game.state, self.game.state.get(Grid)
        hex = self.game.hex or grid.hex_at(grid.width // 2, grid.height // 2)
        try:
            title, *told = try_table(state, table, hex, any_seed())
        except ImpossibleError as error:
            self.game.warn(error.objection)
            return
        heading = partial(label, title, "strong", wrap=True, name="tried")
        self._trial.fill(
            lambda: column(heading(), *texts(state, told[0], told[1], hex, None), STRETCH, spacing=3)
        )


class TablesDialog(Dialog):
    """Each change is an action at once, and Ctrl+Z takes it back."""

    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(parent.window(), tr("table.all"))
        self.setMinimumWidth(1000)
        trial = Panel()
        trial.fill(lambda: column(note(tr("table.try_hint")), STRETCH))
        tables, area = _Tables(game, trial), scrolling(trial)
        tables.setMinimumHeight(390)
        area.setFixedHeight(110)
        self.extra.addLayout(column((tables, 1), area))
        self._whole.setStretchFactor(self._body, 1000)
        self.ok.hide()
        self.cancel.setText(tr("house.close"))
        game.reported.connect(self._report)
        for keys, back in ((QKeySequence.StandardKey.Undo, True), (QKeySequence.StandardKey.Redo, False)):
            QShortcut(keys, self).activated.connect(partial(game.travel, back))
        self.open()

    def _report(self, notice: Notice) -> None:
        self.complain("\n".join(map(reason, notice.objections)))
