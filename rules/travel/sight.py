"""T9: the fog that a party lifts."""

from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.hexmap.grid import Grid
from rules.hexmap.layers import cell, write
from rules.hexmap.records import SEEN, SurveyLayer
from rules.travel.countries import country_at


def look_round(draft: Draft, hex: Hex) -> None:
    grid = draft.get(Grid)
    seen = (each for each in hex.within(country_at(draft, hex).sight) if each in grid)
    write(draft, SurveyLayer, {each: cell(draft, SurveyLayer, each) | SEEN for each in seen})
