"""Bringing in a spreadsheet: a file or a paste, shown as it will be read, with its faults."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLayout, QListWidget, QMenu, QTableView, QWidget

from app.errors import UserError
from app.formats.sheets.cells import Worksheet, letters, pasted_cells, read_cells
from app.formats.sheets.columns import Headed, find_headers, headed_at
from app.formats.sheets.reading import SheetKind, SheetReading, likely_tabs, read_sheet
from app.formats.sheets.rows import quoted
from app.formats.sheets.template import write_template
from app.text.words import reason, say, tr
from app.ui.game import Game
from app.ui.widgets import theme
from app.ui.widgets.basics import Index, as_tooltip, button, elided, label, narrow, note, styled, titled
from app.ui.widgets.fields import Dialog, picker, plain_list, spin
from app.ui.widgets.files import choose_file, file_stem
from app.ui.widgets.layouts import STRETCH, column, frame, grid, row, scrolling
from app.ui.widgets.panel import Panel
from rules.core.actions import Refused

_WIDEST = 60  # columns that the preview shows
_MOST_NAMES = 40  # offered for matching at one time
_ROOT = QModelIndex()


class _PreviewCells(QAbstractTableModel):
    """The rows under the header, numbered as in the spreadsheet. A wrong cell is marked."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._reading, self._headings = SheetReading(None, ()), list[str]()
        self._faults: dict[tuple[int, int | None], str] = {}
        self._read: set[int] = set()

    def show(self, reading: SheetReading, headings: list[str], read: set[int]) -> None:
        self.beginResetModel()
        self._reading, self._headings, self._read = reading, headings, read
        self._faults = {(fault.row, fault.place): say(fault.reason) for fault in reading.faults}
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._reading.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        is_column = orientation == Qt.Orientation.Horizontal
        return self._headings[section] if is_column else str(self._reading.rows[section].number)

    def data(self, index: Index, role: int = 0) -> object:
        line, place = self._reading.rows[index.row()], index.column()
        text = line.cells[place] if place < len(line.cells) else ""
        fault = self._faults.get((line.number, place)) or self._faults.get((line.number, None))
        if role == Qt.ItemDataRole.DisplayRole:
            return f"⚠ {quoted(text)}" if (line.number, place) in self._faults else quoted(text)
        if role == Qt.ItemDataRole.ToolTipRole:
            return as_tooltip(fault or (text if len(text) < 1000 else f"{text[:1000]}…"))
        if role == Qt.ItemDataRole.BackgroundRole and fault:
            return theme.colour("bad_tint")
        if role == Qt.ItemDataRole.ForegroundRole and place not in self._read:
            return theme.faded("muted", 170)
        return None


