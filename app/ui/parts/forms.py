"""A dialog whose fields make one action."""

from collections.abc import Callable, Hashable

from PySide6.QtWidgets import QLayout, QSpinBox, QWidget
from shiboken6 import isValid

from app.text.words import reason, say, tr
from app.ui.game import Game
from app.ui.parts.rule_links import RuleLinks
from app.ui.parts.typed_text import TypedText
from app.ui.widgets.basics import button, titled
from app.ui.widgets.fields import Dialog, spin
from app.ui.widgets.panel import Panel
from rules.core.actions import Action, Authority, Outcome, Refused
from rules.core.messages import Phrase
from rules.core.people import LARGEST_MODIFIER


class Form(Dialog):
    """It tries the action as the GM types: a refusal shows in place, with the override where there is one.

    It closes only when the action is in the file. Until then its text is kept, even if it is cancelled.
    """

    def __init__(
        self,
        game: Game,
        parent: QWidget,
        title: str | type[Action],
        intro: str = "",
        ok: str = "",
        about: Hashable = None,
    ) -> None:
        """`about` is the hex or the record that unsaved text belongs to, where the texts do not tell."""
        super().__init__(parent.window(), title if isinstance(title, str) else say(title.name()), intro, ok)
        self.game, self._about = game, about
        self.typed: bool | None = None
        self._override = button(
            tr("ruling.override"), lambda: self._do(Authority.OVERRIDE), "gavel", name="override"
        )
        self.buttons.insertWidget(0, self._override)
        self._rules = RuleLinks(game)
        self.buttons.insertWidget(1, self._rules)
        self._preview = Panel()

    def run(
        self,
        make: Callable[[], Action],
        then: Callable[[], object] | None = None,
        preview: Callable[[Outcome], QLayout | None] | None = None,
    ) -> None:
        self._make, self._then, self._describe = make, then, preview
        self._untouched = make()
        self.extra.addWidget(self._preview)
        self.edited.connect(self._try)
        self._try()
        self._typed_text = TypedText(self, self.game.unsaved, type(self._untouched).__name__, self._about)
        self.open()

    def _try(self) -> None:
        action = self._make()
        outcome = self.game.preview(action)
        refused = outcome if isinstance(outcome, Refused) else None
        self.ok.setEnabled(refused is None)
        self._override.setVisible(refused is not None and refused.overridable)
        # A form that has not been filled in yet is not scolded for it.
        blank = refused is not None and not refused.overridable and action == self._untouched
        blank = blank and not self.game.past
        self._preview.fill(lambda: self._describe and self._describe(outcome))
        self._preview.setHidden(self._preview.empty)
        objections = refused.objections if refused and not blank else ()
        self._rules.point_to(objections)
        self.complain("\n".join(map(reason, objections)))

    def _do(self, authority: Authority | None) -> None:
        self.game.do(self._make(), typed=self.typed, authority=authority, then=self._close_as_stored)

    def _close_as_stored(self) -> None:
        """The form may be gone by now: it makes way for a question on the board."""
        self._typed_text.stored()
        if isValid(self):
            self.accept()
        if self._then:
            self._then()

    def submit(self) -> None:
        self._do(None)


def kept(original: Phrase, typed: str) -> Phrase:
    """A name from the rule set stays in both languages unless the GM has retyped it."""
    return original if typed == say(original) else typed


def modifier_spin(
    value: int, name: str, title: str = "", on_change: Callable[[int], object] | None = None
) -> QSpinBox:
    return titled(spin(value, -LARGEST_MODIFIER, LARGEST_MODIFIER, name, on_change), title)
