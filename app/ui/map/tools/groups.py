"""Every map tool, in the groups of the toolbox."""

from app.ui.map.tools import loss as loss_tools
from app.ui.map.tools import paint, realm, war
from app.ui.map.tools import route as route_tool
from app.ui.map.tools import ways as way
from app.ui.map.tools.annotations import LabelTool, MarkerTool
from app.ui.map.tools.party import PartyTool
from app.ui.map.tools.region import RegionTool
from app.ui.map.tools.ruler import Ruler
from app.ui.map.tools.tool import Select, Tool
from app.ui.map.tools.towns import TownTool

GROUPS: dict[str, tuple[type[Tool], ...]] = {
    "pointers": (Select, RegionTool, Ruler, MarkerTool, LabelTool),
    "terrain": (paint.TerrainBrush, paint.StraightLine, paint.Fill, paint.Eyedropper, paint.Eraser),
    "ways": (way.River, way.EdgeRiver, way.Trail, way.OldRoad),
    "kingdom": (
        realm.Claim,
        realm.Road,
        route_tool.RoutePlanner,
        realm.Farm,
        realm.Improve,
        realm.CitySite,
        loss_tools.Abandon,
    ),
    "gm": (
        PartyTool,
        paint.FogBrush,
        paint.Explored,
        paint.Cleared,
        paint.Ownership,
        paint.FarmBrush,
        paint.ImprovementBrush,
        war.Marching,
    ),
}
_HANDED_OUT: tuple[type[Tool], ...] = (
    loss_tools.Lose,
    TownTool,
    war.Placing,
    war.ProvinceBrush,
)  # by other pages
TOOLS = {tool.id: tool for group in (*GROUPS.values(), _HANDED_OUT) for tool in group}
