"""One export that has been asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from app.render.style import MapStyle
from app.storage.campaign_file import CampaignFile
from rules.core.state import Campaign

if TYPE_CHECKING:
    from PySide6.QtCore import QRectF

Progress = Callable[[int, int], None]  # how much is done, of how much; it raises to cancel


class Paper(NamedTuple):
    size: str = "A4"
    across: int = 1  # sheets; more than one makes a poster


class Job(NamedTuple):
    state: Campaign  # for the players, their view of it
    path: Path
    players: bool
    width: int | None  # of a picture, in pixels
    progress: Progress
    file: CampaignFile
    paper: Paper = Paper()
    area: "QRectF | None" = None  # the part of the map, in hex radii; None is all of it
    hidden: frozenset[str] = MapStyle().hidden  # the map's layers that are left out
