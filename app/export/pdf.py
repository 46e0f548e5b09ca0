"""The map on paper: one page with its legend, or a poster of overlapping sheets and a page for the legend."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPdfWriter

from app.errors import UserError
from app.render.art import INK, PAPER, faded, moved, pen, set_inks
from app.render.geometry import ROOT3
from app.render.job import Job, Paper
from app.render.legend import HEADING, ROW, legend_height, legend_lines, paint_legend, write_text
from app.render.paper import PAPERS, printing
from app.render.picture import MapPicture, bounds_of, style_of
from app.render.signs import draw_sign
from app.render.style import MapStyle
from app.render.warning import paint_warning
from app.text.words import say, tr
from rules.core.calendar import date, now
from rules.core.refusals import require_between
from rules.core.state import State

MOST_ACROSS = 8
MOST_SHEETS = 100
DPI = 300
MM = DPI / 25.4
MARGIN = round(10 * MM)
OVERLAP = round(8 * MM)
ZOOM = 2.6  # dots that stand for a pixel of a screen


class Layout(NamedTuple):
    landscape: bool
    room: QSize  # on a sheet, in dots
    size: QSize  # of the whole map
    sheets: QSize  # across and down
    legend_apart: bool
    hex_width: float  # from side to side, in millimetres

    @property
    def millimetres(self) -> QSize:
        return self.size / MM

    def parts(self) -> Iterator[tuple[str, QRect]]:
        step = self.room - QSize(OVERLAP, OVERLAP)
        for down in range(self.sheets.height()):
            for across in range(self.sheets.width()):
                part = QRect(QPoint(across * step.width(), down * step.height()), self.room)
                yield f"{chr(ord('A') + across)}{down + 1}", part & QRect(QPoint(), self.size)


def lay_out(state: State, style: MapStyle, paper: Paper, area: QRectF | None = None) -> Layout:
    """The paper is turned whichever way makes one page's map larger, or wastes less of a poster."""
    require_between(paper.across, 1, MOST_ACROSS)
    bounds, lines = bounds_of(state, area), len(list(legend_lines(state, style)))
    upright = QPageSize(PAPERS[paper.size]).sizePixels(DPI) - QSize(2 * MARGIN, 2 * MARGIN)

    def turned(landscape: bool) -> Layout:
        room, down = upright.transposed() if landscape else upright, 1
        legend = legend_height(lines, room.width() / ZOOM) * ZOOM + 3 * MM
        apart = paper.across > 1 or legend > room.height() / 3
        scale = (paper.across * (room.width() - OVERLAP) + OVERLAP) / bounds.width()
        if paper.across == 1:
            scale = min(scale, (room.height() - legend * (not apart) - 2) / bounds.height())
        else:  # rather a little smaller than a row of sheets for a sliver
            step = room.height() - OVERLAP
            down = max(math.ceil((bounds.height() * scale * 0.88 - OVERLAP) / step), 1)
            scale = min(scale, (down * step + OVERLAP - 2) / bounds.height())
        size = QSize(max(int(bounds.width() * scale), 1), math.ceil(bounds.height() * scale))
        across = max(math.ceil((size.width() - OVERLAP) / (room.width() - OVERLAP)), 1)
        return Layout(landscape, room, size, QSize(across, down), apart, scale * ROOT3 / MM)

    def merit(layout: Layout) -> float:
        return layout.size.width() * layout.size.height() / layout.sheets.height()

    layout = max(turned(False), turned(True), key=merit)
    if (sheets := layout.sheets.width() * layout.sheets.height()) > MOST_SHEETS:
        raise UserError("error.too_many_sheets", n=sheets, most=MOST_SHEETS)
    return layout


def page_picture(job: Job) -> MapPicture:
    layout = lay_out(job.state, style_of(job), job.paper, job.area)
    return MapPicture(job.state, layout.size.width(), style_of(job), ZOOM, job.area)


