"""`hexcrown check`: verify a campaign and its history."""

import argparse
from contextlib import closing
from pathlib import Path

from app.cli.words import tell
from app.errors import SPOILT, UserError
from app.storage.abandoned import count_lines
from app.storage.backups import newest_good
from app.storage.campaign_file import CampaignFile
from app.storage.check import check


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> None:
    try:
        report = check(options.file)
    except UserError as error:
        if error.message.key in SPOILT and (backup := newest_good(options.file)):
            raise UserError("error.has_backup", cause=error.message, backup=str(backup.path)) from error
        raise
    print(tell("cli.sound", file=str(options.file), **report._asdict()))
    with closing(CampaignFile(options.file, writable=False)) as file:
        if lines := count_lines(file):
            print(tell("lines.sound", n=lines))
