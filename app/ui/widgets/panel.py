"""A widget whose contents are built again in place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.widgets.layouts import Cell, arrange, column
from app.ui.widgets.reuse import Made


class Panel(QWidget):
    """It keeps its widgets, and with them the focus, a cursor, a selection and the place of a scroll bar."""

    def __init__(self) -> None:
        super().__init__()
        self.made = Made()
        self._box = column()
        self.setLayout(self._box)

    @property
    def empty(self) -> bool:
        return not self._box.count()

    def fill(self, build: Callable[[], Cell]) -> None:
        focus = self.window().focusWidget()  # which stays its own while a dialog is open
        keep_focus = partial(self._keep_focus, focus if focus in self.made.shown else None)
        self.made.renew(
            self._box, lambda: arrange(self._box, [(body, 1) if (body := build()) else None]), keep_focus
        )

    def _keep_focus(self, focus: QWidget | None) -> None:
        """That of a control which has gone passes to its namesake, or waits here for Tab."""
        if focus and not (focus in self.made.shown and self.window().focusWidget() is focus):
            name = focus.objectName()
            namesakes = (each for each in self.made.shown if name and each.objectName() == name)
            next((each for each in namesakes if isinstance(each, QWidget)), self).setFocus()
