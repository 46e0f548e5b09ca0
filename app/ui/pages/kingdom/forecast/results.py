"""A forecast's figures and its charts."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QLabel

from app.text.words import percent, say, tr
from app.ui.pages.kingdom.forecast.band_chart import BandChart
from app.ui.pages.kingdom.forecast.plans import NAMES_WIDTH, plan_grid, plan_title
from app.ui.widgets.basics import STRETCH, Cell, column, elided, label, note, row, styled
from rules.core.calendar import date, now
from rules.core.state import State
from rules.forecast.bands import Outlook
from rules.forecast.futures import LINES, RISKS
from rules.kingdom.ruleset import figures


class Figures(QFrame):
    """The risks, and where the bands end. Each plan's column stands under its fields."""

    def __init__(self) -> None:
        super().__init__()
        self._cells: dict[tuple[str, int], QLabel] = {}
        self._second_title = plan_title(1)
        rows: list[list[Cell]] = []
        for name in ("chance", *RISKS, "at_end", *LINES):
            plans = (0, 1) if name in (*RISKS, *LINES) else ()
            title = elided(
                tr(f"number.{name}" if name in LINES else f"forecast.{name}"), "" if plans else "strong"
            )
            title.setFixedWidth(NAMES_WIDTH)
            self._cells |= {(name, plan): label("", wrap=True, name=f"{name}_{plan}") for plan in plans}
            rows.append([title, *(self._cells[name, plan] for plan in plans)])
        rows[0] += plan_title(0), self._second_title
        styled(self, "card").setLayout(column(plan_grid(rows), margins=(10, 7, 10, 7)))

    def display(self, outlooks: Sequence[Outlook]) -> None:
        texts = {}
        for plan, each in enumerate(outlooks):
            for risk in RISKS:
                odds = percent(each.chance(risk))
                texts[risk, plan] = tr("forecast.share", odds=odds, n=each.struck[risk], of=each.futures)
            for line, (*_, end) in each.bands.items():
                texts[line, plan] = tr("forecast.range", middle=end.middle, low=end.low, high=end.high)
        for key, cell in self._cells.items():
            cell.setText(texts.get(key, ""))
        self._second_title.setVisible(len(outlooks) > 1)


class Bands(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.charts = {line: BandChart(tr(f"number.{line}")) for line in LINES}
        self._limits = {line: label("", "bad small") for line in LINES}
        layout = column(spacing=2, margins=10)
        for line, chart in self.charts.items():
            layout.addLayout(row(label(chart.accessibleName(), "strong"), STRETCH, self._limits[line]))
            layout.addWidget(chart, 1)
        layout.addWidget(note(tr("forecast.legend")))
        styled(self, "card").setLayout(layout)

    def display(self, state: State, outlooks: Sequence[Outlook]) -> None:
        """`state` is where the futures start."""
        loss, anarchy = figures(state).upkeep.loss_unrest, figures(state).sheet.anarchy
        limits = {
            "treasury": {0: tr("forecast.debt_line")},
            "unrest": {loss: tr("sheet.hex_loss", n=loss), anarchy: tr("sheet.anarchy", n=anarchy)},
        }
        for line, chart in self.charts.items():
            plans, marks = [each.bands[line] for each in outlooks], limits.get(line, {})
            months = range(now(state), now(state) + len(plans[0]) - 1)
            chart.display(
                plans, [tr("forecast.now"), *(say(date(state, month)) for month in months)], list(marks)
            )
            self._limits[line].setText("   ".join(f"┈ {name}" for name in marks.values()))
