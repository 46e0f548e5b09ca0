"""Where the GM is looking."""

from dataclasses import dataclass, field

from app.render.style import MapStyle
from rules.kingdom.plans.records import Slot


@dataclass
class View:
    """It outlives the widgets, which are rebuilt for a new language or theme."""

    page: str = "map"
    places: dict[str, str | int] = field(default_factory=dict)  # each page's tab, and its open records
    camera: tuple[float, float, float] | None = None  # the centre in hex radii, and pixels a radius
    tool: str = "select"
    terrain: str = "plains"
    brush: int = 0  # its radius
    removing: bool = False
    secrets: bool = False
    hidden: frozenset[str] = MapStyle().hidden  # the map's layers that are switched off
    sift: tuple[str, str] | None = None  # the words and the sort of site whose hexes are lit
    plan: Slot | None = None  # the one that is open
    timeline: bool = False  # its slider is in sight
    kept_line: int = 0  # the abandoned line of which the foot of the window tells
