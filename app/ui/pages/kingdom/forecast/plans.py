"""The two plans of a forecast, side by side."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.pages.kingdom.forecast.band_chart import PLAN_STYLES
from app.ui.pages.kingdom.order_fields import order_fields
from app.ui.parts.live import KingdomPanel
from app.ui.widgets.basics import button, checkbox, elided, label, narrow, tip
from app.ui.widgets.layouts import Cell, grid
from rules.forecast.futures import other_plan, present_plan
from rules.kingdom.ruleset import figures
from rules.kingdom.steward.month import GiveOrders

NAMES_WIDTH = 150


def plan_grid(rows: Iterable[Sequence[Cell] | QWidget]) -> QGridLayout:
    """A column of names, and one for each plan."""
    return grid(rows, (0, 1, 1), (-1, 3), widths=(NAMES_WIDTH,))


def plan_title(index: int) -> QWidget:
    ink, _, sign = PLAN_STYLES[index]
    return label(sign + tr(f"forecast.plan_{index}"), f"strong {ink}")


class Plans(KingdomPanel):
    """They start from the campaign's own orders and edicts, and again whenever those change."""

    def __init__(self, game: Game, edited: Callable[[], None]) -> None:
        super().__init__(game)
        self._edited = edited
        self._plans: list[GiveOrders] = []
        self._basis: object = None
        self._comparing = False

    def chosen(self) -> tuple[GiveOrders, ...]:
        state, realm = self.game.state, self.game.kingdom
        basis = present_plan(state, realm), figures(state)
        if basis != self._basis:
            self._basis, self._plans = basis, [basis[0], other_plan(state, realm)]
        return tuple(self._plans[: 1 + self._comparing])

    def _change(self, index: int, **fields: Any) -> None:
        self._plans[index] = replace(self._plans[index], **fields)
        self._edited()

    def _compare(self, comparing: bool) -> None:
        self._comparing = comparing
        self.refresh()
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
        self.chosen()
        rows: list[list[Cell]] = []
        for (title, first), (_, other) in zip(self._column(0), self._column(1), strict=True):
            other.setEnabled(self._comparing)
            rows.append([narrow(elided(title), NAMES_WIDTH) if title else None, first, other])
        rows[0][0] = checkbox(tr("forecast.compare"), self._comparing, self._compare, "two_plans")
        return plan_grid(rows)
