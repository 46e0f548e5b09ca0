"""The hex key as a booklet: the whole map, then each part of it with its own hexes."""

from collections import defaultdict

from msgspec.structs import replace
from PySide6.QtGui import QPolygonF

from app.formats.report.document import Card, Cards, Document, Sheet
from app.render.geometry import Geometry, point
from app.render.job import Job
from app.render.picture import style_of
from app.report.compose import document
from app.report.drawings import map_drawings, map_part
from app.report.hex_sheet import hex_card
from app.report.lettering import ACCENT
from app.text.days import date_text
from app.text.words import tr
from rules.core.hexes import Hex
from rules.core.state import Change, State
from rules.hexmap.grid import Grid
from rules.key.entries import keyed_hexes

COLUMNS, ROWS = 16, 10  # of a part, which is as many as show their numbers across a page


def _part(job: Job, state: State, place: tuple[int, int], hexes: list[Hex]) -> Sheet:
    grid = state.get(Grid)
    (left, top), geometry = (place[0] * COLUMNS, place[1] * ROWS), Geometry(grid)
    ends = (
        grid.hex_at(left, top),
        grid.hex_at(min(left + COLUMNS, grid.width) - 1, min(top + ROWS, grid.height) - 1),
    )
    corners = (grid.hex_at(left, top), grid.hex_at(left + COLUMNS - 1, top + ROWS - 1))
    area = (
        QPolygonF([point(geometry.centre(hex)) for hex in corners])
        .boundingRect()
        .adjusted(-1.5, -1.5, 1.5, 1.5)
    )
    style = style_of(job)._replace(hidden=job.hidden | {"labels"})  # they would cover the numbers
    picture = Card(tr("page.map"), picture=map_part(state, style, area))
    cards = [
        hex_card(state, hex, not job.players) for hex in sorted(hexes, key=lambda hex: grid.offset(*hex))
    ]
    title = tr("key.part", first=ends[0], last=ends[1])
    return Sheet(tr("key.title"), title, ACCENT, blocks=[Cards(1, [picture]), Cards(2, cards)])


def booklet(job: Job) -> Document:
    grid = job.state.get(Grid)
    state = job.state.after([Change(Grid, grid.key, grid, replace(grid, numbered=True))])
    parts = defaultdict(list)
    for hex in keyed_hexes(state):
        column, row = grid.offset(*hex)
        parts[column // COLUMNS, row // ROWS].append(hex)
    sheets = []
    for done, place in enumerate(sorted(parts)):
        job.progress(done, len(parts))
        sheets.append(_part(job, state, place, parts[place]))
    made = document(job, job.name, date_text(state), sheets)
    return made._replace(
        words={**made.words, "chronicle": tr("key.title")},
        maps=map_drawings(job.state, style_of(job), job.progress),
    )
