"""The steps that write and read other formats. They load the libraries that wait to be needed."""

import csv
import json
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader, QImageWriter
from PySide6.QtSvg import QSvgRenderer

from app.ui.export.writers import format_of, job_for
from app.ui.self_test.screens import expect_picture
from app.ui.self_test.seat import Seat, expect
from rules.hexmap.grid import Grid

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
