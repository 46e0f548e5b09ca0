"""A list of changes to states, characters and movements, which the GM can edit."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.audiences import AudienceField
from app.ui.parts.forms import Form
from app.ui.parts.row_list import Fields, RowList
from app.ui.widgets.basics import narrow, titled
from app.ui.widgets.fields import Picker, picker, spin
from app.ui.widgets.layouts import STRETCH, column, frame, row
from rules.core.actions import Action
from rules.core.people import Person
from rules.core.realms import Realm
from rules.court.offers import Cause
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


def _fields(game: Game, shift: Shift, number: int) -> Fields[Shift]:
    subject = picker(_subjects(game), (shift.of, shift.id), name=f"subject_{number}", title=tr("shift.whose"))
    field: Picker[Field] = picker([], name=f"field_{number}", title=tr("shift.what"))
    by = narrow(titled(spin(shift.by, name=f"by_{number}"), tr("shift.by")), 76)

    def offer_fields(current: Field) -> None:
        with QSignalBlocker(field):
            field.offer([(each, say(field_name(each))) for each in FIELDS[subject.value()[0]]], current)

    offer_fields(shift.field)
    subject.currentIndexChanged.connect(lambda: offer_fields(field.value()))
    return ((subject, 1), (field, 1), by), lambda: Shift(*subject.value(), field.value(), by.value())


class ShiftEditor(RowList[Shift]):
    def __init__(self, form: Form, proposed: Iterable[Shift] = (), blank: Shift | None = None) -> None:
        super().__init__(form, partial(_fields, form.game), MOST_ROWS, "drop")
        self._proposed: Sequence[Shift] = ()
        blank = blank or Shift("state", form.game.realm, "contentment", 0)
        more = self.adder(tr("shift.add"), blank, "flat", "add_shift")
        form.extra.addWidget(frame(column(self.lines, row(more, STRETCH), spacing=3)))
        self.propose(tuple(proposed))

    def propose(self, shifts: Sequence[Shift]) -> None:
        """The GM's edits stand until the proposal itself changes."""
        if shifts != self._proposed:
            self._proposed = shifts
            self.fill(shifts)

    def shifts(self) -> tuple[Shift, ...]:
        return tuple(shift for shift in self.values() if shift.by)


def make_changes(
    game: Game,
    parent: QWidget,
    proposed: Sequence[Shift] = (),
    why: str = "",
    action: Callable[..., Action] = MakeChanges,
) -> None:
    form = Form(game, parent, MakeChanges, tr("shift.intro"))
    form.setMinimumWidth(580)
    words = form.text(tr("ruling.reason"), "words", why, tr("shift.reason_hint"))
    audience = AudienceField(form)
    editor = ShiftEditor(form, proposed or [Shift("state", game.realm, "contentment", 0)])
    form.run(lambda: action(editor.shifts(), words.text(), audience.secret, told=audience.told))


def offer_changes(
    form: Form, offer: Callable[[], tuple[Cause, Sequence[Shift]]], then: Callable[[], object] | None = None
) -> None:
    """Run a form whose fields choose the changes that the rules offer."""
    form.setMinimumWidth(620)
    editor = ShiftEditor(form)

    def action() -> MakeChanges:
        cause, shifts = offer()
        editor.propose(shifts)
        return MakeChanges(editor.shifts(), cause=cause)

    form.run(action, then)
