"""The choices of a drop-down list."""

from collections.abc import Iterable
from typing import Any, TypeVar

from app.text.words import say, tr
from rules.core.realms import Realm
from rules.core.state import State

T = TypeVar("T")


def word_options(prefix: str, words: Iterable[T]) -> list[tuple[T, str]]:
    """Each with its line in the catalogue."""
    return [(each, tr(f"{prefix}{each}")) for each in words]


def named_options(things: Iterable[Any]) -> list[tuple[Any, str]]:
    """Records, or rows of a table, by their ids."""
    return [(each.id, say(each.name)) for each in things]


def realm_options(state: State, nobody: str) -> list[tuple[int, str]]:
    return [(0, nobody), *named_options(state.all(Realm))]
