"""A report as one web page that needs no other file, no network and no script."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.formats.report.document import Document, Picture, PrintedTable
from app.output import writing
from resources import ROOT
from rules.core.progress import Progress


def write_html(document: Document, path: Path, progress: Progress) -> None:
    total, done = len(document.sheets) + len(document.annals), 0

    def count() -> str:
        nonlocal done
        progress(done := done + 1, total)
        return ""

    def inline(picture: Picture) -> str:
        progress(done, total)
        kind, data = picture.encoded()
        return f"data:{kind};base64,{b64encode(data).decode()}"

    environment = Environment(
        loader=FileSystemLoader(ROOT / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["table"] = lambda block: isinstance(block, PrintedTable)
    parts = environment.get_template("report.html").generate(document._asdict(), count=count, inline=inline)
    with writing(path) as file:
        file.writelines(parts)
