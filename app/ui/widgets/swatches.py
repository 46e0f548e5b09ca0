"""A terrain as a small hex, for buttons and lists."""

from PySide6.QtGui import QIcon, QPixmap

from app.render.art import BLANK, Picture, pen, pictures_of, sprite
from app.render.geometry import Geometry
from app.ui.widgets import theme
from app.ui.widgets.painting import smooth_painter
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.records import Terrain

RADIUS = 40


def hex_icon(colour: str, picture: Picture, grid: Grid) -> QIcon:
    image = sprite(colour, picture, RADIUS, grid.pointy).copy()
    with smooth_painter(image) as painter:
        painter.setPen(pen(theme.faded("muted", 170), 2.5))
        painter.drawPolygon(Geometry(grid).outline(complex(image.width(), image.height()) / 2, RADIUS))
    return QIcon(QPixmap.fromImage(image))


def terrain_icon(state: State, terrain: Terrain | None) -> QIcon:
    colour, picture = (terrain.colour, pictures_of(state, terrain.code)[0]) if terrain else (BLANK, "")
    return hex_icon(colour, picture, state.get(Grid))
