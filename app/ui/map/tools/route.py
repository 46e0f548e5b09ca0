"""The tool that builds the cheapest road between two hexes."""

from collections.abc import Callable, Iterable

from app.text.words import tr
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.tools.realm import RealmTool
from app.ui.map.tools.tool import Spot, Tool
from rules.core.hexes import Hex
from rules.core.refusals import ImpossibleError
from rules.hexmap.records import owner_of
from rules.kingdom.holdings import road_networks
from rules.kingdom.works import BuildRoute, cheapest_route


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
