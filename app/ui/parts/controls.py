"""A page's buttons that open a form or perform an action."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from PySide6.QtWidgets import QWidget

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.widgets.basics import button, icon_button
from rules.core.actions import Action
from rules.core.hexes import Hex

P = ParamSpec("P")
Opener = Callable[Concatenate[Game, QWidget, P], object]


class Controls(QWidget):
    game: Game

    def opens(self, form: Opener[P], *args: P.args, **named: P.kwargs) -> Callable[[], object]:
        return partial(form, self.game, self, *args, **named)

    def edit_button(self, name: str, form: Opener[P], *args: P.args, **named: P.kwargs) -> QWidget:
        return icon_button("pencil-outline", tr("dialog.edit"), self.opens(form, *args, **named), name)

    def add_button(self, name: str, form: Opener[[]], title: str = "dialog.add") -> QWidget:
        return icon_button("plus", tr(title), self.opens(form), name)

    def copy_button(self, name: str, form: Opener[P], *args: P.args, **named: P.kwargs) -> QWidget:
        return icon_button("content-copy", tr("forum.title"), self.opens(form, *args, **named), name)

    def form_button(
        self, action: type[Action], form: Callable[[], object], icon: str, role: str = "", name: str = ""
    ) -> QWidget:
        """It is named after the action that the form makes."""
        return button(f"{say(action.name())}…", form, icon, role, name)

    def action_icon(self, icon: str, action: Action, name: str) -> QWidget:
        return icon_button(icon, say(action.name()), partial(self.game.do, action), name)

    def seek_button(self, icon: str, hex: Hex, name: str = "") -> QWidget:
        return icon_button(icon, tr("hex.show", hex=hex), partial(self.game.seek, hex), name)

    def action_button(self, text: str, action: Action, icon: str = "", name: str = "") -> QWidget:
        return button(text, partial(self.game.do, action), icon, name=name)
