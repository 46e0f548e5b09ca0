"""Asking the GM for a picture."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from app.errors import UserError
from app.render.rasters import read_picture
from app.text.words import say, tr
from app.ui.widgets.basics import complain
from app.ui.widgets.files import choose_file
from app.ui.widgets.progress import with_progress

T = TypeVar("T")

_PATTERNS = "*.png *.jpg *.jpeg *.gif *.bmp *.webp"


def waited_for(parent: QWidget, title: str, work: Callable[[], T]) -> T | None:
    """A picture is decoded or scaled in one call, so that runs on a thread. None if the GM cancels."""
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work)
    pool.shutdown(wait=False)

    def watch(progress: Callable[[int, int], None]) -> T:
        while not wait([result], 0.03).done:
            progress(0, 0)
        return result.result()

    return with_progress(parent, title, watch)


def choose_picture(parent: QWidget, title: str, folder: Path, then: Callable[[QImage], object]) -> None:
    """Ask for a file and read it. If it cannot be read, the GM is told why."""

    def load(path: Path) -> None:
        try:
            if image := waited_for(parent, title, partial(read_picture, path)):
                then(image)
        except UserError as error:
            complain(parent, say(error.message))

    choose_file(parent, title, folder, load, saving=False, kinds=f"{tr('character.pictures')} ({_PATTERNS})")
