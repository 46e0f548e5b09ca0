"""Code that a table names, so that the start does not wait for it."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def on_first_use(name: str) -> Callable[..., Any]:
    """The function or class `module:name`, whose module is loaded by the first call."""
    return lambda *arguments, **named: resolve_name(name)(*arguments, **named)
