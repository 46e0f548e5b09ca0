"""Which format each extension stands for. A format's code is loaded only when it is asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from app.errors import UserError
from app.session import Session
from app.storage.database import require_not_campaign
from app.ui.export.job import Job, Paper, Progress
from app.ui.words import say, translator


def _png(job: Job) -> None:
    from app.ui.export.png import write

    write(job)


def _svg(job: Job) -> None:
    from app.ui.export.svg import write

    write(job)


def _pdf(job: Job) -> None:
    from app.ui.export.pdf import write

    write(job)


def _html(job: Job) -> None:
    from app.ui.export.report import write

    write(job)


def _tmx(job: Job) -> None:
    from app.ui.export.tiled import export_tmx

    export_tmx(job.state, job.path, job.progress)


def _csv(job: Job) -> None:
    from app.formats.maps.hex_key import export_hex_key

    export_hex_key(job.state, job.path, say, job.progress)


def _json(job: Job) -> None:
    from app.formats.state_json import export_json

    export_json(job.state, job.path, job.progress)


def _toml(job: Job) -> None:
    from app.formats.rulesets import export_rules

    if job.players:
        raise UserError("error.rules_for_players")
    export_rules(job.state, job.path, translator.language)


class Format(NamedTuple):
    write: Callable[[Job], None]
    drawn: bool = True  # it needs Qt


FORMATS = {
    "png": Format(_png),
    "svg": Format(_svg),
    "pdf": Format(_pdf),
    "html": Format(_html),
    "tmx": Format(_tmx),
    "csv": Format(_csv, drawn=False),
    "toml": Format(_toml, drawn=False),
    "json": Format(_json, drawn=False),
}


def format_of(path: Path) -> Format:
    require_not_campaign(path)
    if found := FORMATS.get(path.suffix.lower().removeprefix(".")):
        return found
    raise UserError("error.export_extension", file=str(path), known=", ".join(f".{name}" for name in FORMATS))


def job_for(
    session: Session,
    path: Path,
    players: bool = False,
    width: int | None = None,
    progress: Progress = lambda done, total: None,
    paper: Paper = Paper(),
) -> Job:
    state = session.campaign
    if players:
        from rules.campaign.players import players_view

        state = players_view(state)
    return Job(state, path, players, width, progress, session.file, paper)
