"""The list of texts that were typed and not stored, for those whose form can no longer be opened."""

from functools import partial

from PySide6.QtWidgets import QApplication, QLayout, QWidget

from app.text.words import tr
from app.ui.game import Game
from app.ui.widgets.basics import icon_button, label, note
from app.ui.widgets.fields import Dialog
from app.ui.widgets.layouts import STRETCH, card, column, frame, row, scrolling
from app.ui.widgets.panel import Panel


class _Texts(Panel):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._unsaved = game.unsaved
        game.unsaved.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.fill(self._cards)

    def _cards(self) -> QLayout:
        cards = []
        for number, (key, each) in enumerate(reversed(self._unsaved.texts.items())):
            copy, drop = (
                partial(QApplication.clipboard().setText, each.text),
                partial(self._unsaved.keep, key, None),
            )
            controls = row(
                icon_button("content-copy", tr("unsaved.copy"), copy, f"copy_{number}"),
                icon_button("delete-outline", tr("unsaved.drop"), drop, f"drop_{number}"),
                spacing=0,
            )
            cards.append(card(each.title, label(each.text, wrap=True), corner=frame(controls)))
        return column(*cards or [note(tr("unsaved.none"))], STRETCH)


def list_unsaved(game: Game, parent: QWidget) -> None:
    dialog = Dialog(parent.window(), tr("unsaved.title"), tr("unsaved.intro"), tr("house.close"))
    area = scrolling(_Texts(game))
    area.setMinimumHeight(320)
    dialog.setMinimumWidth(600)
    dialog.extra.addWidget(area)
    dialog.cancel.hide()
    dialog.ok.setFocus()
    dialog.open()
