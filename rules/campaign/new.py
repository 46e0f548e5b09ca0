"""A new campaign."""

from collections.abc import Iterable

from rules.campaign.systems import GAME_SYSTEMS
from rules.core.calendar import Calendar, months_of_year
from rules.core.dates import LAST_YEAR
from rules.core.draft import Draft
from rules.core.records import Record
from rules.core.refusals import require_between
from rules.core.state import Campaign
from rules.core.systems import System, systems_of
from rules.hexmap.edits import FillTerrain
from rules.hexmap.grid import LARGEST_SIDE, Grid


def new_campaign(
    rule_set: Iterable[Record],
    grid: Grid,
    ground: str = "",
    systems: tuple[System, ...] = ("kingdom",),
    year: int = 1,
) -> Campaign:
    """It keeps its own copy of the rule set. `ground` is the terrain that covers the map at first."""
    for side in (grid.width, grid.height):
        require_between(side, 1, LARGEST_SIDE)
    first = (record for system in GAME_SYSTEMS for record in system.first_records)
    campaign = Campaign.of([*rule_set, systems_of(systems), grid, *first])
    draft = Draft(campaign)
    draft.update(Calendar, month=months_of_year(draft, require_between(year, 1, LAST_YEAR))[0])
    if ground:
        FillTerrain(grid.hex_at(0, 0), ground).apply(draft)
    return campaign.after(draft.changes())