def _paint_joins(painter: QPainter, name: str, part: QRect) -> None:
    """In the margin: the sheet's name, and ticks where its neighbour's edge goes."""
    painter.setPen(pen(INK, 2))
    if part.left():
        for y in (-4 * MM, part.height() + MM):
            painter.drawLine(QPointF(OVERLAP, y), QPointF(OVERLAP, y + 3 * MM))
    if part.top():
        for x in (-4 * MM, part.width() + MM):
            painter.drawLine(QPointF(x, OVERLAP), QPointF(x + 3 * MM, OVERLAP))
    write_text(painter, QRectF(OVERLAP + 3 * MM, -5 * MM, 60 * MM, 4 * MM), tr("legend.sheet", name=name), 32)


def _paint_plan(painter: QPainter, picture: MapPicture, layout: Layout) -> float:
    """The poster in small, with the name of each sheet. Gives the height that it took."""
    small = layout.size.scaled(
        layout.room.width(), layout.room.height() // 2, Qt.AspectRatioMode.KeepAspectRatio
    )
    share = small.width() / layout.size.width()
    plan = MapPicture(picture.state, max(small.width() // 2, 1), picture.style, area=picture.bounds)
    painter.drawImage(QRect(QPoint(), small), plan.image(QRect(QPoint(), plan.size)))
    for name, part in layout.parts():
        box = QRectF(QPointF(part.topLeft()) * share, part.size().toSizeF() * share)
        set_inks(painter, pen(INK, 2), faded(PAPER, 0))
        painter.drawRect(box)
        tab = QRectF(box.left() + 2 * MM, box.top() + 2 * MM, 9 * MM, 5 * MM)
        painter.fillRect(tab, QColor(PAPER))
        write_text(painter, tab.adjusted(MM, 0, 4 * MM, 0), name, 40, bold=True)
    return small.height() + 4 * MM


def _paint_pages(pdf: QPdfWriter, painter: QPainter, job: Job, layout: Layout) -> None:
    def begin_page(first: bool = False) -> None:
        if not first:
            pdf.newPage()
        if job.warning:  # in the margin, between a poster's ticks and its sheet's name
            paint_warning(
                painter, QRectF(45 * MM, -5.5 * MM, layout.room.width() - 90 * MM, 4.5 * MM), say(job.warning)
            )

    style, parts = style_of(job), list(layout.parts())
    picture = page_picture(job)
    top = layout.size.height() + 3 * MM
    for index, (name, part) in enumerate(parts):
        job.progress(index, len(parts))
        begin_page(first=not index)
        with moved(painter, 0 if parts[1:] else (layout.room.width() - part.width()) // 2):
            if parts[1:]:
                _paint_joins(painter, name, part)
            box = QRect(QPoint(), part.size())
            painter.setClipRect(box)
            painter.fillRect(box, QColor(picture.margin))
            picture.paint(painter, part, draw_sign)
    if layout.legend_apart:
        begin_page()
        top = _paint_plan(painter, picture, layout) if parts[1:] else 0
    title = tr("legend.title", name=job.name, date=date(job.state, now(job.state)))
    lines, width = list(legend_lines(job.state, style)), layout.room.width() / ZOOM
    while True:
        rows = int(((layout.room.height() - top) / ZOOM - HEADING) / ROW + 0.1)
        fitting = max(
            count for count in range(len(lines) + 1) if legend_height(count, width) <= HEADING + rows * ROW
        )
        with moved(painter, 0, top, ZOOM):
            paint_legend(painter, title, lines[:fitting], width)
        lines, top = lines[fitting:], 0
        if not lines:
            return
        begin_page()


def write(job: Job) -> None:
    layout = lay_out(job.state, style_of(job), job.paper, job.area)
    with printing(job, DPI, landscape=layout.landscape) as (pdf, painter):
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
        painter.translate(MARGIN, MARGIN)
        _paint_pages(pdf, painter, job, layout)
