"""The reader that every kind of sheet shares, on a kind made for the test."""

import zipfile
from random import Random

import pytest
from xlsxwriter import Workbook

from app.errors import UserError
from app.formats.sheets.cells import pasted_cells, read_cells
from app.formats.sheets.columns import Column, find_headers
from app.formats.sheets.reading import Proposal, SheetKind, SheetTemplate, likely_tabs, read_sheet
from app.formats.sheets.rows import Vocabulary
from app.formats.sheets.template import write_template
from rules.core.messages import Text, msg
from tests.support.words import render

METALS = Vocabulary({"iron": [Text("Iron", "Железо")], "gold": [Text("Gold", "Золото")]})


def values(state, realm, rows):
    found = [
        (
            row.text("name", 40, True),
            row.whole("price", -9000, 9000),
            row.flag("rare"),
            row.choice("metal", METALS),
        )
        for row in rows
    ]
    return Proposal(found, msg("intake.add"))


WARES = SheetKind(
    msg("intake.files"),
    msg("intake.empty"),
    (
        Column("name", Text("Name", "Название"), True, hint="What it is"),
        Column("price", Text("Price", "Цена")),
        Column("rare", Text("Rare", "Редкость")),
        Column("metal", Text("Metal", "Металл"), also=("made of",)),
    ),
    values,
    most=5,
)
CLEAN = [("Щит, круглый", -3, True, "iron"), ("Кубок\nс крышкой", 1200, False, "gold")]
ROWS = [["name", "price", "rare", "metal"], ["Щит, круглый", -3, True, "iron"], [], [*CLEAN[1]]]


def read(sheets, matches=None):
    (tab,) = likely_tabs(WARES, find_headers(sheets, WARES.columns))
    return read_sheet(WARES, tab, None, 0, matches)


def faults(text):
    reading = read(pasted_cells(text))
    assert reading.proposal is None
    return [render(fault.message) for fault in reading.faults]


def workbook(path, **tabs):
    with Workbook(path) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(rows, 2):
                tab.write_row(number, 1, row)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    "text",
    [
        'name,price,rare,metal\n"Щит, круглый",-3,yes,iron\n"Кубок\nс крышкой","1,200",no,gold',
        "sep=;\r\nТовары, 1774;;\r\n\r\nЦЕНА; Название ;Редкость:;металл\r\n"
        "–3;Щит, круглый;Да;железо\r\n;;;\r\n"
        '1 200,00;"Кубок\r\nс крышкой";нет;ЗОЛОТО\r\n',
        "Name\tPrice (gp)\tRare?\tMade_Of\nЩит, круглый\t-3.0\tx\tIron\n"
        "Name\tPrice (gp)\tRare?\tMade_Of\n"
        '"Кубок\nс крышкой"\t+1200\t0\tgold\n',
    ],
)
def test_text_as_people_save_it_reads_as_the_clean_sheet(tmp_path, text, encoding):
    (tmp_path / "wares.csv").write_bytes(text.encode(encoding))
    assert read(read_cells(tmp_path / "wares.csv")).proposal.action == CLEAN


def test_a_workbook_is_read_from_the_tab_that_fits_and_its_rows_keep_their_numbers(tmp_path):
    reading = read(read_cells(workbook(tmp_path / "wares.csv", About=[["Read me"]], Stock=ROWS)))
    assert (reading.proposal.action, [row.number for row in reading.rows]) == (CLEAN, [4, 6])
    two = find_headers(read_cells(workbook(tmp_path / "two.xlsx", Old=ROWS, New=ROWS)), WARES.columns)
    assert [tab.sheet.name for tab in likely_tabs(WARES, two)] == ["Old", "New"]


def test_an_open_document_sheet(tmp_path):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value:d}"/>'
        lines = "".join(f"<text:p>{line}</text:p>" for line in value.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS if row)
    with zipfile.ZipFile(tmp_path / "wares.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr(
            "content.xml", f'<office:body><table:table table:name="A">{rows}</table:table></office:body>'
        )
    assert read(read_cells(tmp_path / "wares.ods")).proposal.action == CLEAN


