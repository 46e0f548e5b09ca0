"""`hexcrown [FILE]`: open the window."""

import argparse
from pathlib import Path


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> None:
    from app.qt_libraries import require_qt

    require_qt()
    from app.ui.application import run as run_window

    run_window(options.file)
