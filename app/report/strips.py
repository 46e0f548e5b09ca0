"""A report's parts as strips, each no taller than a line or a picture, so that any may end a page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from app.formats.report.document import (
    Card,
    Deed,
    Doings,
    Meter,
    NumberTile,
    Picture,
    PrintedTable,
    Sheet,
    TableRow,
)
from app.render.art import moved, pen, set_inks
from app.report import lettering as inks
from app.report.drawings import Drawing
from app.report.lettering import BODY, HEADING, LINE, SMALL, STRONG, TINT, TONES, Type
from app.report.prose_strips import lines_of

GAP = 8
PORTRAIT = 84
Paint = Callable[[QPainter], object]


class Strip(NamedTuple):
    height: float
    paints: Sequence[Paint] = ()  # from its own top left corner

    def beside(self, *others: "Strip") -> "Strip":
        line = (self, *others)
        return Strip(max(each.height for each in line), [paint for each in line for paint in each.paints])


BLANK = Strip(0)


def drawing(picture: Picture) -> Drawing:
    assert isinstance(picture, Drawing)
    return picture


def box(painter: QPainter, area: QRectF, fill: str = "", edge: str = "", radius: float = 5) -> None:
    set_inks(painter, pen(edge, 0.8) if edge else None, QColor(fill) if fill else None)
    painter.drawRoundedRect(area, radius, radius)


def filled(area: QRectF, ink: str, height: float = 0, radius: float = 0) -> Strip:
    return Strip(height, [partial(box, area=area, fill=ink, radius=radius)])


def text(words: str, style: Type, x: float, width: float, anchor: float = 0) -> list[Strip]:
    return [
        Strip(style.leading, [partial(style.write, x=x + anchor * width, top=0, text=line, anchor=anchor)])
        for line in style.wrapped(words, width)
    ]


def side_by_side(*columns: Sequence[Strip]) -> list[Strip]:
    return [Strip.beside(*line) for line in zip_longest(*columns, fillvalue=BLANK)]


def paint_down(strips: Sequence[Strip], top: float, painter: QPainter) -> None:
    with moved(painter, 0, top):
        for strip in strips:
            for paint in strip.paints:
                paint(painter)
            painter.translate(0, strip.height)


def stacked(strips: Sequence[Strip], top: float = 0) -> Strip:
    """As one strip, which no page's end divides."""

    return Strip(top + sum(strip.height for strip in strips), [partial(paint_down, strips, top)])


def _meter(meter: Meter, ink: str, x: float, width: float) -> Strip:
    return filled(QRectF(x, 1.5, width, 5), "#ece5d4", 9, 2.5).beside(
        filled(QRectF(x, 1.5, width * meter.filled, 5), ink, radius=2.5),
        *(filled(QRectF(x + width * mark, 0.5, 0.6, 7), inks.MUTED) for mark in meter.marks),
    )


def _row(row: TableRow, x: float, width: float) -> Iterator[Strip]:
    taken = min(STRONG.width(row.value) + 1, max(width * 0.55, width - BODY.width(row.text) - GAP - 1))
    words = text(row.text, STRONG if row.strong else BODY, x, width - taken - GAP * bool(row.value))
    if row.text or not row.html:
        value = text(row.value, STRONG.inked(TONES[row.tone]), x + width - taken, taken, 1)
        yield from side_by_side(words, value)
    if row.meter:
        yield _meter(row.meter, inks.BAD if row.tone == "bad" else inks.ACCENT, x, width)
    if row.note:
        yield from (*text(row.note, SMALL, x, width), Strip(2))
    if row.html:
        yield from _prose(row, x, width)


def _prose(row: TableRow, x: float, width: float) -> Iterator[Strip]:
    """What is read aloud has a bar at its side."""
    indent, style = GAP * row.spoken, BODY._replace(serif=row.spoken)
    for height, paints in lines_of(row.html, style, x + indent, width - indent):
        bar = filled(QRectF(x, 0, 2, height + 0.3), inks.ACCENT) if row.spoken else BLANK
        yield bar.beside(Strip(height, paints))
    yield Strip(2)


def title(words: str, figure: str, x: float, width: float) -> Strip:
    large = Type(14, inks.ACCENT, serif=True, bold=True)
    head = stacked(text(words, HEADING, x, width - large.width(figure) - GAP), 2)
    line = filled(QRectF(x, head.height + 1, width, 0.7), LINE, head.height + 5)
    return head.beside(line, text(figure, large, x, width, 1)[0])


def card(shown: Card, x: float, width: float) -> list[Strip]:
    strips = [title(shown.title, shown.figure, x, width)]
    if shown.picture:
        picture = drawing(shown.picture)
        strips.append(Strip(picture.height_at(width) + 2, [partial(picture.paint_at, x=x, y=1, width=width)]))
    return [*strips, *(strip for row in shown.rows for strip in _row(row, x, width))]


