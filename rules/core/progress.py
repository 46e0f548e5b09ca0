"""Telling how far a long piece of work has come."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # how much is done, of how much; it may raise to cancel


def unwatched(done: int, total: int) -> None:
    """The progress that nobody is shown."""
