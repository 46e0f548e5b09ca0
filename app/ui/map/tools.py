"""Every map tool, in the groups of the toolbox."""

from app.ui.map import paint_tools as paint
from app.ui.map import realm_tools as realm
from app.ui.map.tool import Select, Tool

GROUPS: dict[str, tuple[type[Tool], ...]] = {
    "terrain": (Select, paint.TerrainBrush, paint.Fill, paint.Eyedropper, paint.Eraser),
    "ways": (paint.River, paint.EdgeRiver, paint.Trail, paint.OldRoad),
    "kingdom": (realm.Claim, realm.Road, realm.RoutePlanner, realm.Farm, realm.CitySite, realm.Abandon),
    "gm": (paint.Explored, paint.Cleared, paint.Ownership, paint.FarmBrush),
}
TOOLS = {tool.id: tool for group in GROUPS.values() for tool in group} | {realm.Lose.id: realm.Lose}
