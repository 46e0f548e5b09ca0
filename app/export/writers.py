"""Which format each extension stands for. A format's code is loaded only when it is asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from app.errors import UserError
from app.loading import on_first_use
from app.render.job import Job, Paper, Progress
from app.session import Session
from app.storage.database import require_not_campaign
from rules.campaign.players import players_view


class Format(NamedTuple):
    write: Callable[[Job], None]
    drawn: bool = True  # it needs Qt


FORMATS = {
    "png": Format(on_first_use("app.export.png:write")),
    "svg": Format(on_first_use("app.export.svg:write")),
    "pdf": Format(on_first_use("app.export.pdf:write")),
    "html": Format(on_first_use("app.export.report:write")),
    "tmx": Format(on_first_use("app.export.tiled:write")),
    "csv": Format(on_first_use("app.export.data:write_csv"), drawn=False),
    "toml": Format(on_first_use("app.export.data:write_toml"), drawn=False),
    "json": Format(on_first_use("app.export.data:write_json"), drawn=False),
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
        state = players_view(state)
    return Job(state, path, players, width, progress, session.file, paper)
