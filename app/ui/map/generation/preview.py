"""A picture of the map to be."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.render.geometry import Geometry
from app.render.picture import render_map
from app.text.words import tr
from rules.campaign.kinds import REQUIRED_KINDS
from rules.core.state import Campaign
from rules.hexmap.generation.action import with_world
from rules.hexmap.generation.recipe import Recipe
from rules.hexmap.grid import Grid

MOST_HEXES = 30_000  # a larger map is sketched on this many


class Preview(QWidget):
    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.setMinimumSize(width, height)
        self.setAccessibleName(tr("world.preview"))
        self.picture = QImage()
        self._timer = QTimer(self, singleShot=True, interval=40)  # a dragged slider asks many times
        self._timer.timeout.connect(self._draw)

    def display(self, campaign: Campaign, grid: Grid, recipe: Recipe | None) -> None:
        """The world that the recipe gives on the grid, or with no recipe the campaign's own map."""
        self._asked = campaign, grid, recipe
        self._timer.start()

    def _draw(self) -> None:
        campaign, whole, recipe = self._asked
        if recipe:
            share = min(math.sqrt(MOST_HEXES / (whole.width * whole.height)), 1)
            size = (math.ceil(side * share) for side in (whole.width, whole.height))
            grid = Grid(next(size), next(size), whole.pointy, whole.odd, numbered=False)
            if share < 1:  # a sketch's towns and regions would not be the map's
                recipe = replace(recipe, regions=False, towns=False)
            kept = (campaign.get(kind) for kind in REQUIRED_KINDS if kind is not Grid)
            campaign = with_world(Campaign.of([grid, *kept]), recipe, whole=whole)
        bounds = Geometry(campaign.get(Grid)).bounds()
        width = min(self.width(), self.height() * bounds.width() / bounds.height())
        self.picture = render_map(campaign, max(round(2 * width * self.devicePixelRatioF()), 1))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        place = QRectF(self.picture.rect())
        place.setSize(place.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.picture)
