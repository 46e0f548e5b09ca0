"""The fields that the map's dialogs share."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout

from app.ui.parts.forms import Form
from rules.core.actions import Action, Done, Outcome


def run_on_map(
    form: Form, make: Callable[[], Action], describe: Callable[[Outcome], QLayout | None] = lambda _: None
) -> None:
    """Open a form whose outcome shows on the map behind it while the GM types."""
    game, window = form.game, form.parentWidget()

    def preview(outcome: Outcome) -> QLayout | None:
        game.proposed.emit(game.state.after(outcome.changes) if isinstance(outcome, Done) else None)
        return describe(outcome)

    form.finished.connect(lambda: game.proposed.emit(None))
    form.run(make, preview=preview)
    if game.view.page == "map" and window:  # over the side panel, out of the map's way
        form.move(window.mapToGlobal(window.rect().topRight()).x() - form.width() - 12, form.y())
