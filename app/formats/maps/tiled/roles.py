"""A first guess at what each tile of a layer is, from its words and from what lies under it."""

from typing import NamedTuple

import numpy as np

from app.formats.maps.source import Ground, SourceMap
from app.formats.maps.vocabulary import colour_of, guess, icon_of, is_name, line_of, means, only_terrain
from rules.hexmap.layers import Cells

MOST_MARKED = 2000  # hexes; a tile that is used more often is no place, whatever its name
MOST_STRANGE = 50  # the same for a name that we do not know
_OF_THE_LAND = ("tree", "peak", "farm")


class Lie(NamedTuple):
    """How the hexes of one tile lie."""

    hexes: int
    over: bool  # mostly on other tiles
    burying: bool  # and as a terrain it would hide land that is worth keeping


def lies(source: SourceMap, land: Cells, indices: Cells, painted: Cells) -> list[Lie]:
    """For each of a layer's tiles by its index. `land` is the terrain of the layers below."""
    counts = np.bincount(indices.ravel())
    beneath = np.bincount(land.ravel(), minlength=len(source.grounds) + 1)[1:]
    if not beneath.any():
        return [Lie(count, False, False) for count in counts.tolist()]
    # A backdrop of one tile, or the sea, is there to be painted over. So is unknown land under a full layer.
    varied, sparse = np.count_nonzero(beneath) > 1, 2 * np.count_nonzero(painted) < beneath.sum()
    kinds = (guess(ground) if count else "" for ground, count in zip(source.grounds, beneath, strict=True))
    worth = np.array([False, *(varied and (kind != "water" if kind else sparse) for kind in kinds)])
    over, burying = (np.bincount(indices[each], minlength=len(counts)) for each in (land > 0, worth[land]))
    return list(map(Lie, counts.tolist(), (2 * over > counts).tolist(), (2 * burying > counts).tolist()))


def in_role(ground: Ground, layer: str, lie: Lie) -> Ground:
    """The tile's own name counts first, and then its layer's."""
    if ground.ours:
        return ground
    name, terrain = next(iter(ground.hints), ""), guess(ground)
    icon = icon_of(name)
    if icon and not (terrain and icon in _OF_THE_LAND) and lie.hexes <= MOST_MARKED:
        return ground._replace(role="marker", icon=icon)
    if line := line_of(name) or (line_of(layer) if lie.over and terrain in ("", "water") else None):
        return ground._replace(role=line)
    if terrain:
        return ground
    if like := only_terrain(layer) or ground.like:
        return ground._replace(like=like)
    if not lie.over or colour_of(name):
        return ground
    if means("scenery", name) or means("scenery", layer):
        return ground._replace(role="scenery")
    icon = icon_of(layer)
    if lie.hexes <= (MOST_MARKED if icon else MOST_STRANGE * is_name(name)):
        return ground._replace(role="marker", icon=None if is_name(name) else icon)
    return ground._replace(role="scenery") if lie.burying else ground
