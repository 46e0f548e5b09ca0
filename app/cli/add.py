"""`hexcrown add`: bring a spreadsheet's rows into a campaign, as one undo step."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from app.cli.words import tell
from app.errors import UserError
from app.formats.sheets.cells import read_cells
from app.formats.sheets.characters import CHARACTERS
from app.formats.sheets.columns import Headed, find_headers, plain
from app.formats.sheets.key import KEY
from app.formats.sheets.magic_items import MAGIC_ITEMS
from app.formats.sheets.orders import ORDERS
from app.formats.sheets.reading import SheetKind, likely_tabs, read_sheet
from app.session import Session
from rules.core.messages import Phrase, listing

KINDS: dict[str, SheetKind] = {
    "characters": CHARACTERS,
    "orders": ORDERS,
    "items": MAGIC_ITEMS,
    "key": KEY,
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("kind", choices=KINDS, help=tell("cli.help.sheet_kind"))
    parser.add_argument("sheet", type=Path, metavar="SHEET", help=tell("cli.help.sheet"))
    parser.add_argument("--tab", metavar="NAME", help=tell("cli.help.tab"))


def _warn(what: Phrase) -> None:
    print(*tell("journal.plain", what=what).splitlines(), file=sys.stderr)


def _tab(kind: SheetKind, path: Path, name: str | None) -> Headed:
    tabs = find_headers(read_cells(path), kind.columns)
    if not tabs:
        raise UserError("intake.empty")
    if name is None or tabs[0].sheet.separator:
        found = likely_tabs(kind, tabs)
    elif not (found := [tab for tab in tabs if plain(tab.sheet.name) == plain(name)]):
        raise UserError("intake.no_tab", name=name, tabs=listing(tab.sheet.name for tab in tabs))
    if len(found) > 1:
        raise UserError("intake.which_tab", tabs=listing(tab.sheet.name for tab in found))
    return found[0]


def run(options: argparse.Namespace) -> None:
    kind = KINDS[options.kind]
    tab = _tab(kind, options.sheet, options.tab)
    with closing(Session.open(options.file)) as session:
        reading = read_sheet(kind, tab, session.campaign, kind.realm(session.campaign))
        if reading.proposal is None:
            if len(reading.faults) == 1:
                raise UserError("journal.plain", what=reading.faults[0].message)
            for fault in reading.faults:
                _warn(fault.message)
            raise UserError("intake.refused", n=len(reading.faults), file=str(options.sheet))
        session.play(reading.proposal.action)
    if session.left:
        print("hexcrown:", tell("lines.kept_undone", n=len(session.left.numbers)), file=sys.stderr)
    for caution in filter(None, (reading.unread, *reading.proposal.cautions)):
        _warn(caution)
    print(tell("journal.plain", what=reading.proposal.summary))
