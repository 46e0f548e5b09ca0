"""The part of the map that is worth showing to the players."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF

from app.render.geometry import Geometry, point
from rules.core.hexes import Hex
from rules.core.state import State
from rules.hexmap.annotations import Rumour
from rules.hexmap.grid import Grid
from rules.hexmap.layers import CHUNK
from rules.hexmap.records import SurveyLayer

WIDEST_IN_PLAY = 50  # radii


def known_area(view: State) -> QRectF | None:
    """Round all that a `players_view` has seen or heard of, in radii. None if that is nothing, or vast."""
    geometry, chunks = Geometry(view.get(Grid)), view.all(SurveyLayer)
    if len(chunks) > 64:
        return None
    places = [geometry.centre(rumour.hex) for rumour in view.all(Rumour)]
    for chunk in chunks:
        rs, qs = chunk.array().nonzero()
        centres = geometry.centres(qs + chunk.q * CHUNK, rs + chunk.r * CHUNK)
        places += [complex(pick(centres.real), pick(centres.imag)) for pick in (np.min, np.max)]
    if not places:
        return None
    return QPolygonF(list(map(point, places))).boundingRect().adjusted(-4, -3, 4, 3) & geometry.bounds()


def area_in_play(view: State, party: Hex | None) -> QRectF | None:
    """All that is known, or if a party would be lost in that, the country round the party."""
    known = known_area(view)
    if party is None or (known and max(known.width(), known.height()) <= WIDEST_IN_PLAY):
        return known
    centre = point(Geometry(view.get(Grid)).centre(party))
    return QRectF(centre, centre).adjusted(-16, -12, 16, 12)