def _widths(shown: PrintedTable, width: float) -> list[float]:
    """Narrow columns get what they need, and the wide ones share the rest."""
    columns = zip(shown.heads, *shown.rows, strict=True)
    needs = [max(SMALL.width(head), *map(STRONG.width, cells)) + 2 * GAP for head, *cells in columns]
    widths, left = list(needs), width
    for done, index in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[index] = min(needs[index], left / (len(needs) - done))
        left -= widths[index]
    return [each + left / len(widths) for each in widths]


def table(shown: PrintedTable, x: float, width: float) -> tuple[Strip, list[Strip]]:
    """Its head, which each page repeats, and its rows."""
    widths = _widths(shown, width)

    def line(cells: Sequence[str], first: Type, rest: Type) -> list[Strip]:
        columns = (
            text(cell, rest if at else first, x + sum(widths[:at]) + 4, widths[at] - GAP, at >= shown.worded)
            for at, cell in enumerate(cells)
        )
        return side_by_side(*columns)

    rows = []
    for index, cells in enumerate(shown.rows):
        for strip in (Strip(1), *line(cells, STRONG, BODY), Strip(1)):
            rows.append(
                strip if index % 2 else filled(QRectF(x, 0, width, strip.height + 0.3), TINT).beside(strip)
            )
    return stacked([title(shown.title, "", x, width), *line(shown.heads, SMALL, SMALL), Strip(2)]), rows


def _tiles(tiles: Sequence[NumberTile], width: float) -> Strip:
    each = (width + GAP) / len(tiles) - GAP
    height = 50 + SMALL.leading * any(tile.note for tile in tiles)
    strip = BLANK
    for index, tile in enumerate(tiles):
        x = index * (each + GAP)
        large = Type(20 if len(tile.figure) < 9 else 13, serif=True)
        lines = (
            text(style.elided(words, each - 4), style, x, each, 0.5)[0]
            for words, style in ((tile.title, SMALL), (tile.figure, large), (tile.note, SMALL))
        )
        strip = strip.beside(filled(QRectF(x, 0, each, height), TINT, radius=5), stacked(list(lines), 5))
    return strip._replace(height=height + GAP)


def _portrait(picture: Drawing, painter: QPainter) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(QRectF(0, 0, PORTRAIT, PORTRAIT), PORTRAIT / 5, PORTRAIT / 5)
    painter.save()
    painter.setClipPath(outline)
    picture.paint_at(painter, 0, 0, PORTRAIT)
    painter.restore()


def head(sheet: Sheet, width: float) -> Strip:
    x = PORTRAIT + 16 if sheet.portrait else 0
    lines = [
        *text(sheet.kind.upper(), Type(9, inks.MUTED, bold=True), x, width - x),
        *text(sheet.title, Type(26, serif=True), x, width - x),
        *(text(sheet.subtitle, BODY.inked(inks.MUTED), x, width - x) if sheet.subtitle else ()),
    ]
    name = stacked(lines, 10 if sheet.portrait else 0)
    if sheet.portrait:
        name = name.beside(Strip(PORTRAIT + 3, [partial(_portrait, drawing(sheet.portrait))]))
    strips = [name, filled(QRectF(0, 5, width, 2.5), sheet.colour, 8 + GAP)]
    if sheet.tiles:
        strips.append(_tiles(sheet.tiles, width))
    for alarm in sheet.alarms:
        words = stacked([*text(alarm, BODY.inked(inks.BAD), 10, width - 20), Strip(5)], 5)
        strips += [filled(QRectF(0, 0, width, words.height), "#f9e7e2", radius=5).beside(words), Strip(GAP)]
    return stacked(strips)


def _bullet(deed: Deed, x: float, painter: QPainter) -> None:
    shapes = {"good": ((-3, 2.5), (3, 2.5), (0, -3)), "bad": ((-3, -2.5), (3, -2.5), (0, 3))}
    size = 3.2 if deed.own else 1.7
    corners = shapes.get("" if deed.own else deed.tone, ((-size, 0), (0, -size), (size, 0), (0, size)))
    ink = inks.GOLD if deed.own else inks.MUTED if deed.tone == "plain" else TONES[deed.tone]
    set_inks(painter, fill=QColor(ink))
    painter.drawPolygon(QPolygonF([QPointF(x + east, 7.4 + south) for east, south in corners]))


def doings(shown: Doings, x: float, width: float) -> Iterator[Strip]:
    lines = text(shown.realm, Type(9, inks.MUTED, bold=True), x + 10, width - 10) if shown.realm else []
    for deed in shown.deeds:
        style = Type(11, serif=True, italic=True) if deed.own else BODY
        first, *rest = text(deed.text, style.inked(inks.HIDDEN) if deed.secret else style, x + 22, width - 22)
        lines += [first.beside(Strip(0, [partial(_bullet, deed, x + 13)])), *rest]
    return (filled(QRectF(x, 0, 2.2, line.height + 0.3), shown.colour).beside(line) for line in lines)
