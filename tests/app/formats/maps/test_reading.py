"""What holds for every format: spellings that make no difference, guesses, and refusals."""

import gzip
import os

import pytest

from app.cli import main
from app.formats.maps import limits
from app.formats.maps.source import Ground
from app.formats.maps.vocabulary import guess
from tests.support.maps import (
    DRAWINGS,
    OBJECTS,
    TERRAIN,
    TEXT_MAPPER,
    chunked,
    layer,
    tiles,
    tmj,
    tmx,
    worldographer,
    wxx,
)

SAMPLES = {"tmx": tmx(layer(), OBJECTS), "tmj": tmj(), "wxx": worldographer(DRAWINGS), "text": TEXT_MAPPER}
SPELLINGS = {
    **{
        name: lambda text, name=name: text.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1251")
    },
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "padded": lambda text: f"\n \n{text}\n\n\x1a".encode(),
    "gzip": wxx,
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_spelling_makes_no_difference(imported, sample):
    clean = imported(SAMPLES[sample])
    assert clean.terrain == TERRAIN
    assert [
        name for name, spell in SPELLINGS.items() if imported(spell(SAMPLES[sample])).state != clean.state
    ] == []


@pytest.mark.parametrize(
    ("data", "name", "read_as"),
    [
        ('0101 sea "Frösche"\n'.encode("cp1252"), "Frösche", "Windows-1252"),
        ('0101 sea "ЯР"\n'.encode("cp1251"), "ЯР", "Windows-1251"),
        ('0101 sea "Тихая заводь"\n#'.encode() + b"\xff\n", "Тихая заводь", "UTF-8"),
    ],
)
def test_a_guessed_encoding_is_reported(imported, data, name, read_as):
    arrival = imported(data)
    assert arrival.notes[1, 1][0] == name and arrival.report.endswith(read_as)


def test_an_old_doctype_is_not_fetched_and_a_declared_encoding_is_believed(imported):
    text = tmx().replace('UTF-8"?>', 'KOI8-R"?><!DOCTYPE map SYSTEM "http://example.invalid/map.dtd">')
    assert imported(text.encode("koi8-r")).terrain == TERRAIN


@pytest.mark.parametrize(
    ("terrain", "names"),
    [
        ("water", "Water Kelp Heavy, deep_sea, OceanTile, Озеро, морское дно"),
        ("mountains", "Mountains Forest Jungle, Mountain Snowcapped, moutain, Горы, ВУЛКАН"),
        ("hills", "Hills Forest Deciduous, green_hills, Лесистые холмы"),
        ("swamp", "Flat Forest Wetlands, swamp2, Топи"),
        ("forest", "Flat Forest Jungle, woods, Хвойный лес, тайга"),
        ("desert", "Flat Desert Cold, Other Badlands, Пески"),
        ("tundra", "Flat Snowfields, Лёд"),
        ("plains", "Flat Farmland, Flat Grazing Land, Степь, лесостепь"),
        ("", "Underdark Open, fountain, search, Hex4_FlatTop, Город, лестница, office, полено"),
    ],
)
def test_guesses(terrain, names):
    assert {name: guess(Ground(name, (name,))) for name in names.split(", ")} == dict.fromkeys(
        names.split(", "), terrain
    )


@pytest.mark.parametrize("sample", ["tmx", "tmj", "wxx"])
def test_a_file_cut_anywhere_is_called_truncated(refusal, sample):
    whole = wxx(SAMPLES[sample]) if sample == "wxx" else SAMPLES[sample].rstrip().encode()
    assert all("truncated" in refusal(whole[:size]) for size in (*range(8, len(whole), 7), len(whole) - 1))


def _with_doctype(declarations, text):
    return text.replace("?>", f"?><!DOCTYPE map [{declarations}]>", 1)


REFUSED = {
    "not hexagonal": [
        tmx(orientation="staggered"),
        tmj(orientation="orthogonal"),
        wxx(worldographer(orientation="SQUARE")),
        "0101 white\ninclude https://example.invalid/gridmapper.txt\n",
    ],
    "entities": [
        _with_doctype('<!ENTITY a "b">', tmx()),
        wxx(_with_doctype('<!ENTITY a SYSTEM "secret.txt">', worldographer("&a;"))),
        _with_doctype('<!ATTLIST map a CDATA "b">', tmx()),
    ],
    "limit is 2000 × 2000": [
        tmx(width=2001),
        tmx(width=2001)[:-20],  # told by the opening tag, before the rest is read
        tmj(height=10**12),
        tmx(chunked({(0, 0): [[1]], (-2000, 0): [[1]]}), infinite=1),
        worldographer().replace('tilesWide="3"', 'tilesWide="99999"'),
        "0001.0001 sea\n0001.2001 sea\n",
    ],
    "numbers pass the limit": [tmx(chunked({(10**6, 0): [[1]]}), infinite=1), "100000.01 sea\n"],
    "does not hold exactly": [
        *(
            tmx(layer([[1] * 9000], each).replace('"9000"', '"3"'))
            for each in ("csv", "xml", "", "zlib", "zstd")
        ),
        *(
            tmx().replace("3,1,1", cells)
            for cells in ("3,1", "3,,1", "3,1 1,1", "3,-1,1", "3,1,4294967296", "3,x,1", "3,1.5,1", "3,1,,")
        ),
        tmx(layer(encoding="zlib").replace("zlib", "lzma")),
        worldographer(grid=tiles().replace("2\t-3.0", "sea\t-3.0")),
        worldographer().replace('tilesHigh="2"', 'tilesHigh="3"'),
    ],
    "truncated": [
        '0101 sea\n0102 hill "Old',
        "0101 sea\n010",
        "```text-mapper\n0101 sea\n",
        tmx().encode("utf-16")[:301],
    ],
    "damaged": [
        tmx(width="wide"),
        tmx().replace("</data>", ""),
        tmj().replace(":", "", 1),
        tmj(layers=3),
        wxx(tmx())[:-8] + bytes(8),
    ],
    "nested": [tmx("<group>" * 70 + "</group>" * 70), '{"a":' + "[" * 5000 + "]" * 5000 + "}"],
    "is empty": [b"", " \n"],
    "no hexes": [tmx(width=0), tmx(chunked({(0, 0): [[0]]}), infinite=1)],
    "a Tiled tileset": ["<tileset/>", '{"type": "tileset"}'],
    "not a Tiled": [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe",
        "{}",
        "<?xml version='1.0'?><html/>",
        "Dear all,\n2024 was\na good year.\n",
    ],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(refusal, cause):
    assert [said for said in map(refusal, REFUSED[cause]) if cause not in said] == []


def test_a_gzip_bomb_is_refused(refusal):
    assert "256 MB when unpacked" in refusal(gzip.compress(bytes(limits.MEGABYTE)) * 2000)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("cells", tmx(layer())),
        ("cells", TEXT_MAPPER),
        ("parts", tmx()),
        ("parts", tmj()),
        ("terrains", worldographer()),
        ("terrains", TEXT_MAPPER),
        ("things", tmx(layer(), OBJECTS)),
        ("steps", "0101 sea\n0101-0909 road\n"),
    ],
)
def test_each_limit_refuses(refusal, monkeypatch, limit, content):
    monkeypatch.setitem(limits.MOST, limit, 2)
    assert "the limit is 2" in refusal(content)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.tmx").write_text('-0100 fin\n0000 sea "Bay"\n0000-0001 canyon\n000001 hill\n')
    return tmp_path


