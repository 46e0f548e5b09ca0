"""`hexcrown history`: list a campaign's abandoned lines of play, or switch to one."""

import argparse
from contextlib import closing
from pathlib import Path

from app.cli.words import tell
from app.errors import UserError
from app.session import Session
from app.storage.abandoned import abandoned_lines
from rules.core.calendar import date, now


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--restore", type=int, metavar="N", help=tell("cli.help.restore"))
    either.add_argument("--long", action="store_true", help=tell("cli.help.long"))


def _restore(path: Path, line: int) -> None:
    with closing(Session.open(path)) as session:
        session.switch(line)
        today = date(session.campaign, now(session.campaign))
        print(tell("lines.restored" if session.left else "lines.switched", date=today))


def run(options: argparse.Namespace) -> None:
    with closing(Session.open(options.file, writable=False)) as session:
        lines, state = abandoned_lines(session.file), session.campaign
    if options.restore is not None:
        if not 1 <= options.restore <= len(lines):
            raise UserError("lines.no_such", n=options.restore, count=len(lines), file=str(options.file))
        _restore(options.file, lines[options.restore - 1].id)
        return
    listed = [(number, line) for number, line in enumerate(lines, 1) if not (options.long and line.short)]
    for number, line in listed:
        dates = {"date": date(state, line.month), "parted": date(state, line.parted)}
        print(tell("lines.listed", number=number, n=line.moves, last=line.last.title, **dates))
    if not listed:
        print(tell("lines.only_short" if lines else "lines.none"))
