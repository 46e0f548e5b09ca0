"""`hexcrown check`: verify a campaign and its history."""

import argparse
from pathlib import Path

from app.cli.words import tell


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> None:
    from app.storage.check import check

    print(tell("cli.sound", file=str(options.file), **check(options.file)._asdict()))
