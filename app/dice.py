"""The app's own dice."""

from random import Random, randrange

from rules.core.questions import Question, Roll


class AppDice:
    """Rolls every die, or, for a table that rolls its own, only those that nobody attends to."""

    def __init__(self, random: Random, unattended_only: bool = False, asks_players: bool = False) -> None:
        """With `asks_players`, a die that the rules give to a player is left to be typed."""
        self._random = random
        self._unattended_only, self._asks_players = unattended_only, asks_players

    def answer(self, question: Question) -> int | None:
        if not isinstance(question, Roll):
            return None
        is_typed = self._unattended_only or (self._asks_players and question.by_player)
        return self._random.randint(1, question.sides) if question.unattended or not is_typed else None


def any_seed() -> str:
    return str(randrange(1, 1_000_000))
