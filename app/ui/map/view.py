"""The map widget: it draws, and passes the mouse and the keyboard on to the tool."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from app.ui import theme
from app.ui.game import Game
from app.ui.map import overlay
from app.ui.map.camera import Camera
from app.ui.map.geometry import point
from app.ui.map.hex_offers import gm_offers, open_city, realm_offers
from app.ui.map.look import Look
from app.ui.map.paint_tools import Stroke
from app.ui.map.realm_tools import RealmTool
from app.ui.map.scene import paint_scene
from app.ui.map.tiles import Tiles
from app.ui.map.tool import Select, Spot, Tool
from app.ui.map.tools import TOOLS
from app.ui.widgets.offers import add_to_menu
from app.ui.words import tr
from rules.core.hexes import Hex

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
WHEEL_STEP = 1.2
CLICK_SLACK = 5  # pixels that the pointer may move in a click


class MapView(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.camera = Camera(game, self)
        self.tool: Tool = Select(game, self)
        self.settled = False  # the last frame had every tile up to date
        self.hover: Spot | None = None
        self._tiles = Tiles(game.state)
        self._grip: QPointF | None = None  # where a pan holds the map
        self._panned = False
        self._realm = game.realm
        self._holding = False  # the tool's button, or the space bar
        self.setObjectName("map")
        self.setAccessibleName(tr("page.map"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(300, 240)
        game.changed.connect(self._changed)
        game.moved.connect(self._take_tool)
        game.selected.connect(self.update)
        game.sought.connect(self._reveal)
        self._take_tool()

    def _changed(self) -> None:
        self.tool.forget()
        if self._realm != self.game.realm:
            self._realm = self.game.realm
            self.tool.cancel()
            self.camera.find_realm()
        self._take_tool()

    def _reveal(self, hex: Hex) -> None:
        self.camera.reveal(hex)

    def _take_tool(self) -> None:
        kind = TOOLS[self.game.view.tool]
        if kind is not Select and not kind.usable(self.game):
            self.game.go(self.game.view.page, tool=Select.id)
        elif type(self.tool) is not kind:
            self.tool = kind(self.game, self)
            self.setCursor(Qt.CursorShape.ArrowCursor if kind is Select else Qt.CursorShape.CrossCursor)
        self.update()

    def position(self, hex: Hex) -> QPointF:
        return self.camera.to_widget(self.camera.geometry.centre(hex))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.camera.settle()
        ratio, scale, view = self.devicePixelRatioF(), self.camera.scale, QRectF(self.rect())
        corner = self.camera.origin() * ratio
        pixels = QRect(
            round(corner.real),
            round(corner.imag),
            int(view.width() * ratio) + 1,
            int(view.height() * ratio) + 1,
        )
        origin, geometry = complex(pixels.left(), pixels.top()) / ratio, self.camera.geometry
        near = view.adjusted(-scale, -scale, scale, scale)

        def place(hex: Hex) -> QPointF:
            return point(geometry.centre(hex) * scale - origin)

        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("desk"))
            state = self.tool.shown()
            look = Look(self.game.view.hidden, self.tool.shows_survey)
            self._tiles.show(state, look)
            painter.scale(1 / ratio, 1 / ratio)
            self.settled = self._tiles.paint(painter, pixels, scale * ratio)
            painter.resetTransform()
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            lit = list(self.tool.highlights(self.hover, lambda hex: near.contains(place(hex))))
            overlay.paint_highlights(painter, geometry, place, scale, lit)
            if self.game.hex:
                overlay.paint_selection(painter, geometry, place(self.game.hex), scale)
            paint_scene(painter, state, geometry, place, view, scale, look)
            overlay.paint_prices(painter, place, scale, lit)
            painter.setFont(self.font())
            if not isinstance(self.tool, Select) or not self.game.realm:
                overlay.paint_bubble(
                    painter, self.tool.advice(), QPointF(8, 8), view, view.width() - 90, False
                )
            if self.hover and self._grip is None and (remark := self.tool.remark(self.hover)):
                at = place(self.hover.hex) + QPointF(scale * 0.7 + 6, scale * 0.7 + 6)
                overlay.paint_bubble(painter, remark[0], at, view, 300, refusal=remark[1])
        if not self.settled:
            QTimer.singleShot(0, self, self.update)

    def _spot(self, event: QMouseEvent) -> Spot:
        place = self.camera.to_map(event.position())
        return Spot(
            self.camera.geometry.hex_at(place),
            place,
            bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
        )

    def _select(self, hex: Hex) -> None:
        self.game.select(hex if self.tool.on_map(hex) else None)

    def _press(self, spot: Spot) -> None:
        self._holding = True
        self._select(spot.hex)
        self.tool.press(spot)
        self.update()

    def _release(self) -> None:
        if self._holding:
            self._holding = False
            self.tool.release()
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.camera.settle()
        if event.button() == Qt.MouseButton.LeftButton and not isinstance(self.tool, Select):
            self._press(self._spot(event))
        elif not self._holding:
            self._grip, self._panned = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and event.buttons():
            moved = event.position() - self._grip
            if self._panned or moved.manhattanLength() > CLICK_SLACK:
                self._grip, self._panned = event.position(), True
                self.camera.pan(moved)
            return
        spot = self._spot(event)
        if self._holding:
            self.tool.drag(spot)
        if self._holding or self.hover is None or spot.hex != self.hover.hex:
            self.update()
        self.hover = spot

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            if event.button() == Qt.MouseButton.LeftButton:
                self._release()
            return
        self._grip = None
        if not self._panned and event.button() != Qt.MouseButton.MiddleButton:
            self._select(self._spot(event).hex)
            if event.button() == Qt.MouseButton.RightButton:
                self._show_menu(event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (
            isinstance(self.tool, Select)
            and event.button() == Qt.MouseButton.LeftButton
            and self.game.kingdom
        ):
            open_city(self.game, self._spot(event).hex)
        if not isinstance(self.tool, RealmTool) or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)  # a second purchase of the same thing would only be refused

    def showEvent(self, event: QShowEvent) -> None:
        self.setFocus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """The release of a button or key that was down will not come here."""
        if self._holding and isinstance(self.tool, Stroke):
            self.tool.cancel()
        self._holding = False
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.hover = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.camera.zoom(WHEEL_STEP ** (event.angleDelta().y() / 120), event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The mouse's menu comes on release instead, so that the right button can also pan."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.game.hex:
            self._show_menu(self.position(self.game.hex).toPoint())

    def _show_menu(self, at: QPoint) -> None:
        if (hex := self.game.hex) is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for offers in (realm_offers, gm_offers):
            for offer in offers(self.game, self, hex):
                add_to_menu(self.game, menu, offer)
            menu.addSeparator()
        menu.popup(self.mapToGlobal(at))

    def _keyboard_spot(self, event: QKeyEvent, across: int = 0, down: int = 0) -> Spot:
        """The selected hex, or the one in the middle of the view, moved by columns and rows."""
        geometry = self.camera.geometry
        grid = geometry.grid
        column, row = grid.offset(
            *(self.game.hex or geometry.hex_at(self.camera.to_map(QRectF(self.rect()).center())))
        )
        hex = grid.hex_at(
            min(max(column + across, 0), grid.width - 1), min(max(row + down, 0), grid.height - 1)
        )
        self.camera.settle()
        self.hover = Spot(
            hex, geometry.centre(hex), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        )
        return self.hover

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows are the pointer, and the space bar is its button."""
        key = event.key()
        if step := next((step for arrow, step in _ARROWS.items() if key == arrow), None):
            spot = self._keyboard_spot(event, *step)
            self.game.seek(spot.hex)
            if self._holding:
                self.tool.drag(spot)
        elif key == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                self._press(self._keyboard_spot(event))
        elif key == Qt.Key.Key_Escape:
            if not self.tool.cancel():
                self.game.go("map", tool=Select.id)
        else:
            event.ignore()
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._release()
