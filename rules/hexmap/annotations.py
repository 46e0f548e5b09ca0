"""What a GM puts on the map for its readers. No rule looks at any of it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules.core.audiences import Showable, Told
from rules.core.hexes import Hex
from rules.core.records import Colour, Numbered, Record
from rules.core.state import State
from rules.hexmap.records import HexNote, TerrainCode
from rules.hexmap.sites import HexSite

Icon: TypeAlias = Literal[
    "village", "town", "castle", "tower", "ruins", "temple", "inn", "port", "bridge", "mine", "camp", "cave",
    "lair", "grave", "portal", "tree", "peak", "battle", "treasure", "danger", "question", "flag", "star",
    "dot", "lighthouse", "ship", "volcano", "gem", "mill", "farm", "spring", "monument",
]  # fmt: skip
INK = "#3b322a"
LABEL_SIZES = (20, 2000)
FARTHEST_NUDGE = 100
Nudge = Annotated[int, Meta(ge=-FARTHEST_NUDGE, le=FARTHEST_NUDGE)]  # hundredths of a hex's radius


class Marker(Showable, Numbered, frozen=True):
    kind = "marker"
    hex: Hex
    icon: Icon
    name: str = ""
    colour: Colour = INK
    public: bool = False
    told: Told = ()
    generated: bool = False  # a town that came with the world, and goes with it unless the GM has changed it


class Label(Showable, Numbered, frozen=True):
    """Free lettering, which grows and shrinks with the map."""

    kind = "label"
    hex: Hex
    text: str
    east: Nudge = 0  # of the hex's centre
    south: Nudge = 0
    size: Annotated[int, Meta(ge=LABEL_SIZES[0], le=LABEL_SIZES[1])] = 60  # height, in hundredths of a radius
    angle: Annotated[int, Meta(ge=-180, le=180)] = 0  # degrees clockwise
    colour: Colour = INK
    public: bool = False
    told: Told = ()
    generated: bool = False  # likewise, a region's name


class Rumour(Record, frozen=True):
    """What the players have heard of a hex. It shows above the fog."""

    kind = "rumour"
    hex: Hex
    text: str

    @property
    def key(self) -> Hex:
        return self.hex


class TerrainPicture(Record, frozen=True):
    """The GM's own picture for a terrain, as a small PNG."""

    kind = "terrain_picture"
    code: TerrainCode
    image: bytes

    @property
    def key(self) -> int:
        return self.code


Annotation: TypeAlias = HexNote | Marker | Label | Rumour | HexSite


def annotations(state: State) -> list[Annotation]:
    return [
        *state.all(HexNote),
        *state.all(Marker),
        *state.all(Label),
        *state.all(Rumour),
        *state.all(HexSite),
    ]
