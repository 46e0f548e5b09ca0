"""The two plans side by side."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import say, tr
from app.ui.pages.kingdom.plan_panel import commit_button, editable_list, summary_lines
from app.ui.parts.live import KingdomPanel
from app.ui.parts.plan_views import comparison
from app.ui.widgets.basics import button, label, note
from app.ui.widgets.layouts import STRETCH, column, invitation, plate, row
from rules.core.systems import plays
from rules.kingdom.plans.preview import PlanPreview, preview_plan
from rules.kingdom.plans.records import PLANS, Slot, slot_name


class PlansPage(KingdomPanel):
    def _edit(self, slot: Slot) -> None:
        self.game.open_plan(slot)
        if self.game.planning and plays(self.game.state, "map"):
            self.game.go("map")

    def _plan(self, preview: PlanPreview) -> QWidget:
        slot = preview.slot
        view, tools = editable_list(self.game, preview, f"projects_{slot}")
        edit = button(tr("plan.edit"), partial(self._edit, slot), "pencil-outline", "flat", f"edit_{slot}")
        return plate(
            row(label(say(slot_name(slot)), "heading"), 8, edit, STRETCH, *tools, spacing=0),
            (view, 1),
            row(
                (summary_lines(preview, f"summary_{slot}"), 1),
                commit_button(self.game, preview, f"commit_{slot}"),
            ),
            spacing=4,
            margins=8,
        )

    def build(self) -> QLayout:
        previews = [preview_plan(self.game.actual, self.game.kingdom, slot) for slot in PLANS]
        if not any(each.items for each in previews):
            start = button(
                tr("plan.start"), partial(self._edit, "a"), "pencil-ruler", "primary", "start_plan"
            )
            return column(invitation("pencil-ruler", tr("plan.none"), tr("plan.intro"), start))
        table = plate(comparison(previews), note(tr("plan.basis")), spacing=4, margins=10, name="comparison")
        plans = row(*((self._plan(each), 1) for each in previews), spacing=8)
        return column((plans, 1), table, spacing=8, margins=8)