def test_the_command_imports_and_reports_and_the_hex_key_has_the_source_s_numbers(folder, capsys):
    assert main(["import", "map.tmx", "a.hexcrown"]) == 0
    said = capsys.readouterr().out
    assert all(
        part in said for part in ("fin (1): a terrain of its own", "sea (1): Water", "canyon", "--layer 2")
    )
    assert main(["check", "a.hexcrown"]) == main(["export", "a.hexcrown", "key.csv"]) == 0
    assert (folder / "key.csv").read_text().splitlines()[1:] == [
        "-1,0,fin,,,,,,,,,,,,,,,,",
        "0,0,water,,,,,,Bay,,,,,,,,,,",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["map.tmx", "old.hxm"], "already exists"),
        (["map.tmx", "map.tmx"], "already exists"),
        (["old.hxm", "a.hexcrown"], "Open it in Worldographer"),
        (["none.tmx", "a.hexcrown"], "no such file"),
        ([".", "a.hexcrown"], "is a folder"),
        (["map.tmx", "a.hexcrown", "--layer", "3"], "up to 2"),
        (["map.tmx", "a.hexcrown", "--layer", "0"], "--layer"),
    ],
)
def test_a_refused_command_changes_nothing(folder, capsys, arguments, cause):
    (folder / "old.hxm").write_bytes(b"\xac\xed\0\x05")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(["import", *arguments]) != 0 and cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_on(folder, imported):
    os.mkfifo(folder / "pipe")
    assert main(["import", "pipe", "a.hexcrown"]) == 1
    assert len(imported(tmx(tileset='<tileset firstgid="1" source="pipe"/>')).terrain) == 5
