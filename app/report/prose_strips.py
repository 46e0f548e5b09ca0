"""The key's formatted text as strips, a line each."""

from collections import defaultdict
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QTextBlock, QTextDocument

from app.report.lettering import Type

Paint = partial[None]
_STYLE = "p, ul, ol, h1, h2, h3, h4 {margin: 2px 0} h1, h2, h3 {font-size: large} td, th {padding-right: 8px}"
INDENT = 14


def _draw(
    document: QTextDocument, block: QTextBlock, number: int, at: QPointF, style: Type, painter: QPainter
) -> None:
    """It holds the document, without which the block is gone."""
    line = block.layout().lineAt(number)
    painter.setPen(QColor(style.ink))
    line.draw(painter, at)
    if not number and (items := block.textList()):
        painter.setFont(style.font)
        sign = items.itemText(block) or "•"
        painter.drawText(at + QPointF(line.x() - style.width(sign) - 3, line.y() + line.ascent()), sign)


def lines_of(html: str, style: Type, x: float, width: float) -> list[tuple[float, list[Paint]]]:
    """Each line's height, and what draws it from its own top."""
    document = QTextDocument()
    document.setDefaultFont(style.font)
    document.setDefaultStyleSheet(_STYLE)
    document.setDocumentMargin(0)
    document.setIndentWidth(INDENT)
    document.setUseDesignMetrics(True)
    document.setHtml(html)
    document.setTextWidth(width)
    height, rows, block = document.size().height(), defaultdict(list), document.begin()
    while block.isValid():
        corner = document.documentLayout().blockBoundingRect(block).topLeft()
        for number in range(block.layout().lineCount()):
            top = corner.y() + block.layout().lineAt(number).y()
            rows[top].append(partial(_draw, document, block, number, corner + QPointF(x, -top), style))
        block = block.next()
    tops = sorted(rows)
    return [(bottom - top, rows[top]) for top, bottom in zip(tops, [*tops[1:], height + 3], strict=True)]
