"""A plan in words and tables, as both the GM's window and the players' show it."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from app.text.phrases import joined
from app.text.words import percent, say, tr, worth
from app.ui.widgets.basics import elided, label
from app.ui.widgets.layouts import Cell, grid
from rules.core.amounts import Amount
from rules.core.calendar import date, now
from rules.kingdom.plans.preview import HORIZON, PlanItem, PlanPreview
from rules.kingdom.plans.readings import Reading, allowances, readings
from rules.kingdom.plans.records import slot_name


def when(preview: PlanPreview, month: int | None) -> str:
    if month is None:
        return tr("plan.beyond", n=HORIZON)
    return tr("plan.this_month") if month == now(preview.before) else say(date(preview.before, month))


def fate(preview: PlanPreview, item: PlanItem) -> str:
    """Nothing for a project that the commit does."""
    if not (hindrance := item.hindrance):
        return ""
    if item.barred:
        return tr("plan.barred", why=hindrance.reason)
    return joined([when(preview, item.month), say(hindrance.reason)])


def summary(preview: PlanPreview) -> list[str]:
    """What is paid now, what waits, and the checks that the commit rolls."""
    cost, waiting, lines = preview.cost_now, len(preview.waiting), []
    if preview.at_once:
        lines.append(tr("plan.at_once", n=len(preview.at_once), cost=cost))
    if waiting:
        end = when(preview, preview.last_month)
        lines.append(tr("plan.waiting", n=waiting, cost=preview.cost_later, end=end))
    return lines + [tr("plan.check", what=each.purpose, odds=percent(each.odds)) for each in preview.checks]


def reading_title(reading: Reading) -> str:
    return tr("strip.control_dc") if reading.name == "control_dc" else say(reading.amount.label)


def reading_value(reading: Reading) -> str:
    return worth(reading.amount, signed=reading.odds is not None)


def stages(preview: PlanPreview) -> Iterator[tuple[Reading, ...]]:
    """Each figure now, after the commit, and with everything done."""
    states = (preview.before, preview.after, preview.whole)
    return zip(*(readings(state, preview.realm) for state in states), strict=True)


def progression(before: str, after: str, whole: str) -> str:
    """Such as "+31 → +34 (+38)"."""
    return before + f" → {after}" * (after != before) + f" ({whole})" * (whole != after)


def shown_stages(figure: Sequence[Reading]) -> tuple[str, str]:
    """Its values and its odds. Taxes will come in before the rest is paid, so the treasury has no third."""
    kept = [*figure[:2], figure[1]] if figure[0].name == "treasury" else figure
    odds = [percent(each.odds) for each in kept if each.odds is not None]
    return progression(*map(reading_value, kept)), progression(*odds) if odds else ""


def allowance_text(count: int, most: Amount | None) -> str:
    return (
        tr("turn.unlimited", used=count) if most is None else tr("turn.used_of", used=count, most=most.value)
    )


def _cell(reading: Reading, before: Reading, name: str, role: str) -> QWidget:
    text = joined([reading_value(reading), "" if reading.odds is None else percent(reading.odds)])
    same = (reading.amount.value, reading.odds) == (before.amount.value, before.odds)
    return label(text, f"{role} {'muted' if same else 'strong accent'}", name=f"{name}_{reading.name}")


def comparison(previews: Sequence[PlanPreview], role: str = "", limits: bool = True) -> QLayout:
    """The sheet now, and for each plan after its commit and with all of it done. What changes stands out."""
    present = readings(previews[0].before, previews[0].realm)
    head: list[Cell] = [None, None]
    under: list[Cell] = [None, label(tr("plan.stage.before"), "muted small")]
    figures: list[list[Cell]] = [
        [label(reading_title(each), role), _cell(each, each, "before", role)] for each in present
    ]
    costs: list[Cell] = [label(tr("plan.cost"), role), None]
    used: dict[str, list[Cell]] = {}
    for preview in previews:
        slot = preview.slot
        head += label(say(slot_name(slot)), "heading"), None
        under += (elided(tr(f"plan.stage.{stage}"), "muted small") for stage in ("after", "whole"))
        for cells, (before, after, whole) in zip(figures, stages(preview), strict=True):
            later = None if whole.name == "treasury" else _cell(whole, before, f"{slot}_whole", role)
            cells += _cell(after, before, f"{slot}_after", role), later
        for stage, cost in (("after", preview.cost_now), ("whole", preview.cost)):
            costs.append(label(tr("unit.bp", n=cost), f"{role} strong", name=f"{slot}_{stage}_cost"))
        for what, count, most in allowances(preview) if limits else ():
            cells = used.setdefault(what, [label(tr(f"limit.{what}"), "muted"), None])
            cells += label(allowance_text(count, most), "muted"), None
    shares = (0, *[1] * (1 + 2 * len(previews)))
    return grid([head, under, costs, *figures, *used.values()], shares, (12, 2))
