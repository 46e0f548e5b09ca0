"""The rule set as the GM is editing it, before any of it is applied."""

from PySide6.QtCore import QObject, Signal

from app.text.words import say, tr
from app.ui.game import Game
from rules.campaign.house_rules import problems_with
from rules.core.state import Campaign, Change
from rules.house.problems import Problem, grave
from rules.house.rule_set import Place, RuleSet, rule_set_of
from rules.house.wording import place_name

_MOST_TOLD = 3


def problem_text(problem: Problem, rules: RuleSet) -> str:
    where = place_name(problem.place, rules)
    return tr("house.problem", where=where, what=say(problem.what).rstrip("."), mend=problem.mend)


def problems_text(problems: list[Problem], rules: RuleSet) -> str:
    more = [tr("house.more", n=len(problems) - _MOST_TOLD)] if len(problems) > _MOST_TOLD else []
    return "\n".join([*(problem_text(problem, rules) for problem in problems[:_MOST_TOLD]), *more])


class Pending(QObject):
    """It belongs to the game, so that closing the editor by mistake loses nothing."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.game = game
        self.base = rule_set_of(game.state)
        self._versions = [self.base]
        self._typing: Place | None = None

    @classmethod
    def of(cls, game: Game) -> "Pending":
        """Edits are kept for as long as the campaign's own rules stay as they were."""
        pending = game.findChild(cls) or cls(game)
        if pending.base != rule_set_of(game.state):
            pending.discard()
        return pending

    @property
    def rules(self) -> RuleSet:
        return self._versions[-1]

    @property
    def state(self) -> Campaign:
        """The campaign with these rules in place of its own, and nothing else changed."""
        pairs = zip(self.base.records(), self.rules.records(), strict=True)
        return self.game.state.after(Change(type(old), 0, old, new) for old, new in pairs)

    @property
    def can_undo(self) -> bool:
        return len(self._versions) > 1

    def problems(self) -> list[Problem]:
        return problems_with(self.game.state, self.rules)

    def new_problems(self, rules: RuleSet) -> list[Problem]:
        """The grave problems that going on to this rule set would add."""
        found = grave(problems_with(self.game.state, rules))
        known = [problem.what for problem in self.problems()] if found else []
        return [problem for problem in found if problem.what not in known]

    def set(self, rules: RuleSet, typing: Place | None = None) -> None:
        """Keystrokes at one place are undone together."""
        if rules != self.rules:
            if typing and typing == self._typing:
                self._versions.pop()
            self._versions.append(rules)
            self._typing = typing
            self.changed.emit()

    def set_if_sound(self, rules: RuleSet) -> None:
        if problems := self.new_problems(rules):
            self.refused.emit(problems_text(problems, rules))
        else:
            self.set(rules)

    def undo(self) -> None:
        if self.can_undo:
            self._versions.pop()
            self._typing = None
            self.changed.emit()

    def discard(self) -> None:
        self.base = rule_set_of(self.game.state)
        self._versions, self._typing = [self.base], None
        self.changed.emit()