def test_a_pasted_cell_keeps_its_quotation_marks_and_a_true_minus_is_a_minus():
    reading = read(pasted_cells('name\tprice\n"Ray" sword\t−7\n'))
    assert reading.proposal.action == [('"Ray" sword', -7, None, None)]


def test_every_wrong_cell_is_named_at_once():
    assert faults(f"Wares\n\nname;Price;rare;metal\n;1,5;maybe;tin\n{'x' * 41};1.500\nCup;9001;;;odd") == [
        "Row 4, column A (name): the cell is empty",
        'Row 4, column B (Price): "1,5" is not a whole number',
        'Row 4, column C (rare): "maybe" is neither yes nor no',
        'Row 4, column D (metal): "tin" is not known',
        "Row 5, column A (name): the text has 41 characters, and the limit is 40",
        'Row 5, column B (Price): "1.500" could be thousands or a fraction. Write digits alone',
        "Row 6, column B (Price): " + render(msg("refusal.out_of_range", value=9001, least=-9000, most=9000)),
        'Row 6, column E: this cell has no heading. If a cell has ";" in its text, '
        "put the cell in quotation marks",
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("price\n1", 'A needed column is missing: "Name" (name).'),
        ("name,price\n,", "There are no rows under the headings."),
        ("name\n" + "Cup\n" * 6, "The sheet has 6 rows, and the limit is 5."),
        ("name,Название\na,b", "Row 1, column B (Название): column A has the same meaning."),
        ('name,price\nCup,1\n"Bowl,2\nJug,3', "Row 3: a quotation mark is not closed"),
    ],
)
def test_a_sheet_of_the_wrong_shape_is_refused_with_the_cause(text, fault):
    (found,) = faults(text)
    assert found.startswith(fault)


def test_the_gm_may_say_what_a_word_means_and_is_told_of_columns_that_are_not_read():
    sheets = pasted_cells("name,metal,owner\nCup,Aurum,Anna\nJug,aurum")
    (word,) = read(sheets).unmatched
    reading = read(sheets, {word: "gold"})
    assert [row[3] for row in reading.proposal.action] == ["gold", "gold"]
    assert render(reading.unread) == "This column is not read: owner."


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_laid_out(tmp_path):
    with Workbook(tmp_path / "far.xlsx") as book:
        tab = book.add_worksheet()
        tab.write("A1", "name")
        tab.write("XFD1048576", "oops")
    with pytest.raises(UserError) as refusal:
        read_cells(tmp_path / "far.xlsx")
    assert "column XFD and row 1048576" in render(refusal.value.message)


def test_a_damaged_workbook_is_read_or_refused(tmp_path):
    path, random, refused = workbook(tmp_path / "wares.xlsx", Stock=ROWS), Random(1), 0
    sound = path.read_bytes()
    for _ in range(150):
        at = random.randrange(4, len(sound))
        path.write_bytes(sound[:at] + random.randbytes(2) + sound[at + 2 :] * (random.random() < 0.8))
        try:
            read_cells(path)
        except UserError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_template_reads_back_and_holds_no_formula(tmp_path, language):
    names = ["=1+1", "{=A1}", "<r>a</r>", "007"]
    template = SheetTemplate([{"name": name, "price": -2} for name in names], {"metal": ["=2+2"]})
    write_template(tmp_path / "t.xlsx", WARES, template, lambda words: render(words, language))
    assert read(read_cells(tmp_path / "t.xlsx")).proposal.action == [(name, -2, None, None) for name in names]
    with zipfile.ZipFile(tmp_path / "t.xlsx") as file:
        assert not any(
            b"<f" in file.read(name).replace(b"<formula1>lists", b"")
            for name in file.namelist()
            if "worksheets/s" in name
        )
