"""The forms that change the map's size and its numbering."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from app.render.art import pen
from app.render.geometry import Geometry, point
from app.text.words import named_options, say, tr
from app.ui.game import Game
from app.ui.map.forms.fields import run_on_map
from app.ui.parts.forms import Form
from app.ui.widgets import theme
from app.ui.widgets.basics import label, styled
from app.ui.widgets.fields import spin
from app.ui.widgets.layouts import column
from app.ui.widgets.painting import smooth_painter, write
from rules.campaign.resizing import ResizeMap
from rules.core.actions import Done, Outcome
from rules.core.hexes import Hex
from rules.hexmap.grid import (
    LARGEST_HEX_NUMBER,
    LARGEST_SIDE,
    LONGEST_SEPARATOR,
    MOST_DIGITS,
    Grid,
    Numbering,
)
from rules.hexmap.numbering import SetNumbering
from rules.hexmap.records import MapRules, terrain_name

_COMPASS = {"north": (0, 1), "west": (1, 0), "east": (1, 2), "south": (2, 1)}


def _span(grid: Grid) -> str:
    last = grid.hex_at(grid.width - 1, grid.height - 1)
    return tr("numbering.span", first=grid.label(grid.corner), last=grid.label(last))


def resize_map(game: Game, parent: QWidget) -> None:
    old = game.state.get(Grid)
    form = Form(game, parent, ResizeMap, tr("resize.intro"))
    sides = {side: spin(0, -LARGEST_SIDE, LARGEST_SIDE, side) for side in _COMPASS}
    compass = QGridLayout()
    for side, field in sides.items():
        field.setAccessibleName(tr(f"resize.{side}"))
        compass.addLayout(
            column(label(tr(f"resize.{side}"), "muted small"), field, spacing=1), *_COMPASS[side]
        )
    size = label("", "heading", name="size")
    compass.addWidget(size, 1, 1, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
    form.fields.addRow(compass)
    form.watch(*sides.values())
    terrains = named_options(game.state.get(MapRules).terrains)
    ground = form.pick(tr("resize.ground"), "ground", [("", say(terrain_name(None))), *terrains])

    def describe(outcome: Outcome) -> QLayout | None:
        if not isinstance(outcome, Done):
            size.setText("—")
            return None
        grid = next((change.after for change in outcome.changes if isinstance(change.after, Grid)), old)
        size.setText(f"{grid.width} × {grid.height}")
        losses = (label(say(entry.message), "warn", wrap=True) for entry in outcome.entries[1:])
        return column(label(_span(grid), "muted", wrap=True, name="span"), *losses)

    def action() -> ResizeMap:
        north, west, east, south = (field.value() for field in sides.values())
        return ResizeMap(north, east, south, west, ground.value())

    run_on_map(form, action, describe)


class Sample(QWidget):
    """The map's top left corner, with its labels."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._geometry = Geometry(grid.part(0, 0, min(grid.width, 5), min(grid.height, 2)))
        self.setFixedHeight(170)

    def paintEvent(self, event: QPaintEvent) -> None:
        geometry, bounds = self._geometry, self._geometry.bounds()
        scale = min(self.width() / bounds.width(), self.height() / bounds.height())

        def place(hex: Hex) -> QPointF:
            return (point(geometry.centre(hex)) - bounds.center()) * scale + QRectF(self.rect()).center()

        with smooth_painter(self) as painter:
            for hex in geometry.grid.hexes():
                shape = geometry.outline(0, scale).translated(place(hex))
                painter.setPen(pen(theme.colour("muted"), 1))
                painter.setBrush(theme.colour("tint" if hex == geometry.grid.corner else "card"))
                painter.drawPolygon(shape)
                write(
                    painter,
                    "text",
                    shape.boundingRect(),
                    Qt.AlignmentFlag.AlignCenter,
                    geometry.grid.label(hex),
                )


def set_numbering(game: Game, parent: QWidget) -> None:
    grid = game.state.get(Grid)
    old, limits = grid.numbering, (-LARGEST_HEX_NUMBER, LARGEST_HEX_NUMBER)
    form = Form(game, parent, SetNumbering, tr("numbering.intro"))
    first_column = form.number(tr("numbering.first_column"), "first_column", old.first_column, *limits)
    first_row = form.number(tr("numbering.first_row"), "first_row", old.first_row, *limits)
    orders = [(False, tr("numbering.column_first")), (True, tr("numbering.row_first"))]
    row_first = form.pick(tr("numbering.order"), "row_first", orders, old.row_first)
    paddings = [(n, "0" * (n - 1) + "7" if n else tr("numbering.to_fit")) for n in range(MOST_DIGITS + 1)]
    digits = form.pick(tr("numbering.padding"), "digits", paddings, old.digits)
    separator = form.text(
        tr("numbering.separator"), "separator", old.separator, tr("numbering.none"), LONGEST_SEPARATOR
    )
    letters = form.tick(tr("numbering.letters"), "letters", old.letters)

    def action() -> SetNumbering:
        firsts = first_column.value(), first_row.value()
        return SetNumbering(
            Numbering(*firsts, row_first.value(), digits.value(), letters.isChecked(), separator.text())
        )

    def describe(outcome: Outcome) -> QLayout | None:
        shown = game.state.after(outcome.changes).get(Grid) if isinstance(outcome, Done) else grid
        return column(
            styled(Sample(shown), name="sample"), label(_span(shown), "muted", wrap=True, name="span")
        )

    run_on_map(form, action, describe)
