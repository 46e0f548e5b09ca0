"""Writing an event from the kinds of step that the rules know."""

from collections.abc import Callable
from itertools import count
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from app.text.phrases import event_text
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.forms import Form, kept
from app.ui.widgets.basics import STRETCH, button, checkbox, column, icon_button, label, note, row, styled
from app.ui.widgets.fields import picker
from rules.core.actions import Action, Outcome, Refused
from rules.core.refusals import LONGEST_NOTE
from rules.kingdom.effects import HAS_AMOUNT, HAS_STAT
from rules.kingdom.omens import HEAVIEST_WEIGHT
from rules.kingdom.ruleset import STATS, Effect, EffectKind, Event, Stat, Target, When, stat_name

MOST_STEPS = 8  # what the dialog has room for


class _Step(QWidget):
    def __init__(self, form: Form, effect: Effect, number: int, remove: Callable[["_Step"], None]) -> None:
        super().__init__()
        self._when = picker(
            [(each, tr(f"when.{each}")) for each in get_args(When)], effect.when, name=f"when_{number}"
        )
        kinds = [(each, tr(f"effect_kind.{each}")) for each in get_args(EffectKind)]
        self._kind = picker(kinds, effect.kind, name=f"kind_{number}")
        self._stat = picker(
            [(each, say(stat_name(each))) for each in STATS], effect.stat, name=f"stat_{number}"
        )
        self._amount = styled(QLineEdit(effect.amount), name=f"amount_{number}")
        self._amount.setFixedWidth(70)
        self._amount.setAccessibleName(tr("ruling.value"))
        for field, title in ((self._when, "when"), (self._kind, "step_kind"), (self._stat, "step_stat")):
            field.setAccessibleName(tr(f"events.{title}"))
        drop = icon_button("close", tr("dialog.remove"), lambda: remove(self), f"remove_{number}")
        self.setLayout(row((self._when, 4), (self._kind, 6), (self._stat, 4), self._amount, drop))
        form.watch(self._when, self._kind, self._stat, self._amount)

    def effect(self) -> Effect:
        kind = self._kind.value()
        self._stat.setEnabled(kind in HAS_STAT)
        self._amount.setEnabled(kind in HAS_AMOUNT)
        return Effect(
            kind, self._when.value(), self._amount.text() if kind in HAS_AMOUNT else "0", self._stat.value()
        )


def edit_event(
    game: Game, parent: QWidget, title: str, old: Event, make: Callable[[Event], Action], weighted: bool
) -> None:
    form = Form(game, parent, title)
    form.setMinimumWidth(720)
    name = form.text(tr("dialog.title"), "name", say(old.name))
    story = form.text(tr("events.story"), "story", say(old.story), tr("dialog.optional"), LONGEST_NOTE)
    target = form.pick(
        tr("events.target"), "target", [(each, tr(f"target.{each}")) for each in get_args(Target)], old.target
    )
    checks: list[tuple[Stat | None, str]] = [(None, tr("events.no_check"))]
    check = form.pick(
        tr("events.check"), "check", checks + [(each, say(stat_name(each))) for each in STATS], old.check
    )
    weight = form.number(tr("events.weight"), "weight", old.weight, 0, HEAVIEST_WEIGHT)
    weight.setSpecialValueText(tr("events.no_weight"))
    form.fields.setRowVisible(weight, weighted)
    good, lasting = (
        checkbox(tr("events.good"), old.good, name="good"),
        checkbox(tr("events.lasting"), old.lasting, name="lasting"),
    )
    form.watch(good, lasting)
    steps: list[_Step] = []
    lines, numbers = column(spacing=4), count()

    def remove(step: _Step) -> None:
        steps.remove(step)
        step.hide()
        step.deleteLater()
        form.edited.emit()

    def add(effect: Effect) -> None:
        steps.append(_Step(form, effect, next(numbers), remove))
        lines.addWidget(steps[-1])
        steps[-1].show()
        form.edited.emit()

    more = button(
        tr("events.add_step"), lambda: add(Effect("treasury", amount="1d6")), "plus", name="add_step"
    )
    form.extra.addLayout(
        column(row(good, lasting, STRETCH, spacing=16), lines, row(more, (note(tr("events.notation")), 1)))
    )
    for effect in old.effects:
        add(effect)

    def event() -> Event:
        more.setEnabled(len(steps) < MOST_STEPS)
        return replace(
            old,
            name=kept(old.name, name.text()),
            story=kept(old.story, story.text()),
            weight=weight.value(),
            good=good.isChecked(),
            lasting=lasting.isChecked(),
            target=target.value(),
            check=check.value(),
            effects=tuple(step.effect() for step in steps),
        )

    def reading(outcome: Outcome) -> QLayout | None:
        return (
            None
            if isinstance(outcome, Refused)
            else column(label(event_text(game.state, event()), "accent", wrap=True))
        )

    form.run(lambda: make(event()), preview=reading)
