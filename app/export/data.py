"""The exports that are data, and need no Qt."""

from app.errors import UserError
from app.formats.maps.hex_key import export_hex_key
from app.formats.rulesets import export_rules
from app.formats.state_json import export_json
from app.render.job import Job
from app.text.words import say, translator


def write_csv(job: Job) -> None:

    export_hex_key(job.state, job.path, say, job.progress)


def write_json(job: Job) -> None:

    export_json(job.state, job.path, job.progress)


def write_toml(job: Job) -> None:

    if job.players:
        raise UserError("error.rules_for_players")
    export_rules(job.state, job.path, translator.language)
