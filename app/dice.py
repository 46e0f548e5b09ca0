"""The app's own dice."""

from random import Random

from rules.core.questions import Question, Roll


class AppDice:
    """Rolls every die, or, for a table that rolls its own, only those that nobody attends to."""

    def __init__(self, random: Random, unattended_only: bool = False) -> None:
        self._random = random
        self._unattended_only = unattended_only

    def answer(self, question: Question) -> int | None:
        if isinstance(question, Roll) and (question.unattended or not self._unattended_only):
            return self._random.randint(1, question.sides)
        return None
