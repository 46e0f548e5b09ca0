"""Material Design Icons, from the font that QtAwesome ships.

The library is not imported: through QtPy it loads all of Qt's classes, and it reads all its fonts,
which together add a quarter of a second to each start.
"""

import json
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

_FILL = 0.875  # of the icon's box
_DISABLED = 0.38  # opacity


@cache
def _loaded() -> tuple[str, dict[str, str]]:
    """The font's family, and each icon's code in hexadecimal."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).parent / "fonts"
    font, codes = (
        next(folder.glob(f"materialdesignicons6-*.{kind}")).read_bytes() for kind in ("ttf", "json")
    )
    number = QFontDatabase.addApplicationFontFromData(font)
    return QFontDatabase.applicationFontFamilies(number)[0], json.loads(codes)


def letter(name: str, size: int) -> tuple[QFont, str]:
    """An icon as a letter. A campaign's rule set may name any, so an unknown one is a question mark."""
    family, codes = _loaded()
    font = QFont(family)
    font.setPixelSize(max(size, 1))
    return font, chr(int(codes.get(name) or codes["help-circle-outline"], 16))


@lru_cache(maxsize=800)
def drawn(name: str, ink: str, side: int, enabled: bool = True) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    font, text = letter(name, round(side * _FILL))
    with QPainter(pixmap) as painter:
        painter.setOpacity(1 if enabled else _DISABLED)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, text)
    return pixmap


class _Engine(QIconEngine):
    def __init__(self, name: str, ink: str) -> None:
        super().__init__()
        self._name, self._ink = name, ink

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        side = max(min(size.width(), size.height()), 1)
        return drawn(self._name, self._ink, side, mode != QIcon.Mode.Disabled)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        box = QRect(0, 0, side, side)
        box.moveCenter(rect.center())
        painter.drawPixmap(box, self.pixmap(box.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._ink)


@cache
def icon(name: str, ink: str) -> QIcon:
    return QIcon(_Engine(name, ink))
