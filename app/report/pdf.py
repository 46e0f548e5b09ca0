"""A report on pages. Qt's own rich text can neither keep a card whole nor set cards side by side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPdfWriter

from app.formats.report.document import Annal, Cards, Document, PrintedTable, Sheet
from app.render.job import Job
from app.render.paper import printing
from app.report import strips
from app.report.drawings import HINTS
from app.report.lettering import ACCENT, BAD, BODY, GOLD, HEADING, INK, LINE, MUTED, SMALL, Type
from app.report.strips import GAP, Strip, filled, stacked, text
from app.text.phrases import joined
from app.text.words import say

PIXELS = 96  # to the inch
SCALE = 4  # of the file's dots to a pixel
MARGIN = 46
PAD = 9
DATE_WIDTH = 128
WARNING = Type(11, BAD, bold=True)
RULING = 24  # between the lines left for notes


def _height(column: Sequence[Strip]) -> float:
    return sum(strip.height for strip in column)


class _Pages:
    def __init__(self, pdf: QPdfWriter, painter: QPainter, foot: str, warning: str) -> None:
        self._pdf, self._painter, self._foot, self._warning = pdf, painter, foot, warning
        self.width, self.height = pdf.width() / SCALE - 2 * MARGIN, pdf.height() / SCALE - 2 * MARGIN - 10
        self._number, self._top = 0, 0.0

    @property
    def room(self) -> float:
        return self.height - self._top

    def turn(self) -> None:
        """Go on to a clean page, unless this is one."""
        if self._number and not self._top:
            return
        if self._number:
            self._pdf.newPage()
        self._number, self._top = self._number + 1, 0
        SMALL.write(self._painter, 0, self.height + 16, SMALL.elided(self._foot, self.width - 50))
        SMALL.write(self._painter, self.width, self.height + 16, say(self._number), 1)
        WARNING.write(self._painter, self.width / 2, -28, WARNING.elided(self._warning, self.width), 0.5)

    def need(self, height: float) -> None:
        if height > self.room:
            self.turn()

    def put(self, strip: Strip) -> None:
        self.need(strip.height)
        strips.paint_down([strip], self._top, self._painter)
        self._top += strip.height

    def skip(self, height: float) -> None:
        self._top = min(self._top + height, self.height) if self._top else 0

    def boxes(self, columns: Sequence[tuple[float, float, list[Strip]]], again: Strip = strips.BLANK) -> None:
        """Framed columns, each at its left and of its width. Only tall ones go on overleaf, under `again`."""
        tallest = max(_height(column) for *_, column in columns) + 2 * PAD
        self.need(tallest if tallest < self.height * 0.45 else self.height * 0.2)
        while any(column for *_, column in columns):
            parts = []
            for x, width, column in columns:
                taken = [column.pop(0)] if column else []
                while column and (_height([*taken, column[0]]) + 2 * PAD <= self.room or taken == [again]):
                    taken.append(column.pop(0))
                if taken:
                    parts.append((x, width, stacked(taken, PAD - 2)))
                if column and again.height:
                    column.insert(0, again)
            height = max(part.height for *_, part in parts) + PAD
            frames = [
                partial(strips.box, area=QRectF(x, 0, width, height), edge=LINE) for x, width, _ in parts
            ]
            self.put(Strip(height, [*frames, *(paint for *_, part in parts for paint in part.paints)]))
            if any(column for *_, column in columns):
                self.turn()
        self.skip(GAP)


def _cards(pages: _Pages, block: Cards) -> None:
    width = (pages.width + GAP) / block.columns - GAP
    for start in range(0, len(block.cards), block.columns):
        row = enumerate(block.cards[start : start + block.columns])
        places = [(index * (width + GAP), card) for index, card in row]
        pages.boxes([(x, width, strips.card(card, x + PAD, width - 2 * PAD)) for x, card in places])


def _sheet(pages: _Pages, sheet: Sheet) -> None:
    pages.put(strips.head(sheet, pages.width))
    for block in sheet.blocks:
        if isinstance(block, PrintedTable):
            head, rows = strips.table(block, PAD, pages.width - 2 * PAD)
            pages.boxes([(0, pages.width, [head, *rows])], head)
        else:
            _cards(pages, block)


def _notes(pages: _Pages, title: str) -> None:
    """What is left of the page is ruled for the pencil."""
    if pages.room > 4 * RULING:
        pages.put(stacked(text(title, HEADING, 0, pages.width), 6))
        while pages.room >= RULING:
            pages.put(filled(QRectF(0, RULING - 1, pages.width, 0.6), LINE, RULING))


def _title_page(pages: _Pages, document: Document) -> None:
    def centred(words: str, style: Type) -> list[Strip]:
        return text(words, style, 0, pages.width, 0.5)

    for strip in (
        Strip(30),
        *centred(document.words["chronicle"].upper(), Type(11, GOLD, bold=True)),
        *centred(document.title, Type(38 if len(document.title) < 60 else 22, serif=True)),
        *centred(document.period, Type(16, serif=True, italic=True)),
        filled(QRectF(pages.width / 2 - 70, 12, 140, 1.5), GOLD, 22),
        *centred(document.audience, BODY.inked(MUTED)),
        Strip(26),
    ):
        pages.put(strip)
    pictures = [strips.drawing(each) for each in document.maps]
    for index, picture in enumerate(pictures):
        below = sum(each.height_at(pages.width) for each in pictures[index + 1 :])
        room = max(pages.room - below - 1, pages.height * 0.5) if not index else pages.height
        width = pages.width * min(room / picture.height_at(pages.width), 1)
        paint = partial(picture.paint_at, x=(pages.width - width) / 2, y=0, width=width)
        pages.put(Strip(picture.height_at(width), [paint]))


def _annal(pages: _Pages, annal: Annal) -> None:
    lines = [
        strip
        for each in annal.doings
        for strip in (*strips.doings(each, DATE_WIDTH, pages.width - DATE_WIDTH), Strip(5))
    ]
    date = stacked(text(annal.date, Type(10, INK, serif=True, bold=True), 0, DATE_WIDTH - GAP))
    pages.need(min(max(_height(lines), date.height), 60) + 7)
    pages.put(filled(QRectF(0, 0, pages.width, 0.6), LINE, 7))
    pages.put(date._replace(height=0))
    for strip in (*lines, Strip(max(date.height - _height(lines), 0))):
        pages.put(strip) if strip.paints else pages.skip(strip.height)


def _paint(pages: _Pages, job: Job, document: Document, loose: bool) -> None:
    total = len(document.sheets) + len(document.annals)
    pages.turn()
    if not loose:
        _title_page(pages, document)
    for done, sheet in enumerate(document.sheets):
        job.progress(done, total)
        pages.skip(22)
        pages.need(pages.height * (1 if loose else 0.55))
        _sheet(pages, sheet)
        if loose:
            _notes(pages, document.words["notes"])
    if document.annals:
        pages.skip(22)
        pages.need(pages.height * 0.55)
        pages.put(strips.head(Sheet(document.period, document.words["annals"], ACCENT), pages.width))
    year = document.annals[-1].year if len({annal.year for annal in document.annals}) == 1 else ""
    for done, annal in enumerate(document.annals, len(document.sheets)):
        job.progress(done, total)
        if annal.year != year:
            pages.need(120)
            pages.put(
                stacked([*text(year := annal.year, Type(18, GOLD, serif=True), 0, pages.width), Strip(3)], 8)
            )
        _annal(pages, annal)


def write_pdf(job: Job, document: Document, loose: bool) -> None:
    with printing(job, PIXELS * SCALE, joined([document.title, document.period])) as (pdf, painter):
        painter.setRenderHints(HINTS)
        painter.scale(SCALE, SCALE)
        painter.translate(MARGIN, MARGIN)
        foot = joined([document.audience, document.period, document.title])
        _paint(_Pages(pdf, painter, foot, document.audience * document.private), job, document, loose)
