"""The card at the foot of the map with the settings of the tool in hand."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QFrame, QSlider

from app.text.words import say, tr
from app.ui.map.tools.groups import TOOLS
from app.ui.map.tools.paint import FOG_ICONS, FogBrush, fog_in_hand
from app.ui.map.tools.region import RegionTool
from app.ui.map.tools.tool import improvement_in_hand
from app.ui.map.view import MapView
from app.ui.parts.options import named_options
from app.ui.widgets.basics import STRETCH, button, checkbox, column, frame, icon_button, label, row, styled
from app.ui.widgets.fields import Picker, picker
from rules.hexmap.fog import Fog
from rules.hexmap.revealing import fog_name
from rules.hexmap.tracing import OPACITIES, TracePicture, Tracing
from rules.kingdom.improvements import further_improvements

BRUSHES = (0, 1, 2, 4)  # radii


class ToolOptions(QFrame):
    def __init__(self, view: MapView) -> None:
        super().__init__()
        self._view, self._game = view, view.game
        game = view.game
        self._brushes = {radius: self._brush_button(radius) for radius in BRUSHES}
        self._grades = {grade: self._grade_button(grade) for grade in Fog}
        for widget in (*self._brushes.values(), *self._grades.values()):
            widget.setCheckable(True)
        self._removing = checkbox(tr("map.remove"), game.view.removing, self._set_removing, "removing")
        self._improvement: Picker[str] = picker((), on_pick=self._take_improvement, name="improvement")
        self._opacity = styled(QSlider(Qt.Orientation.Horizontal), name="opacity")
        self._opacity.setAccessibleName(tr("tracing.opacity"))
        self._opacity.setRange(*OPACITIES)
        self._opacity.setSingleStep(5)
        self._opacity.setMinimumWidth(110)
        self._opacity.setTracking(False)
        self._opacity.sliderMoved.connect(view.try_opacity)
        self._opacity.sliderReleased.connect(partial(view.try_opacity, 0))
        self._opacity.valueChanged.connect(self._set_opacity)
        edits = [offer.icon_button(game) for offer in view.selection.offers()]
        for widget in (*edits, *self._brushes.values()):
            widget.setIconSize(QSize(18, 18))
        self._sizes = frame(
            row(label(tr("tool.brush"), "muted small"), 4, *self._brushes.values(), spacing=0)
        )
        self._fog = frame(row(*self._grades.values(), spacing=2))
        self._editing = frame(row(*edits, spacing=0))
        self._tracing = frame(row(label(tr("tracing.opacity"), "muted small"), self._opacity))
        brush = row(self._improvement, self._sizes, self._removing, STRETCH, spacing=10)
        self.setLayout(
            column(self._tracing, self._fog, self._editing, brush, spacing=2, margins=(8, 3, 8, 3))
        )
        styled(self, "card", "tool_options")
        game.moved.connect(self.show_choices)
        game.changed.connect(self.show_choices)

    def _chosen(self) -> None:
        self._game.go("map")
        self._view.setFocus()

    def _brush_button(self, radius: int) -> QAbstractButton:
        def choose() -> None:
            self._game.view.brush = radius
            self._chosen()

        across = 2 * radius + 1
        return icon_button(
            f"numeric-{across}-circle-outline", tr("map.brush_size", n=across), choose, f"brush_{radius}"
        )

    def _grade_button(self, grade: Fog) -> QAbstractButton:
        def choose() -> None:
            self._game.view.places["fog"] = grade
            self._chosen()

        return button(
            say(fog_name(grade)), choose, FOG_ICONS[grade], "flat tight", f"grade_{grade.name.lower()}"
        )

    def _take_improvement(self, row_id: str) -> None:
        self._game.view.places["improvement"] = row_id
        self._view.tool.forget()
        self._chosen()

    def _set_removing(self, removing: bool) -> None:
        self._game.view.removing = removing

    def _set_opacity(self, opacity: int) -> None:
        tracing = self._game.state.find(Tracing)
        if tracing and tracing.opacity != opacity:
            self._game.do(TracePicture(replace(tracing, opacity=opacity)))

    def show_choices(self) -> None:
        game, view = self._game, self._game.view
        tool, tracing = TOOLS[view.tool], game.state.find(Tracing)
        for radius, widget in self._brushes.items():
            widget.setChecked(radius == view.brush)
        for grade, widget in self._grades.items():
            widget.setChecked(grade == fog_in_hand(game))
        if tracing:
            self._opacity.setValue(tracing.opacity)
        if tool.picks_improvement:
            options = named_options(further_improvements(game.state))
            self._improvement.offer(options, improvement_in_hand(game))
        wanted = {
            self._improvement: tool.picks_improvement,
            self._sizes: tool.uses_brush,
            self._removing: tool.removes,
            self._fog: tool is FogBrush,
            self._editing: tool is RegionTool,
            self._tracing: tracing is not None and "tracing" not in view.hidden,
        }
        for part, shown in wanted.items():
            part.setHidden(not shown)
        self.setHidden(not any(wanted.values()))
