"""The kingdom's main numbers, always in sight."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from app.text.words import say, signed, tr
from app.ui.game import Game
from app.ui.parts.breakdown import show_breakdown
from app.ui.parts.live import SCENERY
from app.ui.parts.ruling_forms import set_values
from app.ui.widgets.basics import STRETCH, button, label, row, styled, tip
from rules.core.amounts import Amount
from rules.core.state import Change
from rules.kingdom.holdings import size
from rules.kingdom.records import Kingdom
from rules.kingdom.ruleset import STATS
from rules.kingdom.sheet import headline, size_by_terrain
from rules.kingdom.upkeep import must_lose_hex

_NAMES = ("treasury", "unrest", *STATS, "control_dc", "consumption", "size")


class FiguresStrip(QFrame):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._amounts: dict[str, Amount] = {}
        self._buttons: dict[str, QPushButton] = {}
        pairs = []
        for name in _NAMES:
            title = tr("strip.control_dc" if name == "control_dc" else f"number.{name}")
            widget = button("", partial(self._open, name), role="flat number medium", name=f"strip_{name}")
            widget.setAccessibleName(title)
            stored = name in ("treasury", "unrest")
            self._buttons[name] = tip(
                widget, tr("ruling.set_hint") if stored else tr("breakdown.open", what=title)
            )
            pairs.append(row(label(title, "muted"), widget, spacing=1))
        styled(self, "top_strip").setLayout(row(*pairs, STRETCH, spacing=14, margins=(14, 2, 8, 3)))
        game.changed.connect(self._show)
        self._show(())

    def _open(self, name: str) -> None:
        if name in ("treasury", "unrest"):
            set_values(self.game, self, ["treasury" if name == "treasury" else "unrest"])
        else:
            amount = (
                size_by_terrain(self.game.state, self.game.kingdom) if name == "size" else self._amounts[name]
            )
            show_breakdown(self.game, self._buttons[name], amount)

    def _show(self, changes: Sequence[Change]) -> None:
        state, realm = self.game.state, self.game.kingdom
        self.setHidden(not realm)
        if not realm or (changes and all(change.kind in SCENERY for change in changes)):
            return
        kingdom = state.get(Kingdom, realm)
        self._amounts = {amount.target: amount for amount in headline(state, realm)}
        values = {name: amount.value for name, amount in self._amounts.items()}
        values |= {"treasury": kingdom.treasury, "unrest": kingdom.unrest, "size": size(state, realm)}
        alarming = {"treasury": kingdom.treasury < 0, "unrest": must_lose_hex(state, realm)}
        for name, widget in self._buttons.items():
            text = signed(values[name]) if name in STATS else say(values[name])
            widget.setText(f"{text} !" if alarming.get(name) else text)
            role = "flat number medium bad" if alarming.get(name) else "flat number medium"
            if widget.property("role") != role:
                styled(widget, role).style().polish(widget)
