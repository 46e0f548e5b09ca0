"""Removing a terrain, which the map and the kingdom's tables may both refer to."""

from rules.campaign.systems import GAME_SYSTEMS
from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.refusals import ImpossibleError, require_row
from rules.hexmap.annotations import TerrainPicture
from rules.hexmap.records import STANDARD_TERRAINS, MapRules
from rules.hexmap.terrains import hexes_painted


class RemoveTerrain(Action, frozen=True):
    terrain: str

    def apply(self, draft: Draft) -> None:
        terrains = draft.get(MapRules).terrains
        terrain = require_row(terrains, self.terrain)
        others = tuple(row for row in terrains if row != terrain)
        priced = (each for system in GAME_SYSTEMS for each in system.terrains_needed(draft))
        if terrain.id in (*STANDARD_TERRAINS, *priced, *(row.counts_as for row in others)) or not others:
            raise ImpossibleError("refusal.terrain_needed", name=terrain.name)
        if painted := hexes_painted(draft, terrain):
            raise ImpossibleError("refusal.terrain_in_use", name=terrain.name, n=painted)
        draft.update(MapRules, terrains=others)
        draft.remove(TerrainPicture(terrain.code, b""), 0, terrain.name)
