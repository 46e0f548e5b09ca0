"""Lifting and lowering the players' fog."""

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Message, msg
from rules.hexmap.edits import log_stroke
from rules.hexmap.fog import Fog
from rules.hexmap.grid import require_on_map
from rules.hexmap.layers import cell, window, write, write_mask
from rules.hexmap.records import MARK_BITS, SEEN, SurveyLayer
from rules.hexmap.regions import Region, require_some

_BITS = {Fog.UNKNOWN: 0, Fog.SEEN: SEEN, Fog.EXPLORED: SEEN | MARK_BITS["explored"]}


def fog_name(grade: Fog) -> Message:
    return msg(f"fog_grade.{grade.name.lower()}")


def _kept(grade: Fog, lowering: bool) -> int:
    """The bits that stay. Seeing a hex from afar makes nobody forget having explored it."""
    return 0xFF if grade == Fog.SEEN and not lowering else 0xFF ^ _BITS[Fog.EXPLORED]


class PaintFog(Action, frozen=True):
    hexes: tuple[Hex, ...]
    grade: Fog
    lowering: bool = False  # "seen" also applies to explored hexes

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        kept, bits = _kept(self.grade, self.lowering), _BITS[self.grade]
        write(draft, SurveyLayer, {hex: cell(draft, SurveyLayer, hex) & kept | bits for hex in self.hexes})
        log_stroke(draft, self.hexes, "journal.fog", grade=fog_name(self.grade))


class FogRegion(Action, frozen=True):
    region: Region
    grade: Fog

    def apply(self, draft: Draft) -> None:
        region = require_some(draft, self.region)
        marks = window(draft, SurveyLayer, region.low, region.high) & _kept(self.grade, lowering=False)
        write_mask(draft, SurveyLayer, region.low, region.mask, marks | _BITS[self.grade])
        draft.log(0, msg("journal.fog", n=region.size, grade=fog_name(self.grade)))
