"""The steps that write and read other formats. They load the libraries that wait to be needed."""

import base64
import csv
import json
import re
import zlib
from pathlib import Path

import zstandard
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader, QImageWriter
from PySide6.QtSvg import QSvgRenderer

from app.formats.rulesets import import_rules
from app.ui.export import report
from app.ui.export.writers import format_of, job_for
from app.ui.importing.dialog import preview_map
from app.ui.self_test.screens import expect_picture
from app.ui.self_test.seat import Seat, expect
from app.ui.words import say
from rules.core.realms import Realm
from rules.core.state import State
from rules.hexmap.grid import Grid
from rules.hexmap.records import terrain_id
from rules.house.rule_set import rule_set_of

WIDTH = 640


def _export(seat: Seat, extension: str) -> Path:
    path = seat.campaign.with_suffix(f".{extension}")
    format_of(path).write(job_for(seat.game.session, path, width=WIDTH))
    return path


def pictures(seat: Seat) -> None:
    picture = QImage(str(_export(seat, "png")))
    expect(picture.width() == WIDTH, "the PNG has the wrong size")
    expect_picture(picture, "the PNG")
    expect(QSvgRenderer(str(_export(seat, "svg"))).isValid(), "the SVG cannot be read")
    _expect_pdf(_export(seat, "pdf"))
    for kind in (b"jpeg", b"webp"):  # of portraits, and of a picture to trace over
        stored = QBuffer()
        QImageWriter(stored, QByteArray(kind)).write(picture)
        stored.close()
        expect_picture(QImageReader(stored).read(), f"a {kind.decode()} picture")


def _expect_pdf(path: Path) -> None:
    content = path.read_bytes()
    expect(content.startswith(b"%PDF") and b"%%EOF" in content[-16:], f"{path.name} is not a whole PDF")


def tables(seat: Seat) -> None:
    grid = seat.state.get(Grid)
    with _export(seat, "csv").open(encoding="utf-8-sig", newline="") as file:
        expect(len(list(csv.DictReader(file))) == grid.width * grid.height, "the hex key lacks hexes")
    expect(json.loads(_export(seat, "json").read_bytes()), "the JSON is empty")


def rule_set(seat: Seat) -> None:
    read = import_rules(_export(seat, "toml"), seat.state)
    expect(read.rules == rule_set_of(seat.state), "the rule set has not come back as it was written")


def reports(seat: Seat) -> None:
    page, printed = seat.folder / "report.html", seat.folder / "report.pdf"
    for path in (page, printed):
        report.write(job_for(seat.game.session, path))
    text, name = page.read_text("utf-8"), say(seat.state.get(Realm, seat.game.realm).name)
    expect(name in text and "<img" in text, "the report lacks the realm or the map")
    _expect_pdf(printed)


def _as_zstd(layer: re.Match[str]) -> str:
    cells = zlib.decompress(base64.b64decode(layer[1]))
    return f'compression="zstd">{base64.b64encode(zstandard.compress(cells)).decode()}'


def _terrains(state: State) -> list[str]:
    grid = state.get(Grid)
    return [terrain_id(state, grid.hex_at(x, y)) for x in range(grid.width) for y in range(grid.height)]


def tiled(seat: Seat) -> None:
    """Out to Tiled's format and, repacked with zstd, in again as a new campaign."""
    path, before = _export(seat, "tmx"), _terrains(seat.state)
    text, layers = re.subn(r'compression="zlib">([^<]+)', _as_zstd, path.read_text("utf-8"))
    expect(layers, "the TMX has no layer")
    path.write_text(text, "utf-8")
    preview_map(seat.window, path, seat.folder, seat.window.show_session)
    seat.settle()
    seat.click("ok")
    expect(seat.game.session.file.path.name != seat.campaign.name, "the import has made no campaign")
    expect(_terrains(seat.state) == before, "the imported terrain differs")
    seat.window.open_file(seat.campaign)
