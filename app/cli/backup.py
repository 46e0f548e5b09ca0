"""`hexcrown backup`: keep a checked copy of a campaign. The window runs it too."""

import argparse
from pathlib import Path

from app.cli.words import tell
from app.storage.backups import take_backup


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> None:
    print(tell("cli.created", file=str(take_backup(options.file).path)))
