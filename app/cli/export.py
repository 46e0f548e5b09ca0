"""`hexcrown export`: write a campaign in another format."""

import argparse
from contextlib import closing
from pathlib import Path

from app.cli.words import tell


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("out", type=Path, metavar="OUT.json")


def run(options: argparse.Namespace) -> None:
    from app.session import Session

    with closing(Session.open(options.file, writable=False)) as session:
        session.export(options.out)
    print(tell("cli.created", file=str(options.out)))
