"""The kingdom's main numbers, always in sight."""

from PySide6.QtWidgets import QLayout

from app.text.words import say, tr, worth
from app.ui.parts.breakdown import amount_button, show_breakdown
from app.ui.parts.live import Live
from app.ui.parts.ruling_forms import set_values
from app.ui.widgets.basics import button, label, tip, titled
from app.ui.widgets.layouts import STRETCH, column, frame, row
from rules.core.amounts import Amount
from rules.kingdom.holdings import size
from rules.kingdom.records import Kingdom
from rules.kingdom.ruleset import STATS
from rules.kingdom.rulings import Value
from rules.kingdom.sheet import headline, size_by_terrain
from rules.kingdom.upkeep import must_lose_hex


class FiguresStrip(Live):
    def build(self) -> QLayout:
        state, realm = self.game.state, self.game.kingdom
        if not realm:
            return column()
        kingdom = state.get(Kingdom, realm)
        amounts = {amount.target: amount for amount in headline(state, realm)}
        pairs = [
            self._stored("treasury", kingdom.treasury, kingdom.treasury < 0),
            self._stored("unrest", kingdom.unrest, must_lose_hex(state, realm)),
            *(self._derived(name, amounts[name]) for name in (*STATS, "control_dc", "consumption")),
            self._size(),
        ]
        return column(frame(row(*pairs, STRETCH, spacing=14, margins=(14, 2, 8, 3)), "top_strip"))

    def _stored(self, name: Value, value: int, alarming: bool) -> QLayout:
        title, role = tr(f"number.{name}"), "flat number medium" + " bad" * alarming
        edit = self.opens(set_values, [name])
        number = titled(button(say(value) + " !" * alarming, edit, role=role, name=f"strip_{name}"), title)
        return row(label(title, "muted"), tip(number, tr("ruling.set_hint")), spacing=1)

    def _derived(self, name: str, amount: Amount) -> QLayout:
        title = tr("strip.control_dc" if name == "control_dc" else f"number.{name}")
        number = amount_button(self.game, amount, worth(amount, name in STATS), "medium", f"strip_{name}")
        return row(label(title, "muted"), number, spacing=1)

    def _size(self) -> QLayout:
        """Its breakdown waits for a click, so that a stroke of terrain leaves the strip alone."""
        game, title = self.game, tr("number.size")

        def explain() -> None:
            show_breakdown(game, number, size_by_terrain(game.state, game.kingdom))

        number = button(
            say(size(game.state, game.kingdom)), explain, role="flat number medium", name="strip_size"
        )
        return row(
            label(title, "muted"), tip(titled(number, title), tr("breakdown.open", what=title)), spacing=1
        )
