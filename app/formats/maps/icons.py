"""A picture that is placed on a foreign map: a marker, a piece of a river or road, or scenery."""

from collections.abc import Sequence

from app.formats.maps.source import SourceMap
from app.formats.maps.vocabulary import icon_of, is_name, line_of, means, terrain_of
from app.formats.maps.ways import lay_piece
from rules.core.hexes import Hex
from rules.hexmap.annotations import INK


def _is_scenery(kind: str) -> bool:
    return not means("place", kind) and (means("scenery", kind) or bool(terrain_of(kind)))


def place_icon(
    source: SourceMap,
    hex: Hex,
    kinds: Sequence[str],
    name: str,
    public: bool,
    colour: str = INK,
    group: str = "",
) -> None:
    """`kinds` are the texts that may say what it is, the best first, and `group` is its layer or its set.

    A kind for which we have no sign becomes the marker's name, or else goes into the hex's note.
    """
    name, kinds = name.strip(), [kind for kind in kinds if is_name(kind)]
    icon, kind = icon_of(*kinds), next(iter(kinds), "")
    if not name and icon in (None, "tree"):
        if line := line_of(*kinds):
            lay_piece(source, line, hex, public)
            return
        if _is_scenery(kind) or means("scenery", group):
            source.left_out.add("scenery", kind)
            return
    if kind and not icon:
        source.note(hex, kind if name and hex in source.grid else "")
        name = name or kind
    source.mark(hex, icon or icon_of(name, group) or "dot", name, public, colour)
