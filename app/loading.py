"""Code that a table names, so that the start does not wait for it."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

after_loading: set[Callable[[], None]] = set()  # each is called before the loaded code is used


def loaded(name: str) -> Any:
    """The function or class `module:name`."""
    found = resolve_name(name)
    for prepare in after_loading:
        prepare()
    return found


def on_first_use(name: str) -> Callable[..., Any]:
    """The same, whose module is loaded by the first call."""
    return lambda *arguments, **named: loaded(name)(*arguments, **named)
