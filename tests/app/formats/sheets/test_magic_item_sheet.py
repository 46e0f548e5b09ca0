"""The GM's magic items, from a sheet."""

import pytest

from app.formats.sheets.cells import pasted_cells, read_cells
from app.formats.sheets.columns import find_headers
from app.formats.sheets.magic_items import MAGIC_ITEMS
from app.formats.sheets.reading import likely_tabs, read_sheet
from app.formats.sheets.template import write_template
from rules.kingdom.records import MagicItem
from tests.support.words import render


def read(table, cells):
    (tab,) = likely_tabs(MAGIC_ITEMS, find_headers(cells, MAGIC_ITEMS.columns))
    return read_sheet(MAGIC_ITEMS, tab, table.state, 0)


def add(table, text):
    table.do(read(table, pasted_cells(text)).proposal.action)
    return [(each.name, each.gold, each.tier, each.description) for each in table.state.all(MagicItem)]


@pytest.mark.parametrize(
    "price", ["12500", "12,500 gp", "12 500 зм", "12500 золотых", "12500.00", "12,500GP"]
)
def test_a_price_is_read_as_lists_write_it(table, price):
    assert add(table, f"Item\tCost\nWand\t{price}") == [("Wand", 12500, "green", "")]


def test_a_name_that_is_listed_changes_its_item_and_keeps_what_the_sheet_leaves_out(table):
    add(table, "Название;Цена;Разряд;Описание\nЖезл;100;синий;Светится")
    assert add(table, "name,price\nжезл,200\nCup,9") == [
        ("жезл", 200, "blue", "Светится"),
        ("Cup", 9, "white", ""),
    ]


def test_every_wrong_cell_is_named(table):
    reading = read(table, pasted_cells("name;price;grade\nWand;a lot;red\nwand;-1\nCup;5 sp\nRod;1.500"))
    assert reading.proposal is None
    assert [(each.row, each.place) for each in reading.faults] == [
        (2, 1),
        (2, 2),
        (3, 0),
        (3, 1),
        (4, 1),
        (5, 1),
    ]
    assert "row 2" in render(reading.faults[2].reason)


def test_the_template_holds_the_list_and_reads_back_the_same(table, tmp_path):
    add(table, "name;price;grade;description\n=Wand;12500;blue;Glows")
    write_template(tmp_path / "items.xlsx", MAGIC_ITEMS, MAGIC_ITEMS.template(table.state, 0), render)
    assert not table.do(read(table, read_cells(tmp_path / "items.xlsx")).proposal.action).changes
