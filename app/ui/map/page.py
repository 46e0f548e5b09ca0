"""The map with its toolbox."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLayout, QToolButton, QWidget

from app.ui import theme
from app.ui.game import Game
from app.ui.map.art import BLANK, pen, sprite, variants
from app.ui.map.paint_tools import TerrainBrush
from app.ui.map.tool import Tool
from app.ui.map.tools import GROUPS, TOOLS
from app.ui.map.view import WHEEL_STEP, MapView
from app.ui.widgets.basics import (
    STRETCH,
    button,
    checkbox,
    column,
    frame,
    icon_button,
    label,
    row,
    styled,
    tip,
)
from app.ui.widgets.live import scrolling
from app.ui.words import say, tr
from rules.core.systems import plays
from rules.hexmap.grid import Grid
from rules.hexmap.records import MapRules, Terrain, terrain_name

BRUSHES = (0, 1, 2, 4)  # radii
NAMED = ("kingdom", "gm")  # the groups whose tools a picture alone would not explain


def _grid(buttons: Sequence[QAbstractButton], across: int, size: int) -> QLayout:
    layout = QGridLayout()
    layout.setSpacing(0)
    for index, widget in enumerate(buttons):
        widget.setCheckable(True)
        widget.setIconSize(QSize(size, size))
        layout.addWidget(widget, *divmod(index, across))
    layout.setColumnStretch(across if across > 1 else 0, 1)
    return layout


class MapPage(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.map = MapView(game)
        self._tools = {
            tool.id: self._tool_button(tool, name in NAMED)
            for name, group in GROUPS.items()
            for tool in group
        }
        terrains = (*game.state.get(MapRules).terrains, None)
        self._terrains = {terrain.id if terrain else "": self._swatch(terrain) for terrain in terrains}
        self._brushes = {radius: self._brush_button(radius) for radius in BRUSHES}
        self._removing = checkbox(tr("map.remove"), game.view.removing, self._set_removing, "removing")
        self._captions = {name: label(tr(f"tool_group.{name}"), "caption") for name in GROUPS}
        box = column(spacing=1, margins=(6, 6, 3, 2))
        for name, group in GROUPS.items():
            box.addWidget(self._captions[name])
            box.addLayout(
                _grid([self._tools[tool.id] for tool in group], *((1, 17) if name in NAMED else (5, 21)))
            )
            if name == "terrain":
                box.addLayout(_grid(list(self._terrains.values()), 5, 30))
                sizes = _grid(list(self._brushes.values()), 4, 18)
                box.addLayout(row(label(tr("tool.brush"), "muted small"), sizes, spacing=4))
            box.addSpacing(4)
        box.addWidget(self._removing)
        box.addStretch()
        toolbox = scrolling(frame(box))
        toolbox.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        toolbox.setFixedWidth(190)
        camera = self.map.camera
        zooming = column(
            icon_button("plus", tr("command.zoom_in"), partial(camera.zoom, WHEEL_STEP**2), "zoom_in"),
            icon_button("minus", tr("command.zoom_out"), partial(camera.zoom, WHEEL_STEP**-2), "zoom_out"),
            icon_button("fit-to-screen-outline", tr("command.fit"), camera.fit, "fit"),
            icon_button("crown-outline", tr("command.fit_realm"), camera.fit_realm, "fit_realm"),
            spacing=0,
            margins=2,
        )
        self.map.setLayout(row(STRETCH, column(STRETCH, frame(zooming, "card")), margins=8))
        self.setLayout(row(toolbox, (self.map, 1), spacing=0))
        self.setFocusProxy(self.map)
        game.moved.connect(self._show_choices)
        game.changed.connect(self._show_choices)
        self._show_choices()

    def _tool_button(self, tool: type[Tool], named: bool) -> QAbstractButton:
        title = tr(f"tool.{tool.id}") + (f" ({tool.key})" if tool.key else "")
        choose, name = partial(self._choose, tool.id), f"tool_{tool.id}"
        if named:
            return tip(
                button(tr(f"tool_name.{tool.id}"), choose, tool.icon, "flat left tight tool", name), title
            )
        return icon_button(theme.icon(tool.icon), title, choose, name)

    def _swatch(self, terrain: Terrain | None) -> QToolButton:
        ground, name = (terrain.colour, terrain.id) if terrain else (BLANK, "")
        pointy = self.game.state.get(Grid).pointy
        picture = sprite(ground, variants(name)[0], 40, pointy).copy()
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.faded("muted", 170), 2.5))
            middle = complex(picture.width(), picture.height()) / 2
            painter.drawPolygon(self.map.camera.geometry.outline(middle, 40))

        def choose() -> None:
            self.game.view.terrain = name
            self._choose(self.game.view.tool if TOOLS[self.game.view.tool].uses_terrain else TerrainBrush.id)

        icon = QIcon(QPixmap.fromImage(picture))
        return styled(icon_button(icon, say(terrain_name(terrain)), choose, f"terrain_{name}"), "flat swatch")

    def _brush_button(self, radius: int) -> QToolButton:
        def choose() -> None:
            self.game.view.brush = radius
            self._choose(self.game.view.tool if TOOLS[self.game.view.tool].uses_brush else TerrainBrush.id)

        across = 2 * radius + 1
        icon = theme.icon(f"numeric-{across}-circle-outline")
        return icon_button(icon, tr("map.brush_size", n=across), choose, f"brush_{radius}")

    def _set_removing(self, removing: bool) -> None:
        self.game.view.removing = removing

    def _choose(self, tool: str) -> None:
        self.game.go("map", tool=tool)
        self.map.setFocus()

    def _show_choices(self) -> None:
        view = self.game.view
        tool = TOOLS[view.tool]
        for name, widget in self._tools.items():
            widget.setChecked(name == view.tool)
            widget.setEnabled(TOOLS[name].usable(self.game))
            widget.setHidden(not plays(self.game.state, TOOLS[name].system))
        self._captions["kingdom"].setHidden(not plays(self.game.state, "kingdom"))
        for name, widget in self._terrains.items():
            widget.setChecked(tool.uses_terrain and name == view.terrain)
        for radius, widget in self._brushes.items():
            widget.setChecked(tool.uses_brush and radius == view.brush)
        self._removing.setEnabled(tool.removes)
