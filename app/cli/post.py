"""`hexcrown post`: print a year's post for the forum, or one player's private message."""

import argparse
from contextlib import closing
from pathlib import Path

from app.cli.readers import player_named
from app.cli.words import tell
from app.errors import UserError
from app.formats import forum
from app.report.post import YearPosts
from app.session import Session
from app.text.translator import system_language
from app.text.words import say, translator
from rules.core.calendar import this_year
from rules.core.systems import keeps_years
from rules.court.secrets import TABLE
from rules.hexmap.grid import Grid


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--year", type=int, metavar="N", help=tell("cli.help.year"))
    parser.add_argument("--player", metavar="NAME", help=tell("cli.help.player_post"))
    parser.add_argument("--markup", choices=forum.MARKUPS, default="plain", help=tell("cli.help.markup"))


def run(options: argparse.Namespace) -> None:
    with closing(Session.open(options.file, writable=False)) as session:
        state = session.campaign
        translator.language, translator.hex_label = system_language(), state.get(Grid).label
        if not keeps_years(state):
            raise UserError("error.no_post", file=str(options.file))
        current = this_year(state)
        year = current if options.year is None else options.year
        if not 1 <= year <= current:
            raise UserError("error.no_such_year", year=year, current=current)
        reader = TABLE if options.player is None else player_named(state, options.player)
        sections = YearPosts(session.file, state).post(reader, year)
    if not sections:
        raise UserError("error.empty_year", year=year)
    print(forum.render(sections, options.markup, say))
