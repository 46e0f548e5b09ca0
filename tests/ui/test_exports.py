"""Pictures and documents, from the command and from the window."""

import re
import zlib
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from app.cli import main
from app.export.pdf import OVERLAP, lay_out
from app.render.job import Paper
from app.render.picture import MapPicture, render_map
from app.render.style import MapStyle
from rules.campaign.resizing import ResizeMap
from rules.court.secrets import GM, TABLE
from rules.hexmap.annotating import PutLabel
from rules.hexmap.annotations import Label
from rules.hexmap.edits import NoteHex, PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import terrain_at
from tests.support.secrets import PUBLIC, SECRET, plant_secrets, set_scene

BARE = MapStyle(frozenset({"pictures", "grid", "fog"}))


@pytest.fixture
def export(qapp, table, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")

    def run(name, *options, status=0):
        out = table.path.parent / name
        assert main(["export", str(table.path), str(out), *map(str, options)]) == status
        return out

    return run


def colour_at(image, picture, hex):
    return image.pixelColor((picture.viewport.place(hex) * picture.zoom - QPointF(0.5, 0.5)).toPoint())


def alike(one, other):
    return max(abs(a - b) for a, b in zip(one.getRgb(), QColor(other).getRgb(), strict=True)) < 24


@pytest.mark.parametrize("width", [60, 130, 260, 900])  # bricks, hexagons and pictures
@pytest.mark.parametrize(("pointy", "odd"), [(False, False), (False, True), (True, False), (True, True)])
def test_each_hex_is_drawn_where_it_lies(qapp, new_table, pointy, odd, width):
    table = new_table(grid=Grid(11, 9, pointy, odd, numbered=False))
    table.do(ResizeMap(west=1, north=3))
    grid = table.state.get(Grid)
    table.do(PaintTerrain(tuple(grid.hexes()), "desert"))
    table.do(PaintTerrain(tuple(hex for hex in grid.hexes() if (hex.q * 3 + hex.r) % 4 == 0), "forest"))
    picture, image = MapPicture(table.state, width, BARE), render_map(table.state, width, BARE)
    for hex in grid.hexes():
        assert alike(colour_at(image, picture, hex), terrain_at(table.state, hex).colour), hex


def test_a_png_written_in_bands_is_the_picture_drawn_whole(table, export):
    set_scene(table)
    written = QImage(str(export("map.PNG", "--width", 1601)))
    assert len(MapPicture(table.state, 1601, MapStyle()).bands()) > 1
    whole = render_map(table.state, 1601)
    assert written.size() == whole.size()
    spots = [(x, y) for y in range(0, whole.height(), 3) for x in range(y % 41, 1601, 41)]
    assert all(alike(written.pixelColor(*spot), whole.pixelColor(*spot)) for spot in spots)


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf", "html", "tmx", "csv", "json"])
def test_secrets_change_nothing_in_a_players_export(table, export, suffix):
    def content(*options):
        written = export(f"map.{suffix}", "--width", 1200, *options).read_bytes()
        if suffix == "pdf":
            # Only its streams, as the rest holds the time. Qt's outlines of letters vary by a hair from one
            # drawing to the next, so a stream is compared by its text, pictures and kinds of stroke.
            streams = map(zlib.decompress, re.findall(rb"stream\n(x.*?)\nendstream", written, re.S))
            return [re.sub(rb"(?m)^[-\d. ]+ [lc]\n|[-\d. ]+(?= m$)", b"", each) for each in streams]
        return written

    set_scene(table)
    before = content("--players"), content()
    plant_secrets(table)
    assert before[0] and content("--players") == before[0]
    assert content() != before[1]


def test_an_svg_draws_the_map_and_keeps_names_as_text(table, export):
    set_scene(table)
    plant_secrets(table)
    grid, markup = table.state.get(Grid), '<b>&"x'
    table.do(NoteHex(grid.hex_at(6, 1), markup, "", "name"))
    table.do(PutLabel(Label(0, grid.hex_at(6, 10), "]]><script>", public=True)))
    for options, secret in ((["--players"], False), ([], True)):
        out = export("map.svg", *options)
        names = {each.text for each in ElementTree.parse(out).iter("{http://www.w3.org/2000/svg}text")}
        assert names >= {*PUBLIC[1:5], markup, "]]><script>"}
        assert (SECRET in out.read_text("utf-8")) == secret
    drawing = QSvgRenderer(str(out))
    image = QImage(drawing.defaultSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawing.render(painter)
    assert alike(
        colour_at(image, MapPicture(table.state, image.width(), MapStyle()), grid.hex_at(8, 2)), "#94b9c9"
    )


def test_a_name_at_the_rim_is_not_cut_off(qapp, table):
    for place in ((0, 0), (23, 23)):
        table.do(NoteHex(table.state.get(Grid).hex_at(*place), "The Uttermost Marches"))
    picture = MapPicture(table.state, 900, MapStyle())
    view = picture.viewport.view.adjusted(-0.01, -0.01, 0.01, 0.01)
    assert [view.contains(sign.box().translated(at)) for at, sign in picture.signs] == [True, True]


@pytest.mark.parametrize("across", [1, 2, 3])
def test_a_posters_sheets_overlap_and_cover_the_map(table, export, across):
    layout = lay_out(table.state, MapStyle(), Paper("A4", across))
    parts = [part for _, part in layout.parts()]
    whole = QRect()
    for part in parts:
        whole |= part
    assert whole.size() == layout.size and layout.sheets.width() == across
    assert across == 1 or (parts[0] & parts[1]).width() == OVERLAP
    pages = re.findall(rb"/Type /Page\b", export("map.pdf", "--sheets", across).read_bytes())
    assert len(pages) == len(parts) + (across > 1)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("map.bmp", [], ".png, .svg, .pdf"),
        ("map.png", ["--width", 0], "pixels wide, not 0"),
        ("map.svg", ["--width", 10**9], "pixels wide"),
        ("map.pdf", ["--sheets", 0], "out of range"),
        ("rules.toml", ["--players"], "events"),
        ("nowhere/map.png", [], "nowhere"),
    ],
)
def test_a_bad_request_names_its_cause_and_leaves_no_file(table, export, capsys, name, options, cause):
    before = set(table.path.parent.iterdir())
    export(name, *options, status=1)
    assert cause in capsys.readouterr().err and set(table.path.parent.iterdir()) == before


def test_the_window_tells_the_size_first_and_then_writes_it(demo):
    demo.command("export_map")
    demo.fill(reader=GM, format="pdf", across=3)
    assert re.search(r"3 × \d sheets .* mm", demo.text("size"))
    demo.fill(format="png", width=640)
    whole = demo.text("size")
    demo.fill(reader=TABLE)
    assert demo.text("part") == "What the players know" and demo.text("size") != whole
    told = re.match(r"640 × (\d+) pixels", demo.text("size"))
    demo.click("ok")
    demo.pick_file(demo.folder / "handout.png")
    assert QImage(str(demo.folder / "handout.png")).height() == int(told[1])
    assert "handout.png" in demo.report
