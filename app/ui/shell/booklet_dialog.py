"""Asking for the hex key as a booklet."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.export.report import write_booklet
from app.export.writers import job_for
from app.render.job import Paper, Progress
from app.text.words import tr
from app.ui.game import Game
from app.ui.parts.audiences import pick_reader, shown_to
from app.ui.parts.saving import offered_path, pick_page_form, save_as
from app.ui.widgets.fields import Dialog


def print_booklet(game: Game, parent: QWidget) -> None:
    dialog = Dialog(parent.window(), tr("key.title"), tr("key.booklet_intro"), tr("printed.save"))
    reader, form = pick_reader(dialog, game.state), pick_page_form(dialog, (".pdf", "A4"))

    def save() -> None:
        (suffix, paper), path = form.value(), game.session.file.path
        shown = shown_to(game, reader.value())
        job = job_for(game.session, path.with_suffix(".pdf"), reader.value(), paper=Paper(paper), shown=shown)

        def write(path: Path, progress: Progress) -> None:
            write_booklet(job._replace(path=path, progress=progress))

        start = offered_path(job._replace(path=path.with_suffix(suffix)), tr("key.title"))
        save_as(game, parent, tr("key.title"), start, write)

    dialog.accepted.connect(save)
    dialog.open()
