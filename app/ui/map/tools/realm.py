"""The tools with which a kingdom acts on the map. Legal hexes light up; any other says why not."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.text.words import reason, say, tr
from app.ui.game import Game
from app.ui.map.canvas.camera import Camera
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.first_claim import settlement, settles_widely
from app.ui.map.forms.hexes import found_city
from app.ui.map.tools.tool import Select, Spot, Tool, improvement_in_hand
from app.ui.parts.offers import price_of
from app.ui.parts.rolls import needs
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.hexmap.records import hexes_of
from rules.kingdom.cities import FoundCity
from rules.kingdom.plans.editing import TakeFromPlan
from rules.kingdom.settling import needs_a_home
from rules.kingdom.territory import ClaimHex, claim_candidates
from rules.kingdom.works import BuildImprovement


class RealmTool(Tool):
    system, once = "kingdom", True  # a second purchase of the same thing would only be refused

    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(game, parent)
        self._lit: dict[Hex, Highlight | None] = {}
        self._served: Hex | None = None  # until the pointer leaves it, it is not told "not again"

    def action(self, hex: Hex) -> Action:
        raise NotImplementedError

    def candidates(self) -> Sequence[Hex]:
        return hexes_of(self.game.state, self.game.kingdom)

    def _is_planned(self, action: Action) -> bool:
        """For an action that is not refused."""
        return isinstance(self.game.meant(action), TakeFromPlan)

    def light(self, hex: Hex) -> Highlight | None:
        action = self.action(hex)
        if self.game.why_not(action) or self._is_planned(action):
            return None
        price = price_of(self.game, action)
        return Highlight(hex, "legal", tr("unit.bp", n=price.value) if price else "")

    def forget(self) -> None:
        self._lit.clear()

    def press(self, spot: Spot) -> None:
        if self.on_map(spot.hex):
            self.game.do(self.action(spot.hex), then=partial(self._serve, spot.hex))

    def _serve(self, hex: Hex) -> None:
        self._served = hex

    def point(self, spot: Spot) -> None:
        if spot.hex != self._served:
            self._served = None

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        for hex in filter(visible, self.candidates()):
            if hex not in self._lit:
                self._lit[hex] = self.light(hex)
            if lit := self._lit[hex]:
                yield lit
        yield from super().highlights(hover, visible)

    def advice(self) -> str:
        return super().advice() if any(self._lit.values()) else tr("tool_hint.none_lit")

    def outlook(self, hex: Hex) -> str:
        """What a click on a legal hex would do."""
        action = self.action(hex)
        price = price_of(self.game, action)
        lines = [say(action.title(self.game.state)) + (f": {tr('unit.bp', n=price.value)}" if price else "")]
        if price and len(price.parts) > 1:
            lines += [tr("map.price_line", what=part.label, value=part.value) for part in price.parts]
        if roll := self.game.first_roll(action):
            lines.append(f"{say(roll.purpose)}: {needs(roll)}")
        return "\n".join(lines)

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        if not self.on_map(hover.hex) or hover.hex == self._served:
            return None
        objection = self.game.why_not(self.action(hover.hex))
        if not objection and self._is_planned(self.action(hover.hex)):
            return tr("plan.click_takes"), False
        return (reason(objection), True) if objection else (self.outlook(hover.hex), False)


class Claim(RealmTool):
    id, icon, key = "claim", "flag-variant", "C"
    _settling: bool | None = None

    def settling(self) -> bool:
        if self._settling is None:
            self._settling = needs_a_home(self.game.state, self.game.kingdom)
        return self._settling

    def forget(self) -> None:
        super().forget()
        self._settling = None

    def shows_survey(self) -> bool:
        return not self.settling()

    def action(self, hex: Hex) -> Action:
        return settlement(self.game, hex) if self.settling() else ClaimHex(self.game.kingdom, hex)

    def press(self, spot: Spot) -> None:
        if self.settling() and self.on_map(spot.hex):
            self.game.do(self.action(spot.hex), then=self._go_home)
        else:
            super().press(spot)

    def _go_home(self) -> None:
        Camera(self.game, self.parent).fit_realm()
        self.game.go("map", tool=Select.id)

    def advice(self) -> str:
        if self.settling():
            return tr("tool_hint.settle" if settles_widely(self.game) else "settle.hint_alone")
        return super().advice()

    def candidates(self) -> Sequence[Hex]:
        return claim_candidates(self.game.state, self.game.kingdom)


class Improve(RealmTool):
    id, icon, picks_improvement = "improvement", "hammer", True

    def action(self, hex: Hex) -> Action:
        row = improvement_in_hand(self.game) if self.picks_improvement else self.id
        return BuildImprovement(self.game.kingdom, hex, improvement=row)


class Road(Improve):
    id, icon, key, picks_improvement = "road", "road", "R", False


class Farm(Improve):
    id, icon, key, picks_improvement = "farm", "barley", "F", False


class CitySite(RealmTool):
    id, icon, key = "city", "castle", "Y"

    def action(self, hex: Hex) -> Action:
        return FoundCity(self.game.kingdom, hex, tr("tool.city"))

    def press(self, spot: Spot) -> None:
        objection = self.game.why_not(self.action(spot.hex))
        if objection and not objection.rule:
            super().press(spot)
        else:
            found_city(self.game, self.parent, self.game.kingdom, spot.hex)
