"""Asking the GM for a file."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from app.ui.words import tr

SUFFIX = "hexcrown"


def unused_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}.{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def choose_file(
    parent: QWidget,
    title: str,
    start: Path,
    then: Callable[[Path], object],
    saving: bool,
    suffix: str = SUFFIX,
) -> None:
    dialog = QFileDialog(
        parent, title.rstrip("…"), str(start), f"{tr(f'file.{suffix}')} (*.{suffix});;{tr('file.any')} (*)"
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()
