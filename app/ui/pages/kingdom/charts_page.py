"""Treasury, Unrest, size and the three stats, month by month."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from app.text.words import tr
from app.ui.parts.line_charts import LineCharts
from app.ui.widgets.basics import note
from app.ui.widgets.layouts import Item
from rules.campaign.month import history
from rules.core.calendar import date
from rules.core.messages import Phrase
from rules.kingdom.ruleset import STATS


class ChartsPage(LineCharts):
    charts = (("treasury",), ("unrest",), ("size",), STATS)

    def line_name(self, line: str) -> str:
        return tr(f"number.{line}")

    def footer(self) -> Item:
        return note(tr("charts.hint"))

    def moment_name(self, moment: int) -> Phrase:
        return date(self.game.state, moment)

    def points(self) -> Sequence[tuple[int, Mapping[str, int]]]:
        ends = history(self.game.state, self.game.kingdom) if self.game.kingdom else []
        return [(end.month, asdict(end)) for end in ends]
