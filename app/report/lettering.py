"""The inks and the type of a printed page. Sizes are in pixels of 96 to the inch."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from app.render.signs import typeface

INK, MUTED, LINE, TINT = "#2a2621", "#6d6558", "#d8d0bf", "#f6f1e4"
ACCENT, GOLD, GOOD, BAD, HIDDEN = "#2a6660", "#b8913a", "#2b7541", "#b0362c", "#6a4d8f"
TONES = {"plain": INK, "good": GOOD, "bad": BAD}


@cache
def _font(size: int, serif: bool, bold: bool, italic: bool) -> tuple[QFont, QFontMetricsF]:
    font = typeface(size, serif, bold, italic)
    return font, QFontMetricsF(font)


class Type(NamedTuple):
    size: int
    ink: str = INK
    serif: bool = False
    bold: bool = False
    italic: bool = False

    @property
    def font(self) -> QFont:
        return _font(self.size, self.serif, self.bold, self.italic)[0]

    @property
    def metrics(self) -> QFontMetricsF:
        return _font(self.size, self.serif, self.bold, self.italic)[1]

    @property
    def leading(self) -> float:
        return self.size * 1.42

    def inked(self, ink: str) -> "Type":
        return self._replace(ink=ink)

    def width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text)

    def elided(self, text: str, width: float) -> str:
        return self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)

    def wrapped(self, text: str, width: float) -> list[str]:
        """At least one line, if only an empty one."""
        lines = []
        for paragraph in text.replace("\t", " ").splitlines() or [""]:
            lines += [paragraph] if self.width(paragraph) <= width else self._broken(paragraph, width)
        return lines

    def _broken(self, text: str, width: float) -> list[str]:
        layout, option = QTextLayout(text, self.font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout.setTextOption(option)
        units, lines = text.encode("utf-16-le"), []  # Qt counts in these
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "ignore").rstrip())
        layout.endLayout()
        return lines

    def write(self, painter: QPainter, x: float, top: float, text: str, anchor: float = 0) -> None:
        """One line. `anchor` is the share of it that lies left of `x`: 0.5 centres it and 1 ends it there."""
        if text:
            painter.setFont(self.font)
            painter.setPen(QColor(self.ink))
            painter.drawText(
                QPointF(x - (anchor and anchor * self.width(text)), top + self.size * 1.06), text
            )


BODY = Type(10)
STRONG = Type(10, bold=True)
SMALL = Type(9, MUTED)
HEADING = Type(12, serif=True, bold=True)
