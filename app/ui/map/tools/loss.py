"""The tools that give up a hex, and show first what that would cut off."""

from collections.abc import Callable, Iterable

from app.text.words import tr
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.tools.realm import RealmTool
from app.ui.map.tools.tool import Spot
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.messages import listing
from rules.core.state import State
from rules.hexmap.records import owner_of
from rules.kingdom.territory import AbandonHex, abandon_unrest, loss
from rules.kingdom.turn import LoseHex


def describe_loss(state: State, realm: int, hex: Hex) -> list[str]:
    destroyed, cut_off = loss(state, realm, hex)
    lines = [tr("loss.takes", things=listing(destroyed))] if destroyed else []
    return lines + ([tr("loss.cuts_off", n=len(cut_off))] if cut_off else []) or [tr("loss.harmless")]


class Lose(RealmTool):
    """K14. A hex whose loss would split the kingdom shows how many it would cut off."""

    id, icon = "lose", "fire"

    def action(self, hex: Hex) -> Action:
        return LoseHex(self.game.kingdom, hex)

    def light(self, hex: Hex) -> Highlight | None:
        if self.game.why_not(self.action(hex)):
            return None
        cut_off = loss(self.game.state, self.game.kingdom, hex).cut_off
        return (
            Highlight(hex, "later", tr("loss.cut_mark", n=len(cut_off)))
            if cut_off
            else Highlight(hex, "legal")
        )

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        yield from super().highlights(hover, visible)
        if hover and owner_of(self.game.state, hover.hex) == self.game.kingdom:
            yield from (
                Highlight(hex, "harm", "×")
                for hex in loss(self.game.state, self.game.kingdom, hover.hex).cut_off
            )

    def outlook(self, hex: Hex) -> str:
        return "\n".join(describe_loss(self.game.state, self.game.kingdom, hex))


class Abandon(Lose):
    id, icon, key = "abandon", "flag-off-outline", "A"

    def action(self, hex: Hex) -> Action:
        return AbandonHex(self.game.kingdom, hex)

    def outlook(self, hex: Hex) -> str:
        return f"{tr('loss.unrest', n=abandon_unrest(self.game.state, hex))}\n{super().outlook(hex)}"
