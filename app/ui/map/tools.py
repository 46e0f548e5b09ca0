"""Every map tool, in the groups of the toolbox."""

from app.ui.map import paint_tools as paint
from app.ui.map import realm_tools as realm
from app.ui.map import war_tools as war
from app.ui.map.tool import Select, Tool

GROUPS: dict[str, tuple[type[Tool], ...]] = {
    "terrain": (Select, paint.TerrainBrush, paint.Fill, paint.Eyedropper, paint.Eraser),
    "ways": (paint.River, paint.EdgeRiver, paint.Trail, paint.OldRoad),
    "kingdom": (realm.Claim, realm.Road, realm.RoutePlanner, realm.Farm, realm.CitySite, realm.Abandon),
    "gm": (paint.Explored, paint.Cleared, paint.Ownership, paint.FarmBrush, war.Marching),
}
_HANDED_OUT: tuple[type[Tool], ...] = (realm.Lose, war.Placing, war.ProvinceBrush)  # by other pages
TOOLS = {tool.id: tool for group in (*GROUPS.values(), _HANDED_OUT) for tool in group}
