"""A report as a file: a PDF if its name says so, and otherwise a web page."""

from app.formats.report.document import Document
from app.formats.report.html import write_html
from app.render.job import Job
from app.report.compose import compose
from app.report.pdf import write_pdf
from app.storage.database import require_not_campaign


def save(job: Job, document: Document, loose: bool = False) -> None:
    """`loose` sheets are for the table: each has pages of its own, and there is no title page."""
    require_not_campaign(job.path)
    if loose or job.path.suffix.lower() == ".pdf":
        write_pdf(job, document, loose)
    else:
        write_html(document, job.path, job.progress)


def write(job: Job) -> None:
    save(job, compose(job))
