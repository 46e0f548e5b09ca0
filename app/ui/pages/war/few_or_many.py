"""A card's things: all in full while they are few, or else a list, and the chosen one in full under it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from app.ui.parts.live import Live
from app.ui.widgets.layouts import Item
from app.ui.widgets.long_list import ListLine, long_list

T = TypeVar("T")
LIST_HEIGHT = 13  # lines, which leave room for the chosen one on a laptop


def few_or_many(
    panel: Live,
    name: str,
    title: str,
    things: Sequence[T],
    few: int,
    line: Callable[[T], ListLine],
    in_full: Callable[[T], Item],
) -> list[Item]:
    """The view keeps the choice under `name`."""
    if len(things) <= few:
        return [in_full(each) for each in things]
    lines, place = [line(each) for each in things], panel.game.place(name)
    at = next((at for at, each in enumerate(lines) if each.id == place), 0)
    listed = long_list(name, title, lines, lines[at].id, partial(panel.remember, name), LIST_HEIGHT)
    return [listed, in_full(things[at])]
