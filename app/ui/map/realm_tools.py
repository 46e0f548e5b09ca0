"""The tools with which a kingdom acts on the map. Legal hexes light up; any other says why not."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.game import Game
from app.ui.map.camera import Camera
from app.ui.map.forms import found_city
from app.ui.map.tool import Highlight, Select, Spot, Tool
from app.ui.widgets.rolls import needs
from app.ui.words import reason, say, tr
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.messages import listing
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.hexmap.records import hexes_of, owner_of
from rules.kingdom.cities import FoundCity
from rules.kingdom.holdings import road_networks
from rules.kingdom.settling import SettleHere, needs_a_home
from rules.kingdom.territory import AbandonHex, ClaimHex, abandon_unrest, claim_candidates, loss
from rules.kingdom.turn import LoseHex
from rules.kingdom.works import BuildFarm, BuildRoad, BuildRoute, cheapest_route


class RealmTool(Tool):
    system = "kingdom"

    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(game, parent)
        self._lit: dict[Hex, Highlight | None] = {}
        self._served: Hex | None = None  # until the pointer leaves it, it is not told "not again"

    def action(self, hex: Hex) -> Action:
        raise NotImplementedError

    def candidates(self) -> Sequence[Hex]:
        return hexes_of(self.game.state, self.game.kingdom)

    def light(self, hex: Hex) -> Highlight | None:
        action = self.action(hex)
        if self.game.why_not(action):
            return None
        price = None if self.game.setup else action.price(self.game.state)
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
        price = None if self.game.setup else action.price(self.game.state)
        lines = [say(action.name()) + (f": {tr('unit.bp', n=price.value)}" if price else "")]
        if price and len(price.parts) > 1:
            lines += [tr("map.price_line", what=part.label, value=part.value) for part in price.parts]
        if roll := self.game.first_roll(action):
            lines.append(f"{say(roll.purpose)}: {needs(roll)}")
        return "\n".join(lines)

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        if not self.on_map(hover.hex) or hover.hex == self._served:
            return None
        objection = self.game.why_not(self.action(hover.hex))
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
        return (SettleHere if self.settling() else ClaimHex)(self.game.kingdom, hex)

    def press(self, spot: Spot) -> None:
        if self.settling() and self.on_map(spot.hex):
            self.game.do(self.action(spot.hex), then=self._go_home)
        else:
            super().press(spot)

    def _go_home(self) -> None:
        Camera(self.game, self.parent).fit_realm()
        self.game.go("map", tool=Select.id)

    def advice(self) -> str:
        return tr("tool_hint.settle") if self.settling() else super().advice()

    def candidates(self) -> Sequence[Hex]:
        return claim_candidates(self.game.state, self.game.kingdom)


class Road(RealmTool):
    id, icon, key = "road", "road", "R"

    def action(self, hex: Hex) -> Action:
        return BuildRoad(self.game.kingdom, hex)


class Farm(RealmTool):
    id, icon, key = "farm", "barley", "F"

    def action(self, hex: Hex) -> Action:
        return BuildFarm(self.game.kingdom, hex)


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


class RoutePlanner(RealmTool):
    """Two clicks: where the road starts, and where it ends."""

    id, icon, key = "route", "map-marker-path", "U"
    _start: Hex | None = None
    _plan: tuple[Hex, list[Highlight]] | None = None

    def action(self, hex: Hex) -> BuildRoute:
        return BuildRoute(self.game.kingdom, self._start or hex, hex)

    def press(self, spot: Spot) -> None:
        if self._start and spot.hex != self._start:
            super().press(spot)
            self.cancel()
        elif not self.cancel() and owner_of(self.game.state, spot.hex) == self.game.kingdom:
            self._start = spot.hex

    def cancel(self) -> bool:
        had_start, self._start, self._plan = self._start is not None, None, None
        return had_start

    def forget(self) -> None:
        self._plan = None

    def _planned(self, start: Hex, end: Hex) -> list[Highlight]:
        state = self.game.state
        try:
            route = cheapest_route(state, self.game.kingdom, start, end)
        except ImpossibleError:
            return []
        now = self.action(end).reach(state, self.game.setup)
        return [
            Highlight(
                road.hex, "legal" if road.hex in now else "later", tr("unit.bp", n=road.price(state).value)
            )
            for road in route.roads
        ]

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        networks = road_networks(self.game.state, self.game.kingdom)
        for number, network in enumerate(networks, 1):
            text = f"#{number}" if len(networks) > 1 else ""
            yield from (Highlight(hex, "network", text) for hex in filter(visible, network))
        if self._start:
            yield Highlight(self._start, "cursor")
            if hover:
                if not self._plan or self._plan[0] != hover.hex:
                    self._plan = hover.hex, self._planned(self._start, hover.hex)
                yield from self._plan[1]
        yield from Tool.highlights(self, hover, visible)

    def advice(self) -> str:
        return tr("tool_hint.route_end" if self._start else "tool_hint.route")

    def outlook(self, hex: Hex) -> str:
        state, action = self.game.state, self.action(hex)
        price, now = action.price(state), len(action.reach(state, self.game.setup))
        return tr("map.route", n=len(price.parts), price=price.value, now=now)

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        if self._start is None:
            ours = owner_of(self.game.state, hover.hex) == self.game.kingdom
            return None if ours or not self.on_map(hover.hex) else (tr("refusal.not_ours", rule="K19"), True)
        text = super().remark(hover)
        if text and text[1] and self._planned(self._start, hover.hex):
            return f"{self.outlook(hover.hex)}\n{text[0]}", True
        return text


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
