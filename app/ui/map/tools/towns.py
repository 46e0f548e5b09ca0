"""The tool that puts down the towns of neighbours that are only borders, and free towns."""

from app.text.words import tr
from app.ui.map.forms.hexes import write_town
from app.ui.map.tools.tool import Spot, Tool
from rules.hexmap.records import owner_of
from rules.kingdom.holdings import has_sheet


class TownTool(Tool):
    id, icon = "town", "home-group-plus"

    def remark(self, hover: Spot) -> tuple[str, bool] | None:
        state = self.game.state
        return (tr("neighbour.has_sheet"), True) if has_sheet(state, owner_of(state, hover.hex)) else None

    def press(self, spot: Spot) -> None:
        if self.on_map(spot.hex) and not self.remark(spot):
            write_town(self.game, self.parent, spot.hex)
