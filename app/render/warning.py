"""The mark on a map that is not for the whole table."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

RED = "#b0362c"


def warning_height(width: int) -> int:
    """On a picture. It stays under the height of the picture's first band."""
    return min(max(width // 50, 14), 60)


def paint_warning(painter: QPainter, box: QRectF, text: str) -> None:
    """In the middle of the box, on a red ground that is as wide as the words."""
    font = QFont()
    font.setPixelSize(max(round(box.height() * 0.65), 1))
    font.setBold(True)
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    spare = max(box.width() - metrics.horizontalAdvance(text) - box.height(), 0) / 2
    painter.save()
    painter.fillRect(box.adjusted(spare, 0, -spare, 0), QColor(RED))
    painter.setFont(font)
    painter.setPen(QColor("white"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
