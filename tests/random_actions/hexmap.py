from rules.hexmap.edits import FillTerrain, ShowNumbers

WEIGHTS = {FillTerrain: 0.4, ShowNumbers: 0.3}
