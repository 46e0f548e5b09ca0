"""How much the players know of each hex."""

from enum import IntEnum

import numpy as np

from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.layers import Cells, window
from rules.hexmap.records import MARK_BITS, SEEN, OwnerLayer, SurveyLayer


class Fog(IntEnum):
    UNKNOWN = 0
    SEEN = 1  # the land, its ways and its owner
    EXPLORED = 2  # and what is in it


def fog_window(state: State, low: Hex, high: Hex) -> Cells:
    """The grades, laid out like a layer's `window`. The players' own land is always explored."""
    marks = window(state, SurveyLayer, low, high)
    grades = (marks & SEEN > 0).astype(np.uint8)
    explored = marks & MARK_BITS["explored"] > 0
    if ours := [realm.id for realm in state.all(Realm) if not realm.npc]:
        explored |= np.isin(window(state, OwnerLayer, low, high), ours)
    grades[explored] = Fog.EXPLORED
    return grades


def fog_at(state: State, hex: Hex) -> Fog:
    return Fog(int(fog_window(state, hex, hex)[0, 0]))
