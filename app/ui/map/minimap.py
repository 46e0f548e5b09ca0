"""The whole map in small, with a frame round the part in sight."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QShowEvent, QTransform
from PySide6.QtWidgets import QApplication, QWidget

from app.render.art import pen
from app.render.geometry import point
from app.render.ground import PICTURES, paint_ground
from app.render.style import MapStyle
from app.text.words import tr
from app.ui.map.view import MapView
from app.ui.widgets import theme
from app.ui.widgets.painting import rounded, smooth_painter
from rules.core.hexes import Hex
from rules.core.realms import Realm
from rules.core.state import Change
from rules.hexmap.grid import Grid
from rules.hexmap.layers import CHUNK, Chunk
from rules.hexmap.records import MapRules

WIDTH, HEIGHT, RIM = 168, 126, 3
FINER = 3  # the picture has this many pixels for each one shown, so that thin rivers are not lost
QUIET_MS = 250  # after the last change, before the picture follows it


class Minimap(QWidget):
    """It steps aside while the whole map is in sight."""

    def __init__(self, view: MapView) -> None:
        super().__init__()
        self._view, self._camera = view, view.camera
        self._image = self._small = QImage()
        self._stale: QRectF | None = None  # the area of the map that the picture has yet to follow
        self._style = MapStyle()
        self._timer = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._timer.timeout.connect(self._redraw)
        self.setObjectName("minimap")
        self.setAccessibleName(tr("layer.minimap"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        view.game.changed.connect(self._notice)
        view.framed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self._fit()

    def _fit(self) -> None:
        bounds = self._camera.geometry.bounds()
        zoom = min(WIDTH / bounds.width(), HEIGHT / bounds.height())
        width, height = (max(round(side * zoom), 24) for side in (bounds.width(), bounds.height()))
        self._shape = QTransform.fromScale(width / bounds.width(), height / bounds.height())
        self._shape.translate(-bounds.left(), -bounds.top())
        self._scale = min(zoom * FINER, PICTURES - 1)
        self._image = QImage(
            (bounds.size() * self._scale).toSize().expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32
        )
        self._image.fill(theme.colour("desk"))
        self.setFixedSize(width + 2 * RIM, height + 2 * RIM)
        self._invalidate(bounds)

    def _invalidate(self, area: QRectF) -> None:
        self._stale = self._stale | area if self._stale else area
        self._timer.start()

    def _notice(self, changes: Sequence[Change]) -> None:
        kinds, geometry = {change.kind for change in changes}, self._camera.geometry
        if kinds & {Grid, MapRules, Realm}:
            self._fit()
        elif keys := [c.key for c in changes if issubclass(c.kind, Chunk) and isinstance(c.key, tuple)]:
            qs, rs = ((min(each) * CHUNK, (max(each) + 1) * CHUNK) for each in zip(*keys, strict=True))
            corners = QPolygonF([point(geometry.centre(Hex(q, r))) for q in qs for r in rs])
            self._invalidate(corners.boundingRect().adjusted(-3, -3, 3, 3))

    def _follow(self) -> None:
        bounds, view = self._camera.geometry.bounds(), self._view
        needed = not self._camera.area().contains(bounds.adjusted(1, 1, -1, -1))
        self.setVisible(needed and "minimap" not in view.game.view.hidden)
        if (style := view.map_style()._replace(survey=False)) != self._style:
            self._style = style
            self._invalidate(bounds)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._redraw)

    def _redraw(self) -> None:
        if self._stale is None or not self.isVisible():
            return
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:  # a stroke or a pan must not stutter
            self._timer.start()
            return
        geometry, scale = self._camera.geometry, self._scale
        shape = QTransform.fromScale(scale, scale).translate(
            -geometry.bounds().left(), -geometry.bounds().top()
        )
        pixels, self._stale = shape.mapRect(self._stale).toAlignedRect() & self._image.rect(), None
        with QPainter(self._image) as painter:
            painter.setClipRect(pixels)
            painter.translate(pixels.topLeft())
            area = shape.inverted()[0].mapRect(QRectF(pixels))
            paint_ground(painter, self._view.game.state, geometry, area, scale, self._style)
        size = self.size().shrunkBy(QMargins(RIM, RIM, RIM, RIM)) * self.devicePixelRatioF()
        self._small = self._image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        self.update()

    @property
    def settled(self) -> bool:
        return self._stale is None

    def paintEvent(self, event: QPaintEvent) -> None:
        inside = QRectF(self.rect()).adjusted(RIM, RIM, -RIM, -RIM)
        with smooth_painter(self) as painter:
            rounded(
                painter,
                QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5),
                5,
                theme.colour("card"),
                pen(theme.colour("border"), 1),
            )
            painter.drawImage(inside, self._small)
            sight = self._shape.mapRect(self._camera.area()).translated(RIM, RIM).adjusted(-1, -1, 1, 1)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for ink, width in (("#ffffff", 3), ("#b0362c", 1.4)):
                painter.setPen(pen(ink, width))
                painter.drawRect(sight & inside)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self._shape.inverted()[0].map(event.position() - QPointF(RIM, RIM))
        self._camera.centre_on(complex(place.x(), place.y()))
