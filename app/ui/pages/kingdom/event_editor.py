"""Writing an event from the kinds of step that the rules know."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from app.text.phrases import event_text
from app.text.words import say, tr, word_options
from app.ui.game import Game
from app.ui.parts.forms import Form, kept
from app.ui.parts.row_list import Fields, RowList
from app.ui.widgets.basics import checkbox, label, narrow, note
from app.ui.widgets.fields import Picker, line_edit, picker
from app.ui.widgets.layouts import STRETCH, column, row
from rules.core.actions import Action, Outcome, Refused
from rules.core.refusals import LONGEST_NOTE
from rules.kingdom.effects import HAS_AMOUNT, HAS_STAT
from rules.kingdom.omens import HEAVIEST_WEIGHT
from rules.kingdom.ruleset import STATS, Effect, EffectKind, Event, Stat, Target, When, stat_name

MOST_STEPS = 8  # what the dialog has room for


def _step(effect: Effect, number: int) -> Fields[Effect]:
    def pick(name: str, options: list[tuple[Any, str]], title: str) -> Picker[Any]:
        return picker(options, getattr(effect, name), name=f"{name}_{number}", title=title)

    when = pick("when", word_options("when.", get_args(When)), tr("events.when"))
    kind = pick("kind", word_options("effect_kind.", get_args(EffectKind)), tr("events.step_kind"))
    stat = pick("stat", [(each, say(stat_name(each))) for each in STATS], tr("events.step_stat"))
    amount = narrow(line_edit(f"amount_{number}", tr("ruling.value"), effect.amount), 70)

    def read() -> Effect:
        stat.setEnabled(kind.value() in HAS_STAT)
        amount.setEnabled(counted := kind.value() in HAS_AMOUNT)
        return Effect(kind.value(), when.value(), amount.text() if counted else "0", stat.value())

    return ((when, 4), (kind, 6), (stat, 4), amount), read


def edit_event(
    game: Game, parent: QWidget, title: str, old: Event, make: Callable[[Event], Action], weighted: bool
) -> None:
    form = Form(game, parent, title)
    form.setMinimumWidth(720)
    name = form.name(say(old.name))
    story = form.text(tr("events.story"), "story", say(old.story), tr("dialog.optional"), LONGEST_NOTE)
    target = form.pick(tr("events.target"), "target", word_options("target.", get_args(Target)), old.target)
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
    steps = RowList(form, _step, MOST_STEPS, "remove", spacing=4)
    more = steps.adder(tr("events.add_step"), Effect("treasury", amount="1d6"), "", "add_step")
    form.extra.addLayout(
        column(
            row(good, lasting, STRETCH, spacing=16), steps.lines, row(more, (note(tr("events.notation")), 1))
        )
    )
    steps.fill(old.effects)

    def event() -> Event:

        return replace(
            old,
            name=kept(old.name, name.text()),
            story=kept(old.story, story.text()),
            weight=weight.value(),
            good=good.isChecked(),
            lasting=lasting.isChecked(),
            target=target.value(),
            check=check.value(),
            effects=tuple(steps.values()),
        )

    def reading(outcome: Outcome) -> QLayout | None:
        return (
            None
            if isinstance(outcome, Refused)
            else column(label(event_text(game.state, event()), "accent", wrap=True))
        )

    form.run(lambda: make(event()), preview=reading)
