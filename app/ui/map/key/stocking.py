"""Filling the land from the tables, and naming the regions that have tables of their own."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.dice import any_seed
from app.shipped_tables import tables_to_stock
from app.text.words import reason, say, tr, translator
from app.ui.game import Game
from app.ui.parts.forms import Form
from app.ui.parts.offers import removal
from app.ui.widgets.basics import note
from app.ui.widgets.fields import Dialog
from app.ui.widgets.progress import with_progress
from rules.core.hexes import Hex
from rules.core.progress import Progress
from rules.hexmap.grid import Grid
from rules.hexmap.regions import Region
from rules.key.records import NamedRegion
from rules.key.regions import NameRegion, RemoveRegion
from rules.key.stocking import RollSite, StockHexes


def roll_site(game: Game, hex: Hex, site: int = 0) -> None:
    game.do(RollSite(hex, site, tables_to_stock(game.state, translator.language)))


class StockDialog(Dialog):
    """No `Form`, since stocking takes too long to be tried at every key."""

    def __init__(self, game: Game, parent: QWidget, selection: Region) -> None:
        super().__init__(parent.window(), say(StockHexes.name()), tr("stock.intro"), tr("stock.start"))
        self.setMinimumWidth(560)
        self._game, self._tables = game, tables_to_stock(game.state, translator.language)
        areas = [(Region.whole(game.state.get(Grid)), tr("stock.whole"))]
        if selection:
            areas.insert(0, (selection, tr("stock.selection", n=selection.size)))
        if game.hex:
            areas.append((Region.of([game.hex]), tr("chronicle.hex", hex=game.hex)))
        self._areas = [area for area, _ in areas]
        self._area = self.pick(tr("stock.area"), "area", enumerate(text for _, text in areas))
        self._density = self.number(tr("stock.density"), "density", 100, 1, 100)
        self._density.setSuffix("%")
        self._density.setSingleStep(10)
        self._seed = self.text(tr("stock.seed"), "seed", hint=tr("stock.any_seed"))
        self._again = self.tick(tr("stock.again"), "again", checked=False)
        if self._tables:
            self.extra.addWidget(note(tr("stock.with_tables")))
        self.open()

    def submit(self) -> None:
        area, stored = self._areas[self._area.value()], list[bool]()
        seed = self._seed.text().strip() or any_seed()

        def stock(progress: Progress) -> None:
            terms = seed, self._density.value(), self._again.isChecked(), self._tables, progress
            self._game.do(StockHexes(area, *terms), typed=False, then=partial(stored.append, True))

        with_progress(self, say(StockHexes.name()), stock)
        if stored:
            self.accept()
        else:
            self.complain("\n".join(map(reason, self._game.report.objections)))


def name_region(game: Game, parent: QWidget, area: Region) -> None:
    """A new region, or new bounds for an old one."""
    olds = {region.id: say(region.name) for region in game.state.all(NamedRegion)}
    form = Form(game, parent, NameRegion, tr("region.intro", n=area.size))
    name = form.name()
    options = [(0, tr("region.new")), *sorted(olds.items(), key=lambda pair: pair[1])]
    which = form.pick(tr("region.which"), "which", options)
    form.fields.setRowVisible(which, bool(olds))
    which.activated.connect(lambda: name.setText(olds.get(which.value(), "")))
    form.run(lambda: NameRegion(name.text(), area, which.value()))


def edit_region(game: Game, parent: QWidget, region: NamedRegion) -> None:
    form = Form(game, parent, NameRegion, tr("region.edit_intro", n=region.area.size), about=region.id)
    name = form.name(say(region.name))
    removal(form, RemoveRegion(region.id))
    form.run(lambda: NameRegion(name.text(), None, region.id))
