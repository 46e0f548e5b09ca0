"""Exporting the map from the window: a preview and the size come first."""

from fractions import Fraction

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from app.errors import UserError
from app.export.pdf import MOST_ACROSS, lay_out
from app.export.writers import FORMATS, job_for
from app.render.geometry import ROOT3
from app.render.job import Job, Paper
from app.render.known import known_area
from app.render.paper import PAPERS
from app.render.picture import WIDTHS, bounds_of, picture_for, style_of, usual_width
from app.render.style import MapStyle
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.audiences import pick_reader, shown_to
from app.ui.parts.saving import save_export
from app.ui.widgets.basics import breakable, label, styled
from app.ui.widgets.fields import Dialog
from app.ui.widgets.map_viewer import MapViewer
from rules.core.messages import exactly
from rules.court.secrets import Reader
from rules.hexmap.grid import Grid
from rules.hexmap.records import SurveyLayer

DRAWN = ("pdf", "png", "svg")
KINDS = (*DRAWN, "tmx", "csv")


class ExportDialog(Dialog):
    def __init__(self, game: Game, parent: QWidget, in_view: QRectF) -> None:
        super().__init__(parent.window(), tr("export.title"), ok=tr("export.save"))
        self._game, self._space = game, parent
        self._jobs: dict[Reader, Job] = {}
        chosen = game.view.places
        kinds = ((kind, tr(f"export.kind.{kind}")) for kind in KINDS)
        self._kind = self.pick(tr("export.format"), "format", kinds, str(chosen.get("export", "pdf")))
        self._reader = pick_reader(self, game.state)
        whole = bounds_of(game.state, None)
        self._areas = {
            "whole": whole,
            "known": known_area(self._plain_job().state) or whole,
            "view": in_view & whole or whole,
        }
        self._part = self.pick(
            tr("export.part"), "part", ((each, tr(f"export.parts.{each}")) for each in self._areas)
        )
        self._width = self.number(tr("export.width"), "width", usual_width(whole), WIDTHS[0], WIDTHS[-1])
        self._paper = self.pick(tr("export.paper"), "paper", ((name, name) for name in PAPERS))
        self._across = self.number(tr("export.across"), "across", 1, 1, MOST_ACROSS)
        self._layers = self.tick(tr("export.layers"), "layers", checked=True)
        self._size = label("", "strong", wrap=True, name="size")
        self._warning = label("", "warn", wrap=True, name="warning")
        self.fields.addRow(self._size)
        self.fields.addRow(self._warning)
        self._preview = styled(MapViewer(), name="preview")
        self._preview.setMinimumSize(420, 330)
        self.extra.addWidget(self._preview)
        self.setMinimumWidth(900)
        self.extra_beside(440)
        self._reader.currentIndexChanged.connect(self._suit_audience)
        self._suit_audience()
        self.edited.connect(self._show)
        self._show()

    def _suit_audience(self) -> None:
        """A handout that is mostly fog would be no use."""
        if self._part.value() != "view":
            self._part.setCurrentIndex(
                self._part.values.index("whole" if self._reader.value().gm else "known")
            )

    def _plain_job(self) -> Job:
        game, reader = self._game, self._reader.value()
        if reader not in self._jobs:
            self._jobs[reader] = job_for(
                game.session, game.session.file.path.with_suffix(".png"), reader, shown=shown_to(game, reader)
            )
        return self._jobs[reader]

    def _job(self) -> Job:
        job = self._plain_job()
        return job._replace(
            path=job.path.with_suffix(f".{self._kind.value()}"),
            width=self._width.value(),
            paper=Paper(self._paper.value(), self._across.value()),
            area=self._areas[self._part.value()],
            hidden=self._game.view.hidden if self._layers.isChecked() else MapStyle().hidden,
            stamped=True,
        )

    def _describe(self, job: Job, kind: str) -> str:
        if kind == "pdf":
            layout = lay_out(job.state, style_of(job), job.paper, job.area)
            return tr(
                "export.poster" if job.paper.across > 1 else "export.page",
                across=layout.sheets.width(),
                down=layout.sheets.height(),
                width=layout.millimetres.width(),
                height=layout.millimetres.height(),
                hex=exactly(Fraction(round(layout.hex_width * 10), 10)),
            )
        if kind in ("png", "svg"):
            picture = picture_for(job)
            width, height = picture.size.width(), picture.size.height()
            return tr("export.pixels", width=width, height=height, hex=round(picture.scale * ROOT3))
        grid = job.state.get(Grid)
        return tr("export.hexes", width=grid.width, height=grid.height)

    def _show(self) -> None:
        job, kind = self._job(), self._kind.value()
        self.fields.setRowVisible(self._width, kind in ("png", "svg"))
        for field in (self._paper, self._across):
            self.fields.setRowVisible(field, kind == "pdf")
        self.fields.setRowVisible(self._layers, kind in DRAWN and self._game.view.hidden != MapStyle().hidden)
        self.fields.setRowVisible(self._part, kind in DRAWN)
        self._preview.display(job.state, style_of(job))
        self._preview.fit(job.area if kind in DRAWN else None)
        try:
            size, trouble = self._describe(job, kind), ""
        except UserError as error:
            size, trouble = "", say(error.message)
        self._size.setText(size)
        if job.players and not job.state.all(SurveyLayer):
            self._warning.setText(tr("export.all_fog"))
        else:
            self._warning.setText("" if trouble else breakable(say(FORMATS[kind].left_out(job))))
        self.complain(trouble)
        self.ok.setEnabled(not trouble)

    def submit(self) -> None:
        job = self._job()
        self._game.view.places |= {"export": self._kind.value()}
        self.accept()
        save_export(self._game, self._space, tr("export.title"), job)