class SheetDialog(Dialog):
    """OK performs the kind's action on the realm in view, and is offered only when there is no fault."""

    def __init__(
        self, game: Game, parent: QWidget, kind: SheetKind, then: Callable[[], object] | None = None
    ) -> None:
        super().__init__(
            parent.window(), tr("intake.title", what=kind.title), say(kind.intro), tr("intake.add")
        )
        self.setMinimumWidth(1060)
        self._game, self._kind, self._then = game, kind, then
        self._source, self._tabs, self._tab = "", list[Headed](), 0
        self._matches: dict[tuple[str, str], Hashable] = {}
        self._reading = SheetReading(None, ())
        self._cells, self._table = _PreviewCells(self), QTableView()
        titled(styled(self._table, name="cells"), say(kind.title)).setModel(self._cells)
        self._table.setTabKeyNavigation(False)
        titled(self._table.findChildren(QAbstractButton)[0], tr("intake.all_cells"))  # the corner
        self._table.setWordWrap(False)
        self._table.verticalHeader().setDefaultSectionSize(24)
        self._table.horizontalHeader().setMaximumSectionSize(300)
        self._table.horizontalHeader().setResizeContentsPrecision(30)
        self._table.horizontalHeader().sectionClicked.connect(self._offer_columns)
        self._faults = QListWidget()
        plain_list(self._faults, "faults", tr("intake.faults"), wrap=True)
        self._faults.setFixedHeight(112)
        self._faults.currentRowChanged.connect(self._point_at)
        self._top, self._side, self._foot = Panel(), Panel(), Panel()
        body = frame(
            row(
                (column((self._table, 1), self._faults, self._foot), 1),
                narrow(scrolling(self._side), 330),
                spacing=10,
            )
        )
        body.setMinimumHeight(430)
        self.extra.addLayout(column(self._top, (body, 1), spacing=10))
        self._whole.setStretchFactor(self._body, 1000)
        template = button(tr("intake.template"), self._ask_template, "download-outline", name="template")
        self.buttons.insertWidget(0, template)
        self._show()
        self._table.setFocus()
        self.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        else:
            super().keyPressEvent(event)

    def _paste(self) -> None:
        self._take(tr("intake.pasted"), partial(pasted_cells, QApplication.clipboard().text()))

    def _ask_file(self) -> None:
        def chosen(path: Path) -> None:
            self._take(path.name, partial(read_cells, path))

        kinds = f"{tr('intake.files')} (*.xlsx *.ods *.csv *.tsv *.txt *.xls)"
        choose_file(self, self.windowTitle(), self._game.preferences.folder, chosen, False, kinds=kinds)

    def _ask_template(self) -> None:
        game, kind = self._game, self._kind

        def chosen(path: Path) -> None:
            try:
                write_template(path, kind, kind.template(game.state, game.realm), say)
            except UserError as error:
                self.complain(say(error.message))
            else:
                self._foot.fill(lambda: note(tr("cli.created", file=str(path))))

        start = game.session.file.path.with_name(f"{file_stem(say(kind.title))}.xlsx")
        choose_file(self, tr("intake.template"), start, chosen, saving=True, suffix="xlsx")

    def _take(self, source: str, read: Callable[[], Sequence[Worksheet]]) -> None:
        """What cannot be read clears the preview, lest OK add the sheet that was there before."""
        try:
            self._tabs, trouble = find_headers(read(), self._kind.columns), tr("intake.empty")
        except UserError as error:
            self._tabs, trouble = [], say(error.message)
        self._source = source
        self._show_tab(self._tabs.index(likely_tabs(self._kind, self._tabs)[0]) if self._tabs else 0)
        if not self._tabs:
            self.complain(trouble)

    def _show_tab(self, tab: int) -> None:
        self._tab = tab
        self._show()

    def _set_header(self, header: int) -> None:
        self._tabs[self._tab] = headed_at(self._tabs[self._tab].sheet, header, self._kind.columns)
        self._show()

    def _set_column(self, key: str, place: int | None) -> None:
        tab = self._tabs[self._tab]
        keys = {at: each for at, each in tab.keys.items() if each != key and at != place}
        self._tabs[self._tab] = tab._replace(keys=keys | ({place: key} if key and place is not None else {}))
        self._show()

    def _offer_columns(self, place: int) -> None:
        menu, header = QMenu(self), self._table.horizontalHeader()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for key, title in (*((each.key, say(each.title)) for each in self._kind.columns), ("", "")):
            item = menu.addAction(title or tr("intake.skip"), partial(self._set_column, key, place))
            item.setObjectName(f"read_{key}")
        corner = header.rect().bottomLeft()
        corner.setX(header.sectionViewportPosition(place))
        menu.popup(header.mapToGlobal(corner))

    def _match(self, word: tuple[str, str], meant: Hashable) -> None:
        self._matches[word] = meant
        self._show()

    def _point_at(self, number: int) -> None:
        rows = [each.number for each in self._reading.rows]
        if 0 <= number < len(self._reading.faults) and (fault := self._reading.faults[number]).row in rows:
            self._table.setCurrentIndex(self._cells.index(rows.index(fault.row), fault.place or 0))

    def _column_names(self) -> list[str]:
        """As the spreadsheet has them."""
        headings = self._tabs[self._tab].headings if self._tabs else []
        width = max(len(each) for each in (headings, *(line.cells for line in self._reading.rows)))
        named = dict(enumerate(map(quoted, headings)))
        return [f"{letters(at)}: {named.get(at, '')}".removesuffix(": ") for at in range(min(width, _WIDEST))]

    def _show(self) -> None:
        game, kind, tab = self._game, self._kind, self._tabs[self._tab] if self._tabs else None
        self._reading = SheetReading(None, ())
        if tab:
            self._reading = read_sheet(kind, tab, game.state, game.realm, self._matches)
        titles, keys = {each.key: say(each.title) for each in kind.columns}, tab.keys if tab else {}
        headings = [
            f"{letters(at)}: {titles.get(keys.get(at, ''), tr('intake.skip'))}"
            for at in range(len(self._column_names()))
        ]
        self._cells.show(self._reading, headings if tab else list(titles.values()), set(keys))
        self._table.resizeColumnsToContents()
        proposal = self._reading.proposal
        lines = [say(fault.message) for fault in self._reading.faults]
        lines += map(say, filter(None, (self._reading.unread, *(proposal.cautions if proposal else ()))))
        self._faults.clear()
        self._faults.addItems(lines)
        for number in range(len(lines)):
            is_fault = number < len(self._reading.faults)
            self._faults.item(number).setForeground(theme.colour("bad" if is_fault else "warn"))
        self._faults.setVisible(bool(lines))
        self._top.fill(self._sources)
        self._side.fill(self._matching)
        self._foot.fill(self._summary)
        outcome = game.preview(proposal.action) if proposal else None
        objections = outcome.objections if isinstance(outcome, Refused) else ()
        self.ok.setEnabled(bool(proposal and not objections))
        self.complain("\n".join(map(reason, objections[:3])))

    def _sources(self) -> QLayout:
        tab = self._tabs[self._tab] if self._tabs else None
        names = [(number, each.sheet.name) for number, each in enumerate(self._tabs)]
        tabs = picker(names, self._tab, self._show_tab, "tab", tr("intake.tab"))
        header = tab and spin(tab.header, 0, len(tab.sheet.rows), "header", self._set_header)
        if header:
            titled(header, tr("intake.header")).setSpecialValueText(tr("intake.no_header"))
        return row(
            button(tr("intake.choose"), self._ask_file, "folder-open-outline", name="choose_sheet"),
            button(tr("intake.paste"), self._paste, "content-paste", name="paste_sheet"),
            (elided(self._source, "muted"), 1),
            *((label(tr("intake.tab")), narrow(tabs, 170), 10) if len(names) > 1 else ()),
            *((label(tr("intake.header")), header) if header else ()),
        )

    def _matching(self) -> QLayout:
        if not self._tabs:
            return column(label(tr("intake.how", most=self._kind.most), "muted", wrap=True), STRETCH)
        places = {key: place for place, key in reversed(list(self._tabs[self._tab].keys.items()))}
        offered: list[tuple[int | None, str]] = [(None, "—"), *enumerate(self._column_names())]
        columns = (
            (
                elided(title := say(each.title) + " *" * each.needed),
                picker(
                    offered,
                    places.get(each.key),
                    partial(self._set_column, each.key),
                    f"column_{each.key}",
                    title,
                ),
            )
            for each in self._kind.columns
        )
        words = list(self._reading.unmatched.items())
        shown = _MOST_NAMES + sum(word in self._matches for word, _ in words)
        names = [
            (
                elided(each.text),
                picker(
                    [
                        (None, "—"),
                        *sorted(((v, say(n)) for v, n in each.options.items()), key=lambda o: o[1]),
                    ],
                    self._matches.get(word),
                    partial(self._match, word),
                    f"match_{number}",
                    each.text,
                ),
            )
            for number, (word, each) in enumerate(words[:shown])
        ]
        return column(
            *((label(tr("intake.names"), "strong"), grid(names, (1, 1), (6, 3)), 6) if names else ()),
            label(tr("intake.columns"), "strong"),
            grid(columns, (1, 1), (6, 3)),
            STRETCH,
            margins=(0, 0, 4, 0),
        )

    def _summary(self) -> QWidget:
        if proposal := self._reading.proposal:
            return label(say(proposal.summary), "good strong", wrap=True, name="summary")
        faults = len(self._reading.faults)
        return label(tr("intake.mend", n=faults) if faults else "", "bad strong", wrap=True, name="summary")

    def submit(self) -> None:
        if self._reading.proposal:
            self._game.do(self._reading.proposal.action, then=self._close_as_added)

    def _close_as_added(self) -> None:
        self.accept()
        if self._then:
            self._then()
