"""The forms of a table, of one entry, and of a pasted list."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import named_options, say, tr
from app.ui.game import Game
from app.ui.map.key.site_form import WIDTH, term_fields, text_fields
from app.ui.parts.forms import Form
from app.ui.parts.offers import removal
from app.ui.widgets.basics import name_checkbox, note
from app.ui.widgets.layouts import column, tick_box
from rules.core.actions import Outcome, Refused
from rules.core.refusals import ImpossibleError
from rules.hexmap.records import MapRules
from rules.key.records import (
    HEAVIEST,
    MOST_ENTRIES,
    PURPOSES,
    NamedRegion,
    Purpose,
    RollTable,
    TableEntry,
)
from rules.key.tables import LONGEST_ENTRY, RemoveTable, WriteTable, pasted_entries, usual_entry

Entries = tuple[TableEntry, ...]


def purpose_name(use: Purpose) -> str:
    return tr(f"table.use.{use or 'called'}")


def _list_field(form: Form) -> Callable[[Purpose], Entries]:
    text = form.prose(tr("table.list"), "list")
    text.setPlaceholderText(tr("table.list_example"))
    text.setFixedHeight(150)
    form.fields.addRow(note(tr("table.list_hint")))

    def read(use: Purpose) -> Entries:
        try:
            return pasted_entries(text.toPlainText(), use)
        except ImpossibleError:  # there are too many, and the action is to say so
            return (usual_entry(use),) * (MOST_ENTRIES + 1)

    return read


def edit_table(
    game: Game, parent: QWidget, old: RollTable | None, then: Callable[[], object] | None = None
) -> None:
    """A new table begins with a list."""
    state, table = game.state, old or RollTable(0, "", (), "encounter")
    form = Form(game, parent, tr("table.title" if old else "table.new"), about=table.id)
    form.setMinimumWidth(WIDTH)
    name = form.name(table.name)
    use = form.pick(
        tr("table.use_title"), "use", [(each, purpose_name(each)) for each in PURPOSES], table.use
    )
    regions = sorted(named_options(state.all(NamedRegion)), key=lambda pair: pair[1])
    region = form.pick(
        tr("action.name_region"), "region", [(0, tr("table.anywhere")), *regions], table.region
    )
    form.fields.setRowVisible(region, bool(regions))
    ticks = {
        each.id: name_checkbox(say(each.name), each.id in table.terrains, f"terrain_{each.id}")
        for each in state.get(MapRules).terrains
    }
    area = tick_box(4, ticks.values())
    form.add(tr("table.terrains"), column(area, note(tr("table.terrains_hint")), spacing=0))
    form.watch(*ticks.values())
    listed = None if old else _list_field(form)
    if old:
        removal(form, RemoveTable(old.id))

    def action() -> WriteTable:
        for each in (region, area):
            each.setEnabled(bool(use.value()))
        known = dict.fromkeys((*table.terrains, *ticks))
        terrains = tuple(each for each in known if each not in ticks or ticks[each].isChecked())
        entries = listed(use.value()) if listed else table.entries
        return WriteTable(RollTable(table.id, name.text(), entries, use.value(), terrains, region.value()))

    form.run(action, then)


def paste_list(game: Game, parent: QWidget, table: RollTable) -> None:
    form = Form(game, parent, tr("table.paste_title", name=table.name), about=(table.id, "list"))
    form.setMinimumWidth(WIDTH)
    listed = _list_field(form)
    instead = form.tick(tr("table.instead"), "instead", checked=False)

    def action() -> WriteTable:
        kept = () if instead.isChecked() else table.entries
        return WriteTable(replace(table, entries=kept + listed(table.use)))

    def count(outcome: Outcome) -> QLayout | None:
        if isinstance(outcome, Refused):
            return None
        return column(note(tr("table.will_have", n=len(action().table.entries))))

    form.run(action, preview=count)


def with_entry(table: RollTable, index: int, *entries: TableEntry) -> WriteTable:
    """In the place of the entry at `index`."""
    return WriteTable(replace(table, entries=table.entries[:index] + entries + table.entries[index + 1 :]))


def edit_entry(game: Game, parent: QWidget, table: RollTable, index: int) -> None:
    """The index after the last stands for a new one."""
    old = next(iter(table.entries[index:]), usual_entry(table.use))
    form = Form(game, parent, tr("table.entry_title", name=table.name), about=(table.id, index))
    texts = text_fields(form, *old.texts, longest=LONGEST_ENTRY)
    form.fields.addRow(note(tr("table.braces_hint", a="{", z="}")))
    weight = form.number(tr("table.weight"), "weight", old.weight, 1, HEAVIEST)
    terms = dict if table.use == "encounter" else term_fields(form, old)
    if index < len(table.entries):
        removal(form, with_entry(table, index))
    form.run(lambda: with_entry(table, index, replace(old, **texts(), **terms(), weight=weight.value())))
