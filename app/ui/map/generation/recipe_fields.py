"""The seed, the shape, the sliders and the later stages."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from app.dice import any_seed
from app.shipped_tables import tables_to_stock
from app.text.words import tr, translator, word_options
from app.ui.widgets.basics import checkbox, icon_button, label
from app.ui.widgets.fields import Dialog, form_layout, line_edit, picker, slider
from app.ui.widgets.layouts import across, row
from rules.campaign.worlds import MakeWorld
from rules.core.progress import Progress
from rules.core.refusals import LONGEST_NAME
from rules.core.state import State
from rules.hexmap.generation.recipe import SHAPES, SLIDERS, STAGES, Recipe, full_recipe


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
        self._stages = {name: checkbox(tr(f"world.{name}"), True, name=name) for name in STAGES}
        self._stock = checkbox(tr("world.stock"), False, name="stock")
        form.addRow(across(2, [*self._stages.values(), self._stock], (8, 4)))
        dialog.watch(*self._stages.values())

    def _draw_seed(self) -> None:
        self._seed.setText(any_seed())

    def recipe(self) -> Recipe:
        sliders = {field.objectName(): field.value() for field in self._sliders}
        stages = {name: tick.isChecked() for name, tick in self._stages.items()}
        whole = full_recipe(self._seed.text(), translator.language)
        return replace(whole, shape=self._shape.value(), **sliders, **stages)

    def action(self, state: State, progress: Progress) -> MakeWorld:
        stock = self._stock.isChecked()
        tables = tables_to_stock(state, translator.language) if stock else ()
        return MakeWorld(self.recipe(), progress, stock=stock, tables=tables)
