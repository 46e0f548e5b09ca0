"""The open plan: its list beside the map, and across the top the sheet before and after."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from app.text.phrases import joined
from app.text.words import say, tr
from app.ui.game import Game, Notice
from app.ui.pages.kingdom.turn_panel import allowance_row, edicts_button
from app.ui.parts.breakdown import amount_button
from app.ui.parts.live import Live
from app.ui.parts.plan_views import reading_title, shown_stages, stages, summary
from app.ui.parts.project_list import ProjectList, project_list
from app.ui.widgets.basics import button, choice_button, icon_button, label, note, tip
from app.ui.widgets.layouts import STRETCH, Item, across, column, frame, plate, row
from rules.core.actions import Action
from rules.core.messages import msg
from rules.kingdom.plans.editing import ClearPlan, CommitPlan, CopyPlan, MoveUpInPlan, TakeFromPlan
from rules.kingdom.plans.preview import PlanItem, PlanPreview, preview_plan
from rules.kingdom.plans.readings import allowances
from rules.kingdom.plans.records import SLOTS, Slot, listed, slot_name


def commit_plan(game: Game, slot: Slot) -> None:
    game.do(CommitPlan(game.kingdom, slot), then=game.close_plan)


def compare_plans(game: Game) -> None:
    game.go("kingdom", tab="plans")


def commit_button(game: Game, preview: PlanPreview, name: str) -> QWidget:
    slot = preview.slot
    text = tr(f"plan.commit.{slot}")
    if preview.at_once:
        text = joined([text, tr("unit.bp", n=preview.cost_now)])
    elif slot != "queue" and preview.waiting:
        text = tr("plan.enqueue")
    widget = button(text, partial(commit_plan, game, slot), "check", "primary", name)
    is_idle = slot == "queue" and len(preview.waiting) == len(preview.items)
    widget.setEnabled(bool(listed(preview.before, preview.realm, slot)) and not is_idle and not game.past)
    return tip(widget, tr("plan.commit_hint"))


def _change(game: Game, action: Callable[[int, Slot, int], Action], item: PlanItem | None) -> None:
    if item:
        game.do(action(game.kingdom, item.slot, item.place))
    else:
        game.tell(Notice(remark=msg("plan.choose_item")))


def editable_list(game: Game, preview: PlanPreview, name: str) -> tuple[ProjectList, list[QWidget]]:
    """The list, and the buttons that change it."""
    view, realm, slot = project_list(preview, name), preview.realm, preview.slot
    view.on_delete = partial(_change, game, TakeFromPlan)

    def tool(icon: str, kind: type[Action], run: Callable[[], object], suffix: str) -> QWidget:
        return icon_button(icon, say(kind.name()), run, f"{name}_{suffix}")

    copy = CopyPlan(realm, slot, "b" if slot == "a" else "a")
    return view, [
        tool("arrow-collapse-up", MoveUpInPlan, lambda: _change(game, MoveUpInPlan, view.chosen), "sooner"),
        tool("minus-circle-outline", TakeFromPlan, lambda: _change(game, TakeFromPlan, view.chosen), "take"),
        *([tool("content-copy", CopyPlan, partial(game.do, copy), "copy")] if slot != "queue" else []),
        tool("delete-sweep-outline", ClearPlan, partial(game.do, ClearPlan(realm, slot)), "clear"),
    ]


def summary_lines(preview: PlanPreview, name: str) -> QWidget:
    return label("\n".join(summary(preview)), "small", wrap=True, name=name)


class _OfOpenPlan(Live):
    def ready(self) -> bool:
        return self.game.planning is not None

    def preview(self) -> PlanPreview:
        game = self.game
        assert game.planning
        return preview_plan(game.actual, game.kingdom, game.planning)


class PlanPanel(_OfOpenPlan):
    def _show_place(self, item: PlanItem) -> None:
        if (hex := item.project.hex) and self.game.view.page == "map":
            self.game.select(hex)
            self.game.sought.emit(hex)

    def _tabs(self) -> Iterator[Item]:
        game = self.game
        for slot in SLOTS:
            is_open, choose = slot == game.planning, partial(game.open_plan, slot)
            yield choice_button(say(slot_name(slot)), is_open, choose, "flat tight", f"slot_{slot}")
        yield STRETCH
        yield icon_button(
            "scale-balance", tr("command.compare_plans"), partial(compare_plans, game), "compare"
        )
        yield icon_button("close", tr("plan.close"), game.close_plan, "close_plan")

    def build(self) -> QLayout:
        game, preview = self.game, self.preview()
        limits = [allowance_row(game, *each) for each in allowances(preview)]
        view, tools = editable_list(game, preview, "projects")
        view.on_choice = self._show_place
        return column(
            plate(
                row(*self._tabs(), spacing=2),
                across(2, [*limits, edicts_button(game)], (0, 0), share=0),
                (view, 1),
                row(STRETCH, *tools, spacing=0) if preview.items else None,
                summary_lines(preview, "plan_summary") if preview.items else note(tr("plan.how")),
                commit_button(game, preview, "commit"),
                spacing=4,
                margins=8,
                name="plan",
            )
        )


class PlanStrip(_OfOpenPlan):
    """A number's breakdown is that of the sheet with the whole plan done."""

    def build(self) -> QLayout:
        cells = []
        for figure in stages(self.preview()):
            whole, (values, odds) = figure[-1], shown_stages(figure)
            name = f"planned_{whole.name}"
            number: QWidget = (
                amount_button(self.game, whole.amount, values, "left bare", name)
                if whole.amount.parts
                else label(values, "strong accent", name=name)
            )
            title = label(joined([reading_title(whole), odds]), "muted tiny", name=f"odds_{whole.name}")
            cells.append(column(tip(title, tr("plan.strip_hint")), number, spacing=0))
        return column(frame(row(*cells, STRETCH, spacing=18, margins=(14, 1, 8, 1)), "plan_strip"))
