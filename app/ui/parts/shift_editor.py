"""A list of changes to states, characters and movements, which the GM can edit."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.forms import Form
from app.ui.widgets.basics import STRETCH, button, column, icon_button, row
from app.ui.widgets.fields import Picker, picker, spin
from rules.core.people import Person
from rules.core.realms import Realm
from rules.court.records import Crown, Field, Movement, Shift
from rules.court.sheets import field_name
from rules.court.shifts import FIELDS, MakeChanges

Subject = tuple[Literal["state", "person", "movement"], int]
MOST_ROWS = 10  # what a dialog has room for


def _subjects(game: Game) -> list[tuple[Subject, str]]:
    """The realm in view and all that is in it, and then the others."""
    state = game.state
    found: list[tuple[int, Subject, str]] = []
    for crown in state.all(Crown):
        found.append((crown.realm, ("state", crown.realm), state.get(Realm, crown.realm).name))
    found += [
        (each.realm, ("person", each.id), say(each.name))
        for each in state.all(Person)
        if each.status == "active"
    ]
    found += [(each.realm, ("movement", each.id), each.name) for each in state.all(Movement)]
    return [
        (subject, name)
        for _, subject, name in sorted(found, key=lambda item: (item[0] != game.realm, item[0]))
    ]


class _Row(QWidget):
    def __init__(self, form: Form, shift: Shift, number: int, remove: Callable[["_Row"], None]) -> None:
        super().__init__()
        self._subject = picker(_subjects(form.game), (shift.of, shift.id), name=f"subject_{number}")
        self._field: Picker[Field] = picker([], name=f"field_{number}")
        self._by = spin(shift.by, name=f"by_{number}")
        self._by.setFixedWidth(76)
        for widget, key in ((self._subject, "whose"), (self._field, "what"), (self._by, "by")):
            widget.setAccessibleName(tr(f"shift.{key}"))
        self._offer_fields(shift.field)
        self._subject.currentIndexChanged.connect(lambda: self._offer_fields(self._field.value()))
        drop = icon_button("close", tr("dialog.remove"), lambda: remove(self), f"drop_{number}")
        self.setLayout(row((self._subject, 1), (self._field, 1), self._by, drop))
        form.watch(self._subject, self._field, self._by)

    def _offer_fields(self, current: Field) -> None:
        self._field.blockSignals(True)
        self._field.offer(
            [(each, say(field_name(each))) for each in FIELDS[self._subject.value()[0]]], current
        )
        self._field.blockSignals(False)

    def shift(self) -> Shift:
        return Shift(*self._subject.value(), self._field.value(), self._by.value())


class ShiftEditor(QWidget):
    def __init__(self, form: Form, proposed: Iterable[Shift] = (), blank: Shift | None = None) -> None:
        super().__init__()
        self._form = form
        self._rows: list[_Row] = []
        self._proposed: Sequence[Shift] = ()
        self._lines = column(spacing=3)
        blank = blank or Shift("state", form.game.realm, "contentment", 0)
        self._more = button(tr("shift.add"), partial(self._add_by_hand, blank), "plus", "flat", "add_shift")
        self.setLayout(column(self._lines, row(self._more, STRETCH), spacing=3))
        form.extra.addWidget(self)
        self.propose(tuple(proposed))

    def propose(self, shifts: Sequence[Shift]) -> None:
        """The GM's edits stand until the proposal itself changes."""
        if shifts != self._proposed:
            self._proposed = shifts
            for each in list(self._rows):
                self._discard(each)
            for shift in shifts:
                self._add(shift)

    def _add(self, shift: Shift) -> None:
        self._rows.append(_Row(self._form, shift, len(self._rows), self._remove_by_hand))
        self._lines.addWidget(self._rows[-1])
        self._rows[-1].show()

    def _discard(self, line: _Row) -> None:
        self._rows.remove(line)
        line.hide()
        line.deleteLater()

    def _add_by_hand(self, shift: Shift) -> None:
        self._add(shift)
        self._form.edited.emit()

    def _remove_by_hand(self, line: _Row) -> None:
        self._discard(line)
        self._form.edited.emit()

    def shifts(self) -> tuple[Shift, ...]:
        self._more.setEnabled(len(self._rows) < MOST_ROWS)
        return tuple(shift for each in self._rows if (shift := each.shift()).by)


def make_changes(
    game: Game,
    parent: QWidget,
    proposed: Sequence[Shift] = (),
    why: str = "",
    action: Callable[[tuple[Shift, ...], str, bool], MakeChanges] = MakeChanges,
) -> None:
    form = Form(game, parent, say(MakeChanges.name()), tr("shift.intro"))
    form.setMinimumWidth(580)
    words = form.text(tr("ruling.reason"), "words", why, tr("shift.reason_hint"))
    secret = form.tick(tr("orders.secret"), "secret", checked=False)
    editor = ShiftEditor(form, proposed or [Shift("state", game.realm, "contentment", 0)])
    form.run(lambda: action(editor.shifts(), words.text(), secret.isChecked()))
