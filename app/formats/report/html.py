"""A report as one web page that needs no other file, no network and no script."""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.formats.report.document import Document, Picture, PrintedTable
from app.output import replacing
from resources import ROOT


def write_html(document: Document, path: Path, progress: Callable[[int, int], None]) -> None:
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
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(parts)
