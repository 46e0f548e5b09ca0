"""Asking where a file goes, and writing it with progress."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.errors import UserError
from app.export.writers import format_of
from app.render.job import Job, Progress
from app.text.words import tr
from app.ui.game import Game, Notice
from app.ui.widgets.files import choose_file
from app.ui.widgets.progress import with_progress
from rules.core.messages import msg


def save_as(
    game: Game, parent: QWidget, title: str, start: Path, how: Callable[[Path, Progress], object]
) -> None:
    def write(path: Path, progress: Progress) -> None:
        how(path, progress)
        game.tell(Notice(remark=msg("cli.created", file=str(path))))

    def chosen(path: Path) -> None:
        try:
            with_progress(parent, title, partial(write, path))
        except UserError as error:
            game.failed.emit(error.message)

    choose_file(parent, title, start, chosen, saving=True, suffix=start.suffix.removeprefix("."))


def save_export(game: Game, parent: QWidget, title: str, job: Job) -> None:
    """The job's path is the name that is offered. One for the players says so, lest the two be mixed up."""

    def write(path: Path, progress: Progress) -> None:
        format_of(path).write(job._replace(path=path, progress=progress))

    start = job.path.with_stem(tr("export.players_name", name=job.path.stem)) if job.players else job.path
    save_as(game, parent, title, start, write)
