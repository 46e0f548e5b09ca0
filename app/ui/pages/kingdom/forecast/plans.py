"""The two plans of a forecast, side by side."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.pages.kingdom.forecast.band_chart import PLAN_STYLES
from app.ui.pages.kingdom.order_fields import order_fields
from app.ui.parts.live import Live
from app.ui.widgets.basics import Elided, button, checkbox, column, label, tip
from rules.forecast.futures import other_plan, present_plan
from rules.kingdom.ruleset import KingdomRules
from rules.kingdom.steward.month import GiveOrders

NAMES_WIDTH = 150


def plan_grid() -> QGridLayout:
    """A column of names, and one for each plan."""
    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    grid.setColumnMinimumWidth(0, NAMES_WIDTH)
    for place in (1, 2):
        grid.setColumnStretch(place, 1)
    return grid


def plan_title(index: int) -> QWidget:
    ink, _, sign = PLAN_STYLES[index]
    return label(sign + tr(f"forecast.plan_{index}"), f"strong {ink}")


class Plans(Live):
    """They start from the campaign's own orders and edicts, and again whenever those change."""

    def __init__(self, game: Game, edited: Callable[[], None]) -> None:
        super().__init__(game)
        self._edited = edited
        self._plans: list[GiveOrders] = []
        self._basis: object = None
        self._comparing = False
        self._second: list[QWidget] = []

    def chosen(self) -> tuple[GiveOrders, ...]:
        self.facts()
        return tuple(self._plans[: 1 + self._comparing])

    def facts(self) -> object:
        state, realm = self.game.state, self.game.kingdom
        basis = present_plan(state, realm), state.table(KingdomRules).stamp
        if basis != self._basis:
            self._basis, self._plans = basis, [basis[0], other_plan(state, realm)]
        return basis

    def _change(self, index: int, **fields: Any) -> None:
        self._plans[index] = replace(self._plans[index], **fields)
        self._edited()

    def _compare(self, comparing: bool) -> None:
        self._comparing = comparing
        for widget in self._second:
            widget.setEnabled(comparing)
        self._edited()

    def _column(self, index: int) -> Iterator[tuple[str, QWidget]]:
        yield "", plan_title(index)
        change, suffix = partial(self._change, index), f"_{index}"
        yield from order_fields(self.game.state, lambda: self._plans[index], change, suffix)
        adopt = button(
            tr("forecast.adopt"),
            lambda: self.game.do(self._plans[index]),
            role="tight",
            name=f"adopt{suffix}",
        )
        yield "", tip(adopt, tr("forecast.adopt_hint"))

    def build(self) -> QLayout:
        grid, second = plan_grid(), list(self._column(1))
        for place, ((title, first), (_, other)) in enumerate(zip(self._column(0), second, strict=True)):
            if title:
                name = Elided(title)
                name.setFixedWidth(NAMES_WIDTH)
                grid.addWidget(name, place, 0)
            grid.addWidget(first, place, 1)
            grid.addWidget(other, place, 2)
            other.setEnabled(self._comparing)
        self._second = [widget for _, widget in second]
        grid.addWidget(checkbox(tr("forecast.compare"), self._comparing, self._compare, "two_plans"), 0, 0)
        return column(grid)
