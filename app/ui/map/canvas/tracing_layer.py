"""The picture that the GM traces, laid over the ground. Only the GM's own map draws it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from app.render.geometry import Geometry
from app.render.rasters import decode
from app.ui.map.canvas.camera import Camera
from rules.core.state import State
from rules.hexmap.tracing import LONGEST_SIDE, Tracing, TracingPicture

MOST_STRETCH = 1.5  # of one axis against the other; pins that ask for more lie too nearly in one line


def alignment(tracing: Tracing, geometry: Geometry) -> QTransform:
    """From the picture's pixels to the map's radii, so that both pins lie on their hexes' centres."""
    one, other = tracing.pins
    start = geometry.centre(one.hex)
    pixels, radii = complex(other.x - one.x, other.y - one.y), geometry.centre(other.hex) - start
    wide = radii.real / pixels.real if pixels.real else 0
    tall = radii.imag / pixels.imag if pixels.imag else 0
    if not tracing.turned and 0 < max(wide, tall) <= MOST_STRETCH * min(wide, tall):
        shape = QTransform(wide, 0, 0, tall, start.real, start.imag)
    else:
        turn = radii / pixels
        shape = QTransform(turn.real, turn.imag, -turn.imag, turn.real, start.real, start.imag)
    return shape.translate(-one.x, -one.y)


class TracingLayer:
    """It keeps the picture decoded, and halved as often as the zoom needs."""

    def __init__(self) -> None:
        self._picture: TracingPicture | None = None
        self._sizes: list[QImage] = []

    def _halved(self, times: int) -> QImage:
        while len(self._sizes) <= times and min((last := self._sizes[-1]).width(), last.height()) > 1:
            self._sizes.append(last.scaled(last.size() / 2, mode=Qt.TransformationMode.SmoothTransformation))
        return self._sizes[min(times, len(self._sizes) - 1)]

    def paint(self, painter: QPainter, state: State, camera: Camera, opacity: int = 0) -> None:
        """`opacity` stands in for the stored one while its slider is held."""
        picture, tracing = state.find(TracingPicture), state.find(Tracing)
        if picture != self._picture:
            image = decode(picture.image, LONGEST_SIDE**2) if picture else None
            self._picture, self._sizes = picture, [image] if image else []
        if not (tracing and self._sizes):
            return
        shape, whole = alignment(tracing, camera.geometry), self._sizes[0]
        zoom = abs(shape.determinant()) ** 0.5 * camera.scale * painter.device().devicePixelRatioF()
        image = self._halved(max(int(1 / zoom).bit_length() - 1, 0))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setOpacity((opacity or tracing.opacity) / 100)
        painter.translate(camera.to_widget(0))
        painter.scale(camera.scale, camera.scale)
        painter.setTransform(shape, combine=True)
        painter.drawImage(whole.rect(), image)
        painter.restore()
