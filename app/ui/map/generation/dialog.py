"""Generating a world on the open map."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.map.generation.preview import MOST_HEXES, Preview
from app.ui.map.generation.recipe_fields import RecipeFields
from app.ui.widgets.basics import note
from app.ui.widgets.fields import Dialog
from app.ui.widgets.progress import with_progress
from rules.core.progress import Progress
from rules.hexmap.grid import Grid


class GenerateDialog(Dialog):
    def __init__(self, parent: QWidget, game: Game) -> None:
        super().__init__(parent, tr("action.generate_world"), tr("world.intro"), tr("world.generate"))
        self._game, self._world = game, RecipeFields(self)
        grid, preview = game.state.get(Grid), Preview(520, 400)
        self.fields.addRow(self._world)
        if grid.width * grid.height > MOST_HEXES:
            self.fields.addRow(note(tr("world.sketch")))
        self.extra.addWidget(preview)
        self.setMinimumWidth(900)
        self.extra_beside(540)
        self.edited.connect(lambda: preview.display(game.state, grid, self._world.recipe()))
        self.edited.emit()

    def submit(self) -> None:
        def generate(progress: Progress) -> None:
            self._game.do(self._world.action(self._game.state, progress), then=partial(stored.append, True))

        stored: list[bool] = []
        with_progress(self, tr("world.working"), generate)
        if stored:
            self.accept()
