"""A report as a file: a PDF if its name says so, and otherwise a web page."""

from app.errors import UserError
from app.formats.report.document import Document
from app.formats.report.html import write_html
from app.render.job import Job
from app.report.booklet import booklet
from app.report.compose import compose
from app.report.pdf import write_pdf
from app.storage.database import require_not_campaign
from rules.core.systems import plays


def save(job: Job, document: Document, loose: bool = False) -> None:
    """`loose` sheets are for the table: each has pages of its own, and there is no title page."""
    require_not_campaign(job.path)
    if loose or job.path.suffix.lower() == ".pdf":
        write_pdf(job, document, loose)
    else:
        write_html(document, job.path, job.progress)


def write(job: Job) -> None:
    save(job, compose(job))


def write_booklet(job: Job) -> None:
    if job.path.suffix.lower() not in (".pdf", ".html"):
        raise UserError("error.export_extension", file=str(job.path), known=".pdf, .html")
    if not plays(job.state, "map"):
        raise UserError("key.sheet.no_map")
    save(job, booklet(job))
