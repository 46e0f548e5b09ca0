"""The card at the foot of the map with the settings of the tool in hand."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractButton, QLayout, QSlider, QWidget

from app.text.phrases import joined
from app.text.words import named_options, say, tr
from app.ui.map.first_claim import settling_box
from app.ui.map.tools.groups import TOOLS
from app.ui.map.tools.paint import FOG_ICONS, FogBrush, fog_in_hand
from app.ui.map.tools.realm import Claim
from app.ui.map.tools.region import RegionTool
from app.ui.map.tools.tool import improvement_in_hand
from app.ui.map.view import MapView
from app.ui.parts.live import Live
from app.ui.widgets.basics import button, checkbox, icon_button, label, ticked
from app.ui.widgets.fields import picker, slider
from app.ui.widgets.layouts import STRETCH, Item, column, plate, row
from app.ui.widgets.reuse import reused
from rules.campaign.places import hexes_matching
from rules.hexmap.fog import Fog
from rules.hexmap.revealing import fog_name
from rules.hexmap.tracing import OPACITIES, TracePicture, Tracing
from rules.kingdom.improvements import further_improvements
from rules.kingdom.settling import needs_a_home

BRUSHES = (0, 1, 2, 4)  # radii


def floating(card: QWidget) -> QWidget:
    """Over the map, a card keeps its clicks. It is drawn with every frame, so its icons are drawn once."""
    card.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
    card.setCursor(Qt.CursorShape.ArrowCursor)
    for each in card.findChildren(QAbstractButton):
        if not each.icon().isNull():
            each.setIcon(QIcon(each.icon().pixmap(each.iconSize(), card.devicePixelRatioF())))
    return card


def _opacity_slider(view: MapView) -> QSlider:
    def keep(opacity: int) -> None:
        tracing = view.game.state.find(Tracing)
        if tracing and tracing.opacity != opacity:
            view.game.do(TracePicture(replace(tracing, opacity=opacity)))

    field = slider("opacity", tr("tracing.opacity"), *OPACITIES)
    field.setMinimumWidth(110)
    field.setTracking(False)
    field.sliderMoved.connect(view.try_opacity)
    field.sliderReleased.connect(partial(view.try_opacity, 0))
    field.valueChanged.connect(keep)
    return field


def _small(widget: QAbstractButton) -> QAbstractButton:
    widget.setIconSize(QSize(18, 18))
    return widget


class ToolOptions(Live):
    def __init__(self, view: MapView) -> None:
        super().__init__(view.game)
        self._view = view

    def build(self) -> QLayout:
        if lines := list(self._lines()):
            return column(floating(plate(*lines, spacing=2, margins=(8, 3, 8, 3), name="tool_options")))
        return column()

    def _lines(self) -> Iterator[Item]:
        game, view, tool = self.game, self.game.view, TOOLS[self.game.view.tool]
        if (tracing := game.state.find(Tracing)) and "tracing" not in view.hidden:
            opacity = reused(_opacity_slider, self._view)
            opacity.setValue(tracing.opacity)
            yield row(label(tr("tracing.opacity"), "muted small"), opacity)
        if view.sift:
            words, sift = view.sift
            what = joined([tr(f"key.sift.{sift}") if sift else "", words[:30]])
            lit = tr("key.sifted", what=what, n=len(hexes_matching(game.state, words, sift)))
            clear = icon_button("close", tr("key.unsift"), self._unsift, "unsift")
            yield row(label(lit, "small", name="sifted"), STRETCH, _small(clear))
        if tool is FogBrush:
            yield row(*map(self._grade_button, Fog), spacing=2)
        if tool is RegionTool:
            yield row(
                *(_small(offer.icon_button(game)) for offer in self._view.selection.offers()), spacing=0
            )
        settings: list[Item] = []
        if tool.picks_improvement:
            options = named_options(further_improvements(game.state))
            settings.append(picker(options, improvement_in_hand(game), self._take_improvement, "improvement"))
        if tool.uses_brush:
            sizes = map(self._brush_button, BRUSHES)
            settings.append(row(label(tr("tool.brush"), "muted small"), 4, *sizes, spacing=0))
        if tool is Claim and game.kingdom and needs_a_home(game.state, game.kingdom):
            settings.append(settling_box(game))
        if tool.removes:
            settings.append(checkbox(tr("map.remove"), view.removing, self._set_removing, "removing"))
        if settings:
            yield row(*settings, STRETCH, spacing=10)

    def _choose(self, **places: int | str) -> None:
        self.game.go("map", tab="", tool="", **places)
        self._view.setFocus()

    def _unsift(self) -> None:
        self.game.view.sift = None
        self._choose()

    def _brush_button(self, radius: int) -> QWidget:
        def choose() -> None:
            self.game.view.brush = radius
            self._choose()

        across = 2 * radius + 1
        icon, title = f"numeric-{across}-circle-outline", tr("map.brush_size", n=across)
        return ticked(
            _small(icon_button(icon, title, choose, f"brush_{radius}")), radius == self.game.view.brush
        )

    def _grade_button(self, grade: Fog) -> QWidget:
        choose, name = partial(self._choose, fog=grade), f"grade_{grade.name.lower()}"
        widget = button(say(fog_name(grade)), choose, FOG_ICONS[grade], "flat tight", name)
        return ticked(widget, grade == fog_in_hand(self.game))

    def _take_improvement(self, row_id: str) -> None:
        self._view.tool.forget()
        self._choose(improvement=row_id)

    def _set_removing(self, removing: bool) -> None:
        self.game.view.removing = removing
