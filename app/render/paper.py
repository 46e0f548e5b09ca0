"""The sizes of paper, and printing on them."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from app.output import replacing
from app.render.job import Job
from app.text.words import tr

PAPERS = {"A4": QPageSize.PageSizeId.A4, "A3": QPageSize.PageSizeId.A3, "Letter": QPageSize.PageSizeId.Letter}


@contextmanager
def printing(
    job: Job, dpi: int, title: str = "", landscape: bool = False
) -> Iterator[tuple[QPdfWriter, QPainter]]:
    """A PDF with no margins, which becomes the job's file if all goes well."""
    turn = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(dpi)
    pdf.setTitle(title)
    pdf.setCreator(tr("app.name"))
    pdf.setPageLayout(QPageLayout(QPageSize(PAPERS[job.paper.size]), turn, QMarginsF()))
    with QPainter(pdf) as painter:
        yield pdf, painter
    with replacing(job.path) as scratch:  # Qt would not say if the disk filled up
        scratch.write_bytes(buffer.data().data())
