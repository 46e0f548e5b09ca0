"""Every kind of record that a campaign may hold. The names are part of the file format."""

from rules.campaign.systems import GAME_SYSTEMS
from rules.hexmap.layers import Chunk

DECLARED = {kind.record: kind for system in GAME_SYSTEMS for kind in system.kinds}
KINDS = {record.kind: record for record in DECLARED}
RULE_KINDS = tuple(system.rules for system in GAME_SYSTEMS)
REQUIRED_KINDS = tuple(record for record, kind in DECLARED.items() if kind.required)
LAYERS = tuple(record for record in DECLARED if issubclass(record, Chunk))
