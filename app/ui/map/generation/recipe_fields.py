"""The seed, the shape and the sliders."""

from random import randrange

from PySide6.QtWidgets import QWidget

from app.text.words import tr, word_options
from app.ui.widgets.basics import icon_button, label
from app.ui.widgets.fields import Dialog, form_layout, line_edit, picker, slider
from app.ui.widgets.layouts import row
from rules.core.refusals import LONGEST_NAME
from rules.hexmap.generation.recipe import SHAPES, SLIDERS, Recipe


class RecipeFields(QWidget):
    """Each edit counts as one of the dialog's."""

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self.setLayout(form := form_layout(8, 8))
        self._seed = line_edit("seed", tr("world.seed"), hint=tr("world.seed_hint"), longest=LONGEST_NAME)
        self._draw_seed()
        another = icon_button("dice-multiple-outline", tr("world.another"), self._draw_seed, "another")
        form.addRow(label(tr("world.seed")), row((self._seed, 1), another))
        self._shape = picker(word_options("world.", SHAPES), name="shape", title=tr("world.shape"))
        form.addRow(label(tr("world.shape")), self._shape)
        dialog.watch(self._seed, self._shape)
        self._sliders = [slider(name, tr(f"world.{name}"), 0, 100) for name in SLIDERS]
        for field in self._sliders:
            field.setValue(getattr(Recipe(""), field.objectName()))
            field.valueChanged.connect(dialog.edited)
            form.addRow(label(field.accessibleName()), field)

    def _draw_seed(self) -> None:
        self._seed.setText(str(randrange(1, 1_000_000)))

    def recipe(self) -> Recipe:
        return Recipe(self._seed.text(), self._shape.value(), *(field.value() for field in self._sliders))
