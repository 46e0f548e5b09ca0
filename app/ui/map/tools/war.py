"""The tools that place and move armies, and draw provinces."""

from collections.abc import Callable, Iterable

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.map.canvas.overlay import Highlight
from app.ui.map.tools.paint import Brush
from app.ui.map.tools.tool import Spot, Tool
from rules.campaign.dealings import PlaceBanner
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.court.records import Crown
from rules.morale.law import DrawProvince, land_of
from rules.morale.records import Province
from rules.war.marching import March, MoveBanner, banner_name, route
from rules.war.records import Banner, figures


class Marching(Tool):
    id, icon, key = "march", "run-fast", "M"
    system, layer = "war", "armies"
    _held: Banner | None = None
    _goal: Hex | None = None
    _march: March | None = None

    @classmethod
    def usable(cls, game: Game) -> bool:
        return super().usable(game) and bool(game.state.all(Banner))

    def _at(self, hex: Hex) -> Banner | None:
        """Of several in one hex, that of the realm in view."""
        here = (banner for banner in self.game.state.all(Banner) if banner.hex == hex)
        return min(here, key=lambda banner: banner.realm != self.game.realm, default=None)

    def press(self, spot: Spot) -> None:
        self.cancel()
        self._held = self._at(spot.hex)

    def drag(self, spot: Spot) -> None:
        if self._held and spot.hex != self._goal and self.on_map(spot.hex):
            self._goal, self._march = spot.hex, route(self.game.state, self._held, spot.hex)

    def release(self) -> None:
        held, goal = self._held, self._goal
        self.cancel()
        if held and goal and goal != held.hex:
            self.game.do(MoveBanner(held.id, goal))

    def cancel(self) -> bool:
        was_held, self._held, self._goal, self._march = self._held is not None, None, None, None
        return was_held

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        if self._march:
            return [
                Highlight(hex, "legal", str(step) if step else "")
                for step, hex in enumerate(self._march.path)
            ]
        return super().highlights(hover, visible)

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        if self._march:
            return tr("map.march", n=self._march.hexes, miles=self._march.miles), False
        if self._held and self._goal:
            return tr(
                f"refusal.no_march_{self._held.arm}", most=figures(self.game.state).farthest_march
            ), True
        banner = self._at(hover.hex)
        return (say(banner_name(self.game.state, banner)), False) if banner else None


class Placing(Tool):
    """The war table says which force."""

    id, icon = "banner", "map-marker-plus-outline"

    @classmethod
    def usable(cls, game: Game) -> bool:
        return super().usable(game) and game.state.find(Crown, game.place("banner_realm")) is not None

    def press(self, spot: Spot) -> None:
        game = self.game
        if self.on_map(spot.hex):
            at_sea = game.view.places.get("banner_arm") == "navy"
            placed = PlaceBanner(game.place("banner_realm"), "navy" if at_sea else "army", spot.hex)
            game.do(placed, then=lambda: game.go("map", tool=Marching.id))


class ProvinceBrush(Brush):
    """The Moral Law tab says which province."""

    id, icon = "province", "brush"
    removes = True

    @classmethod
    def usable(cls, game: Game) -> bool:
        return super().usable(game) and game.state.find(Province, game.place("province")) is not None

    def action(self, targets: tuple[Hex, ...]) -> Action:
        return DrawProvince(self.game.place("province"), targets, self.adding)

    def highlights(self, hover: Spot | None, visible: Callable[[Hex], bool]) -> Iterable[Highlight]:
        state = self.shown()
        land = land_of(state, state.get(Province, self.game.place("province")))
        return [
            *(Highlight(hex, "network") for hex in filter(visible, land)),
            *super().highlights(hover, visible),
        ]
