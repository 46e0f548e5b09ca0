"""Aligning a picture to trace: two clicks on it, each on the centre of a known hex."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from app.render.art import pen
from app.render.geometry import Geometry
from app.render.rasters import decode, encode
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.map.canvas.tracing_layer import alignment
from app.ui.parts.forms import Form
from app.ui.parts.offers import removal
from app.ui.widgets import theme
from app.ui.widgets.basics import label, narrow
from app.ui.widgets.fields import line_edit
from app.ui.widgets.keyboard import arrow_step
from app.ui.widgets.layouts import STRETCH, row
from app.ui.widgets.painting import Board
from app.ui.widgets.pictures import choose_picture, waited_for
from rules.core.hexes import Hex
from rules.hexmap.grid import Grid
from rules.hexmap.numbering import hexes_labelled
from rules.hexmap.tracing import (
    LARGEST_TRACING,
    LONGEST_SIDE,
    Pin,
    RemoveTracing,
    TracePicture,
    Tracing,
    TracingPicture,
)

BOARD = QSizeF(700, 400)
LENS, MAGNIFIED = 130, 4  # pixels across, and how much larger than the board it shows the picture
MOST_GUIDES = 3000  # hexes whose outlines are drawn over the picture
_INKS = ("#b0362c", "#24629e")


class PinBoard(Board):
    """A click sets one pin, and the next click the other. The arrows move the one in hand; Space swaps."""

    changed = Signal()

    def __init__(
        self, image: QImage, points: list[QPoint], grid: Grid, tracing: Callable[[], Tracing]
    ) -> None:
        super().__init__("board", say(TracePicture.name()), (0, 0), tracking=True)
        self.points, self.next = points, 0
        self._image, self._geometry, self._tracing = image, Geometry(grid), tracing
        size = image.size().toSizeF().scaled(BOARD, Qt.AspectRatioMode.KeepAspectRatio)
        zoom, margin = size.width() / image.width(), (BOARD - size) / 2
        self.shape = QTransform(
            zoom, 0, 0, zoom, margin.width(), margin.height()
        )  # from the picture's pixels
        self._small = image.scaled((size * 2).toSize(), mode=Qt.TransformationMode.SmoothTransformation)
        self._lens: QPointF | None = None
        self.setFixedSize(BOARD.toSize())

        self.setCursor(Qt.CursorShape.CrossCursor)

    def _put(self, at: QPoint) -> None:
        x, y = min(max(at.x(), 0), self._image.width()), min(max(at.y(), 0), self._image.height())
        self.points[self.next], self._lens = QPoint(x, y), QPointF(x, y)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._lens = self.shape.inverted()[0].map(event.position())
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._put(self.shape.inverted()[0].map(event.position()).toPoint())
        self.next = 1 - self.next
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := arrow_step(event):
            far = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._put(self.points[self.next] + QPoint(*step) * (20 if far else 1))
        elif event.key() == Qt.Key.Key_Space:
            self.next = 1 - self.next
        else:
            event.ignore()
            return
        self.changed.emit()

    def _guides(self, painter: QPainter) -> None:
        geometry, tracing = self._geometry, self._tracing()
        if not tracing.is_fixed:
            return
        shape = alignment(tracing, geometry)
        area, back = shape.mapRect(QRectF(self._image.rect())), shape.inverted()[0] * self.shape
        columns, rows = geometry.span(area)
        painter.setPen(pen(QColor(176, 54, 44, 130), 1))
        for hex in geometry.hexes_in(area) if len(columns) * len(rows) <= MOST_GUIDES else ():
            painter.drawPolygon(back.map(geometry.outline(geometry.centre(hex))))

    def _magnify(self, painter: QPainter, at: QPointF) -> None:
        """Across from the pointer, in one of the two corners where the pins seldom are."""
        on_right = self.shape.map(at).x() > self.width() / 2
        corner = (6, self.height() - LENS - 6) if on_right else (self.width() - LENS - 6, 6)
        box, side = QRectF(*corner, LENS, LENS), LENS / MAGNIFIED / self.shape.m11()
        painter.fillRect(box, theme.colour("sunken"))
        painter.drawImage(box, self._image, QRectF(at.x() - side / 2, at.y() - side / 2, side, side))
        painter.setPen(pen(_INKS[self.next], 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
        for reach in (QPointF(12, 0), QPointF(0, 12)):
            painter.drawLine(box.center() - reach, box.center() + reach)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillRect(self.rect(), theme.colour("sunken"))
            painter.drawImage(self.shape.mapRect(QRectF(self._image.rect())), self._small)
            self._guides(painter)
            for index, at in enumerate(self.points):
                disc = QRectF(-9, -9, 18, 18).translated(self.shape.map(QPointF(at)))
                painter.setPen(pen("#ffffff", 2 if index == self.next else 1))
                painter.setBrush(QColor(_INKS[index]))
                painter.drawEllipse(disc)
                painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(index + 1))
            if self._lens is not None and (self.underMouse() or self.hasFocus()):
                self._magnify(painter, self._lens)


def _spanning(image: QImage, grid: Grid) -> Tracing:
    """The first guess: the picture shows the whole map."""
    geometry, far = Geometry(grid), Hex(grid.corner.q + 1, grid.corner.r + 1)
    bounds, last = geometry.bounds(), grid.hex_at(grid.width - 1, grid.height - 1)

    def pin(hex: Hex) -> Pin:
        centre = geometry.centre(hex)
        x, y = (centre.real - bounds.left()) / bounds.width(), (centre.imag - bounds.top()) / bounds.height()
        return Pin(round(min(x, 1) * image.width()), round(min(y, 1) * image.height()), hex)

    return Tracing((pin(grid.corner), pin(far if last == grid.corner else last)))


class TracingForm(Form):
    def __init__(self, game: Game, parent: QWidget, image: QImage, old: Tracing, stored: bytes) -> None:
        super().__init__(game, parent, say(TracePicture.name()), tr("tracing.intro"))
        self._grid, self._old, self._stored = game.state.get(Grid), old, stored
        self._hexes = [
            narrow(line_edit(f"hex_{n}", tr("tracing.pin", n=n), say(pin.hex)), 100)
            for n, pin in enumerate(old.pins, 1)
        ]
        self.fields.addRow(
            row(*(row(label(each.accessibleName()), each, 12) for each in self._hexes), STRETCH)
        )
        self._turned = self.tick(tr("tracing.turned"), "turned", old.turned)
        points = [QPoint(pin.x, pin.y) for pin in old.pins]
        self._board = PinBoard(image, points, self._grid, self._tracing)
        self._prompt = label("", "strong", wrap=True, name="prompt")
        self.extra.addWidget(self._prompt)
        self.extra.addWidget(self._board)
        self.setMinimumWidth(self._board.width() + 32)
        self.watch(*self._hexes)
        self._board.changed.connect(self.edited)

    def _hex(self, index: int) -> Hex | None:
        """A pin may keep a hex that has since been cropped off."""
        text, old = self._hexes[index].text(), self._old.pins[index].hex
        return old if text == say(old) else next(iter(hexes_labelled(self._grid, text)), None)

    def _tracing(self) -> Tracing:
        one, other = (
            Pin(at.x(), at.y(), self._hex(index) or self._old.pins[index].hex)
            for index, at in enumerate(self._board.points)
        )
        return replace(self._old, pins=(one, other), turned=self._turned.isChecked())

    def _check(self) -> None:
        pin = self._board.next
        self._prompt.setText(tr("tracing.click", n=pin + 1, hex=self._hexes[pin].text()))
        self._board.update()
        if unknown := [field.text() for index, field in enumerate(self._hexes) if not self._hex(index)]:
            self.ok.setEnabled(False)
            self.complain(tr("tracing.no_hex", text=unknown[0]))

    def start(self) -> None:
        def show() -> None:
            self.game.view.hidden -= {"tracing"}
            self.game.go("map")

        self.run(lambda: TracePicture(self._tracing(), self._stored), show)
        self.edited.connect(self._check)
        self._check()


def _compressed(image: QImage) -> tuple[QImage, bytes]:
    """The picture on white, within the limits, and its JPEG."""
    side = min(max(image.width(), image.height()), LONGEST_SIDE)
    while True:
        size = image.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        flat = QImage(size, QImage.Format.Format_RGB32)
        flat.fill(Qt.GlobalColor.white)
        with QPainter(flat) as painter:
            painter.drawImage(
                flat.rect(), image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
            )
        if len(jpeg := encode(flat, b"jpeg", 85)) <= LARGEST_TRACING:
            return flat, jpeg
        side = side * 3 // 4


def choose_tracing(game: Game, parent: QWidget) -> None:
    def align(image: QImage) -> None:
        if compressed := waited_for(parent, say(TracePicture.name()), partial(_compressed, image)):
            flat, jpeg = compressed
            TracingForm(game, parent, flat, _spanning(flat, game.state.get(Grid)), jpeg).start()

    choose_picture(parent.window(), say(TracePicture.name()), game.preferences.folder, align)


def align_tracing(game: Game, parent: QWidget) -> None:
    """A stored picture that cannot be read can only be replaced."""
    image = decode(game.state.get(TracingPicture).image, LONGEST_SIDE**2)
    if image is None:
        choose_tracing(game, parent)
        return
    form = TracingForm(game, parent, image, game.state.get(Tracing), b"")
    removal(form, RemoveTracing())
    form.start()
